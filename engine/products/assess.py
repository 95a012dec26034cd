"""The job that scores a map against reference labels."""

from __future__ import annotations

import csv
from collections.abc import Sequence
from contextlib import ExitStack
from itertools import compress, product
from typing import Any

import numpy as np

from ..errors import DcamError, listing
from ..feedback import Feedback
from ..imagery.class_raster import ClassRaster, describe
from ..imagery.gdal_setup import limit_cache
from ..imagery.writer import geotiff
from ..jobs import Assess, Labels
from ..labels.classes import UNLABELLED, LandClass
from ..labels.label_map import LabelMap
from ..labels.survey import Survey
from ..outputs.staging import staged
from ..reports.page import write_page
from .estimators import StratifiedEstimates
from .metrics import Scores, confusion
from .population import Population
from .sample import why_not_a_sample

_VERDICTS = (
    LandClass(0, "right", "#8FCB98"),
    LandClass(1, "wrong", "#E6007E"),
    LandClass(2, "left out", "#9AA5A8"),
)
_PREVIEW_SIDE = 900
_FEW_PIXELS = 200  # in a block


def assess(job: Assess, feedback: Feedback) -> dict[str, Any]:
    limit_cache(128)
    with staged(job) as staging:
        mapped = ClassRaster(job.classes)
        population = Population(mapped, feedback, job.model)
        survey = Survey([mapped.source], job.labels, feedback)
        reference = survey.read(job.labels, points_as_pixels=True)
        survey.classify([reference], mapped.classes)
        survey.findings.tell(feedback)
        counts, left_out, preview = _compare(
            population, survey, reference, staging.path(job.errors)
        )
        if not counts.any():
            raise DcamError(
                "All {count} reference pixels lie on the model's training labels, so they cannot "
                "score it. Use other reference data, such as “Draw sample points” gives.",
                count=left_out,
            )
        if left_out:
            feedback.warn(
                "{count} reference pixels lie on the training labels and were left out.",
                count=left_out,
            )
        estimates, objection = _estimates(job.labels, population, counts)
        is_unchecked = (counts.sum(axis=1) == 0) & (counts.sum(axis=0) > 0)
        unchecked = listing(each.title for each in compress(survey.classes, is_unchecked))
        if unchecked and not estimates:
            feedback.warn(
                "The reference has nothing labelled {classes}, so the map can only be wrong there. "
                "If undrawn ground is “other”, set UNDRAWN to “other”.",
                classes=unchecked,
            )
        if objection:
            feedback.warn("No intervals are given. {reason}", reason=objection)
        scores = Scores(estimates.areas_matrix if estimates else counts)
        areas = _areas(population, estimates) if estimates else {}
        if job.report:
            write_page(
                staging.path(job.report),
                "accuracy.html",
                classes=survey.classes,
                scores=scores,
                counted=Scores(counts),
                estimates=estimates,
                areas=areas,
                objection=objection,
                unchecked=unchecked,
                left_out=left_out,
                knows_training=population.knows_training,
                preview=preview,
                has_crs=bool(mapped.grid.crs),
                verdicts=_VERDICTS,
                notes=survey.findings.sentences(),
            )
        if job.table:
            _write_table(staging.path(job.table), survey.classes, scores, counts, estimates, areas)
    return scores.headline() | {"LEFT_OUT": left_out}


def _compare(
    population: Population, survey: Survey, reference: LabelMap, errors_path: str
) -> tuple[np.ndarray, int, np.ndarray]:
    """The confusion matrix, the count left out, and a small picture of the errors."""
    grid, size = population.classes.grid, len(survey.classes)
    counts, left_out = np.zeros((size, size), np.int64), 0
    step = -(-max(grid.width, grid.height) // _PREVIEW_SIDE)
    preview = np.full((-(-grid.height // step), -(-grid.width // step), 3), 255, np.uint8)
    colours = np.array([verdict.rgb for verdict in _VERDICTS], np.uint8)
    with ExitStack() as stack:
        if errors_path:
            errors = stack.enter_context(geotiff(errors_path, grid, np.dtype(np.uint8), UNLABELLED))
            describe(errors, _VERDICTS)
        for block in reference.counts:
            window, truth = block.window, survey.lookup.take(reference.read(block))
            mapped = population.read(window)
            counts += confusion(truth, mapped, size)
            verdicts = np.select(
                [truth >= size, mapped >= size], [UNLABELLED, 2], truth != mapped
            ).astype(np.uint8)
            left_out += int((verdicts == 2).sum())
            if errors_path:
                errors.WriteArray(verdicts, window.left, window.top)
            is_sparse = (truth < size).sum() < _FEW_PIXELS  # points, which must all show
            stride, reach = (1, range(-2, 3)) if is_sparse else (step, range(1))
            rows, columns = np.multiply(np.nonzero(truth[::stride, ::stride] < size), stride)
            for down, across in product(reach, reach):
                y = ((rows + window.top) // step + down).clip(0, preview.shape[0] - 1)
                x = ((columns + window.left) // step + across).clip(0, preview.shape[1] - 1)
                preview[y, x] = colours[verdicts[rows, columns]]
    return counts, left_out, preview


def _estimates(
    labels: Labels, population: Population, counts: np.ndarray
) -> tuple[StratifiedEstimates | None, str]:
    """Estimates from a probability sample, or what spoils one. Other reference data gets neither."""
    is_alone = len(labels.layers) == 1 and not (
        labels.raster or labels.complete_area or labels.undrawn == "other"
    )
    objection = (
        why_not_a_sample(labels.layers[0], population, int(counts.sum())) if is_alone else None
    )
    if objection != "":
        return None, objection or ""
    return StratifiedEstimates(counts, _padded(population.census.open_areas, len(counts))), ""


def _areas(population: Population, estimates: StratifiedEstimates) -> dict[str, np.ndarray]:
    """Ground under the training labels was not sampled, and counts as it is mapped."""
    census, size = population.census, len(estimates.area.value)
    unsampled = _padded(census.mapped_areas - census.open_areas, size)
    return {
        "mapped_m2": _padded(census.mapped_areas, size),
        "estimated_m2": estimates.area.value + unsampled,
        "margin_m2": estimates.area.margin,
        "unsampled_m2": unsampled,
    }


def _padded(values: np.ndarray, size: int) -> np.ndarray:
    return np.pad(values, (0, size - len(values)))


def _write_table(
    path: str,
    classes: Sequence[LandClass],
    scores: Scores,
    counts: np.ndarray,
    estimates: StratifiedEstimates | None,
    areas: dict[str, np.ndarray],
) -> None:
    columns = {
        "iou": scores.iou,
        "f1": scores.f1,
        "users_accuracy": scores.users,
        "producers_accuracy": scores.producers,
    }
    if estimates:
        columns |= {
            "users_margin": estimates.users.margin,
            "producers_margin": estimates.producers.margin,
        } | areas
    with open(path, "w", newline="", encoding="utf-8-sig") as file:
        table = csv.writer(file)
        table.writerow(
            ["reference_class", "code", *columns, *(f"mapped as {each.title}" for each in classes)]
        )
        for index, land_class in enumerate(classes):
            # A spreadsheet would take some names for formulas.
            title = "'" * land_class.title.startswith(tuple("=+-@\t\r")) + land_class.title
            figures = [f"{c[index]:.6f}" if np.isfinite(c[index]) else "" for c in columns.values()]
            table.writerow([title, land_class.code, *figures, *counts[index]])
