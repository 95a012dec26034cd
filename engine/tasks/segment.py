"""The segmenting job, from a raster and a model to the class raster and its layers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from ..contract.classes import UNLABELLED
from ..contract.errors import DcamError
from ..contract.feedback import Countdown, Feedback, clock
from ..contract.jobs import Segment
from ..contract.paths import file_identity
from ..geo.mosaic import files_behind
from ..labels.corrections import Corrections
from ..labels.pairs import rasters_in
from ..outputs.identity import identity_of
from ..outputs.staging import Staging, staged
from ..polygons.class_layers import write_class_layers
from ..prediction.assurance import verdict
from ..prediction.blocks import pack
from ..prediction.gain import gain_for
from ..prediction.journal import Journal
from ..prediction.plan import Plan
from ..prediction.predictor import Piece
from ..prediction.rasters import write_rasters
from ..runtime.cores import core_count
from ..runtime.devices import pool_freed_memory

# Generous bytes a pixel, counting the journal and the overviews.
_CLASS_BYTES, _PERCENT_BYTES, _POLYGON_BYTES = 0.15, 1.5, 0.8


def run(job: Segment, feedback: Feedback) -> dict[str, Any]:
    job = (
        _with_sheets(job)
        if Path(job.image.path).is_dir() and not files_behind(job.image.path)
        else job
    )
    with staged(job) as staging:
        return segment(job, staging, feedback)


def _with_sheets(job: Segment) -> Segment:
    """For a folder in place of the image. The job's own outputs may lie in it."""
    own = {file_identity(path) for path in (job.output, job.confidence, job.probabilities) if path}
    files = map(str, rasters_in(job.image.path))
    sheets = [replace(job.image, path=path) for path in files if file_identity(path) not in own]
    if not sheets:
        raise DcamError("There are no images in {folder}.", folder=job.image.path)
    return replace(job, image=sheets[0], more_inputs=(*sheets[1:], *job.more_inputs))


def segment(job: Segment, staging: Staging, feedback: Feedback) -> dict[str, Any]:
    pool_freed_memory()
    plan, has_layers = Plan(job, feedback), bool(staging.layers or job.class_layers)
    _estimate(plan, has_layers, staging, feedback)
    run_width = plan.blocks.run_length * plan.blocks.tiling.stride
    if plan.scene.native.width > run_width and not job.scheduler:
        plan.scene.allow_random_access(staging.scratch)
    plan.gain = gain_for(
        plan.mapper, plan.scene, plan.coverage.window, lambda: plan.runner, feedback
    )
    tally = np.zeros(3)
    with closing(
        Corrections(job.corrections, plan.map_grid, plan.mapper.classes, feedback)
    ) as drawn:
        with closing(_pieces(plan, staging, feedback)) as pieces:
            counted = _counted(pieces, plan, 0.8 if has_layers else 1.0, tally, feedback)
            write_rasters(plan, counted, drawn, staging)
        layers = write_class_layers(job, drawn, staging, feedback) if has_layers else {}
    return verdict(tally, feedback) | staging.sources | layers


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
    journal = Journal(plan.blocks, staging.resumable("map", identity))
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
    plan.release()  # before the overviews are made
    if identity_of(plan.job, plan.coverage.wkb) != identity:
        raise DcamError(
            "{path} or the model changed or vanished during the run.", path=plan.scene.path
        )


def _counted(
    pieces: Iterator[Piece], plan: Plan, share: float, tally: np.ndarray, feedback: Feedback
) -> Iterator[Piece]:
    """Adds to `tally`."""
    done, countdown, has_data = 0, Countdown(), False
    lacking: Counter[str] = Counter()
    may_lack_bands = plan.scene.may_lack_bands
    for piece in pieces:
        yield piece
        tally += piece.tally
        has_data = has_data or bool((piece.layers[0] != UNLABELLED).any())
        if may_lack_bands and (gaps := piece.layers[0] == UNLABELLED).any():
            area = plan.coverage.area
            lacking += plan.scene.lacking(piece.window, area.mask(piece.window) if area else gaps)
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
