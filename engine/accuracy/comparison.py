"""A map beside its reference: the confusion matrix, the errors and the estimated areas."""

from __future__ import annotations

from contextlib import ExitStack
from itertools import product

import numpy as np

from ..arrays.metrics import confusion
from ..contract.classes import UNLABELLED, LandClass
from ..contract.jobs import Labels
from ..geo.writer import geotiff
from ..labels.label_map import LabelMap
from ..labels.survey import Survey
from ..maps.class_raster import describe
from .estimators import StratifiedEstimates
from .population import Population
from .sample import why_not_a_sample

VERDICTS = (
    LandClass(0, "right", "#8FCB98"),
    LandClass(1, "wrong", "#E6007E"),
    LandClass(2, "left out", "#9AA5A8"),
)
_PREVIEW_SIDE = 900
_FEW_PIXELS = 200  # in a block


def compare(
    population: Population, survey: Survey, reference: LabelMap, errors_path: str
) -> tuple[np.ndarray, int, np.ndarray]:
    """The confusion matrix, the count left out, and a small picture of the errors."""
    grid, size = population.classes.grid, len(survey.classes)
    counts, left_out = np.zeros((size, size), np.int64), 0
    step = -(-max(grid.width, grid.height) // _PREVIEW_SIDE)
    preview = np.full((-(-grid.height // step), -(-grid.width // step), 3), 255, np.uint8)
    colours = np.array([verdict.rgb for verdict in VERDICTS], np.uint8)
    with ExitStack() as stack:
        if errors_path:
            errors = stack.enter_context(geotiff(errors_path, grid, np.dtype(np.uint8), UNLABELLED))
            describe(errors, VERDICTS)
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


def estimates_from(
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


def areas_of(population: Population, estimates: StratifiedEstimates) -> dict[str, np.ndarray]:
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
