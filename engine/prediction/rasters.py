"""Writing the pieces of a map as its class, confidence and probability rasters."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace

import numpy as np

from ..arrays.lookup import looked_up
from ..contract.classes import UNLABELLED
from ..geo.writer import geotiff
from ..maps.class_raster import code_table, describe
from ..maps.labelled_ground import MapRecord
from ..outputs.staging import Staging
from .plan import Plan
from .predictor import Piece


def write_rasters(plan: Plan, pieces: Iterator[Piece], staging: Staging) -> None:
    job, classes, whole = plan.job, plan.mapper.classes, plan.coverage.window
    grid, codes = plan.scene.grid.cropped(whole), code_table(classes)
    with ExitStack() as stack:
        output = stack.enter_context(
            geotiff(staging.path(job.output), grid, codes.dtype, int(codes[-1]))
        )
        describe(output, classes)
        record = MapRecord(plan.mapper.card, plan.scene.source, grid)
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
            output.WriteArray(looked_up(codes, piece.layers[0]), left, top)
            for dataset, layers in percentages:
                dataset.WriteArray(piece.layers[layers], left, top)
            record.note(replace(piece.window, left=left, top=top), piece.layers[0])
        record.write(output)
