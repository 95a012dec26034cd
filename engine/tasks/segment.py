"""The segmenting job, from a raster and a model to the class raster and its layers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing
from typing import Any

import numpy as np

from ..arrays.lookup import looked_up
from ..contract.classes import UNLABELLED
from ..contract.errors import DcamError
from ..contract.feedback import Countdown, Feedback, clock
from ..contract.jobs import Raster, Segment
from ..contract.window import Window
from ..geo.writer import geotiff
from ..imagery.units import require_suited_values
from ..maps.class_raster import ClassRaster, code_table, describe
from ..maps.labelled_ground import MapRecord
from ..outputs.identity import identity_of
from ..outputs.staging import Staging, staged
from ..polygons.class_layers import write_class_layers
from ..prediction.blocks import pack
from ..prediction.journal import Journal
from ..prediction.plan import Plan
from ..prediction.predictor import Piece
from ..runtime.devices import core_count

# Generous bytes a pixel, counting the journal and the overviews.
_CLASS_BYTES, _PERCENT_BYTES, _POLYGON_BYTES = 0.15, 1.5, 0.8
_LAYER_CLASSES = {
    "vegetation": "vegetation",
    "buildings": "building",
    "water": "water",
    "roads": "road",
}


def run(job: Segment, feedback: Feedback) -> dict[str, Any]:
    with staged(job) as staging:
        plan = Plan(job, feedback)
        layers = {_LAYER_CLASSES[field]: layer for field, layer in staging.layers.items()}
        _estimate(plan, bool(layers), staging, feedback)
        if (
            plan.scene.native.width > plan.blocks.run_length * plan.blocks.tiling.stride
            and not job.scheduler
        ):
            plan.scene.allow_random_access(staging.scratch)
        require_suited_values(plan.mapper.expects, plan.scene, plan.coverage.window)
        with closing(_pieces(plan, staging, feedback)) as pieces:
            _write(plan, _counted(pieces, plan, 0.8 if layers else 1.0, feedback), staging)
        if layers:
            classes = ClassRaster(Raster(staging.path(job.output)))
            write_class_layers(classes, layers, job.min_area, staging.scratch, feedback)
    return dict(staging.sources)


def _estimate(plan: Plan, has_polygons: bool, staging: Staging, feedback: Feedback) -> None:
    size = plan.coverage.window.pixels * (
        _CLASS_BYTES + _PERCENT_BYTES * (plan.blocks.layers - 1) + _POLYGON_BYTES * has_polygons
    )
    rate = plan.mapper.pixels_a_core_second * min(core_count(), 8)
    if plan.scene.grid != plan.scene.native:
        feedback.info(
            "Resampling to {metres} m a pixel.", metres=f"{plan.scene.grid.resolution:.4g}"
        )
    feedback.info(
        "{megapixels} megapixels: roughly {time} on this CPU, and up to {size} MB of disk.",
        megapixels=f"{plan.coverage.window.pixels / 1e6:,.1f}",
        time=clock(plan.coverage.window.pixels * (4 if plan.job.flips else 1) / rate),
        size=f"{size / 1e6:,.0f}",
    )
    staging.require_space(size)


def _pieces(plan: Plan, staging: Staging, feedback: Feedback) -> Generator[Piece, None, None]:
    identity = identity_of(plan.job, plan.coverage.wkb)
    journal = Journal(plan.blocks, staging.resumable(identity))
    yield from journal.replay()
    if journal.remaining != plan.blocks.panels():
        feedback.info("Resuming from the finished blocks of an earlier run.")
    if plan.job.scheduler:
        from ..prediction.cluster import predict_on_cluster

        for run, packed in predict_on_cluster(plan, journal.remaining, staging.scratch, feedback):
            journal.save(run, packed)
            yield plan.blocks.unpack(run, packed)
    else:
        for panel in journal.remaining:
            for run, piece in zip(plan.blocks.runs(panel), plan.predict(panel), strict=True):
                journal.save(run, pack(piece))
                yield piece
    if identity_of(plan.job, plan.coverage.wkb) != identity:
        raise DcamError(
            "{path} or the model changed or vanished during the run.", path=plan.scene.path
        )


def _counted(
    pieces: Iterator[Piece], plan: Plan, share: float, feedback: Feedback
) -> Iterator[Piece]:
    done, countdown, has_data = 0, Countdown(), False
    lacking: Counter[str] = Counter()
    for piece in pieces:
        yield piece
        gaps = piece.layers[0] == UNLABELLED
        has_data = has_data or not gaps.all()
        if plan.scene.may_lack_bands and gaps.any():
            lacking += plan.scene.lacking(
                piece.window, plan.coverage.area.mask(piece.window) if plan.coverage.area else gaps
            )
        done += piece.window.pixels
        fraction = done / plan.coverage.window.pixels
        feedback.progress(
            "Segmenting: {left} left", share * fraction, left=countdown.left(fraction)
        )
    for band, count in lacking.items():
        feedback.warn("{count} pixels lack band {band}, and are no-data.", count=count, band=band)
    if not has_data and lacking:
        raise DcamError(
            "{path} has no valid pixels to classify: they lack band {band}.",
            path=plan.scene.path,
            band=lacking.most_common(1)[0][0],
        )
    if not has_data:
        raise DcamError("{path} has no valid pixels to classify.", path=plan.scene.path)


def _write(plan: Plan, pieces: Iterator[Piece], staging: Staging) -> None:
    job, classes, grid = (
        plan.job,
        plan.mapper.classes,
        plan.scene.grid.cropped(plan.coverage.window),
    )
    codes = code_table(classes)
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
            corner = (
                piece.window.left - plan.coverage.window.left,
                piece.window.top - plan.coverage.window.top,
            )
            output.WriteArray(looked_up(codes, piece.layers[0]), *corner)
            for dataset, layers in percentages:
                dataset.WriteArray(piece.layers[layers], *corner)
            place = Window(*corner, piece.window.width, piece.window.height)
            record.note(place, piece.layers[0] != UNLABELLED)
        record.write(output)
