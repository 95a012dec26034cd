"""The segmenting job, from a raster and a model to the class raster and its layers."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing
from typing import Any

import numpy as np

from ..errors import DcamError
from ..feedback import Countdown, Feedback, clock
from ..imagery.class_raster import ClassRaster, code_table, describe
from ..imagery.lookup import looked_up
from ..imagery.source import sources_closed
from ..imagery.writer import geotiff
from ..jobs import Raster, Segment
from ..labels.classes import UNLABELLED
from ..labels.footprint import places_on
from ..outputs import Staging, staged
from ..paths import RASTER_SUFFIXES, VECTOR_DRIVERS, require_suffix
from ..products.class_layers import write_class_layers
from .journal import Journal
from .plan import Plan, pack
from .predictor import Piece

# Generous bytes a pixel, counting the journal and the overviews.
_CLASS_BYTES, _PERCENT_BYTES, _POLYGON_BYTES = 0.15, 1.5, 0.8


def segment(job: Segment, feedback: Feedback) -> dict[str, Any]:
    rasters = [job.output, job.confidence, job.probabilities]
    layers = {
        "vegetation": job.vegetation,
        "building": job.buildings,
        "water": job.water,
        "road": job.roads,
    }
    layers = {name: path for name, path in layers.items() if path}
    require_suffix(rasters, RASTER_SUFFIXES)
    require_suffix(layers.values(), VECTOR_DRIVERS)
    plan = Plan(job, feedback)
    inputs = [job.model, job.image.path, *plan.source.files, job.area.path if job.area else ""]
    with staged([*rasters, *layers.values()], inputs) as staging, sources_closed():
        _estimate(plan, bool(layers), staging, feedback)
        if plan.source.native.width > plan.run_length * plan.tiling.stride and not job.scheduler:
            plan.source.allow_random_access(staging.scratch)
        plan.require_suited_values()
        with closing(_pieces(plan, staging, feedback)) as pieces:
            _write(plan, _counted(pieces, plan, 0.8 if layers else 1.0, feedback), staging)
        if layers:
            paths = {name: staging.path(path) for name, path in layers.items()}
            classes = ClassRaster(Raster(staging.path(job.output)))
            write_class_layers(classes, paths, job.min_area, staging.scratch, feedback)
    return {}


def _estimate(plan: Plan, has_polygons: bool, staging: Staging, feedback: Feedback) -> None:
    size = plan.window.pixels * (
        _CLASS_BYTES + _PERCENT_BYTES * (plan.layers - 1) + _POLYGON_BYTES * has_polygons
    )
    if plan.source.grid != plan.source.native:
        feedback.info(
            "Resampling to {metres} m a pixel.", metres=f"{plan.source.grid.resolution:.4g}"
        )
    feedback.info(
        "{megapixels} megapixels: roughly {time} on this CPU, and up to {size} MB of disk.",
        megapixels=f"{plan.window.pixels / 1e6:,.1f}",
        time=clock(plan.cpu_seconds()),
        size=f"{size / 1e6:,.0f}",
    )
    staging.require_space(size)


def _pieces(plan: Plan, staging: Staging, feedback: Feedback) -> Generator[Piece, None, None]:
    identity = plan.identity()
    journal = Journal(plan, staging.resumable(identity))
    yield from journal.replay()
    if journal.remaining != plan.panels():
        feedback.info("Resuming from the finished blocks of an earlier run.")
    if plan.job.scheduler:
        from .cluster import predict_on_cluster

        for run, packed in predict_on_cluster(plan, journal.remaining, staging.scratch):
            journal.save(run, packed)
            yield plan.unpack(run, packed)
    else:
        for panel in journal.remaining:
            for run, piece in zip(plan.runs(panel), plan.predict(panel), strict=True):
                journal.save(run, pack(piece))
                yield piece
    if plan.identity() != identity:
        raise DcamError(
            "{path} or the model changed or vanished during the run.", path=plan.source.path
        )


def _counted(
    pieces: Iterator[Piece], plan: Plan, share: float, feedback: Feedback
) -> Iterator[Piece]:
    done, countdown, has_data = 0, Countdown(), False
    for piece in pieces:
        yield piece
        has_data = has_data or bool((piece.layers[0] != UNLABELLED).any())
        done += piece.window.pixels
        fraction = done / plan.window.pixels
        feedback.progress(
            "Segmenting: {left} left", share * fraction, left=countdown.left(fraction)
        )
    if not has_data:
        raise DcamError("{path} has no valid pixels to classify.", path=plan.source.path)


def _write(plan: Plan, pieces: Iterator[Piece], staging: Staging) -> None:
    job, classes, grid = plan.job, plan.model.classes, plan.source.grid.cropped(plan.window)
    codes = code_table(classes)
    with ExitStack() as stack:
        output = stack.enter_context(
            geotiff(staging.path(job.output), grid, codes.dtype, int(codes[-1]))
        )
        describe(output, classes, places_on(plan.model.places, plan.source))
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
            corner = piece.window.left - plan.window.left, piece.window.top - plan.window.top
            output.WriteArray(looked_up(codes, piece.layers[0]), *corner)
            for dataset, layers in percentages:
                dataset.WriteArray(piece.layers[layers], *corner)
