"""Writing the pieces of a map as its class, confidence and probability rasters."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace

import numpy as np

from ..arrays.lookup import looked_up
from ..contract.classes import UNLABELLED
from ..contract.window import Window
from ..geo.writer import geotiff
from ..labels.corrections import Corrections
from ..maps.class_raster import code_table, describe
from ..maps.labelled_ground import MapRecord
from ..maps.rims import rims_writer
from ..outputs.staging import Staging
from .plan import Plan
from .predictor import Piece


def write_rasters(
    plan: Plan, pieces: Iterator[Piece], corrections: Corrections, staging: Staging
) -> None:
    job, classes, whole = plan.job, corrections.classes, plan.coverage.window
    grid, codes = plan.map_grid, code_table(classes)
    with ExitStack() as stack:
        output = stack.enter_context(
            geotiff(staging.path(job.output), grid, codes.dtype, int(codes[-1]))
        )
        describe(output, classes, plan.objects)
        rims_file = rims_writer(staging.path(job.output), grid, classes, plan.objects)
        write_rims = stack.enter_context(rims_file) if plan.objects else None
        record = MapRecord(plan.mapper.card, plan.scene.images, grid)
        percentages = []
        for path, first, names in (
            (job.confidence, 1, ["confidence"]),
            (job.probabilities, 2, [land_class.title for land_class in classes]),
        ):
            if path:
                writer = geotiff(
                    staging.path(path), grid, np.dtype(np.uint8), UNLABELLED, len(names)
                )
                dataset = stack.enter_context(writer)
                for number, name in enumerate(names, 1):
                    dataset.GetRasterBand(number).SetDescription(name)
                    dataset.GetRasterBand(number).SetUnitType("%")
                percentages.append((dataset, slice(first, first + len(names))))
        for piece in pieces:
            left, top = piece.window.left - whole.left, piece.window.top - whole.top
            window, layers = replace(piece.window, left=left, top=top), piece.layers
            layers, rims = np.split(layers, [len(layers) - bool(write_rims)])
            if corrections:
                layers, is_corrected = _corrected(layers, window, corrections)
                record.corrected += corrections.boxes(window, is_corrected)
                rims = rims * ~is_corrected
            if write_rims:
                write_rims(window, layers[0], rims[0])
            output.WriteArray(looked_up(codes, layers[0]), left, top)
            for dataset, own in percentages:
                dataset.WriteArray(layers[own], left, top)
            record.note(window, layers[0])
        record.write(output)


def _corrected(
    layers: np.ndarray, window: Window, corrections: Corrections
) -> tuple[np.ndarray, np.ndarray]:
    """What was drawn is certain. A class that the model lacks has no chance elsewhere."""
    count = 2 + len(corrections.classes) if len(layers) > 2 else len(layers)
    no_chance = np.where(layers[:1] == UNLABELLED, layers[:1], 0)
    layers = np.concatenate([layers, no_chance.repeat(count - len(layers), 0)])
    is_corrected = corrections.apply(window, layers[0])
    layers[1:2, is_corrected] = 100
    layers[2:, is_corrected] = 100 * (np.arange(count - 2)[:, None] == layers[0, is_corrected])
    return layers, is_corrected
