"""Which differences between two maps are change. Needs only arrays."""

from __future__ import annotations

from itertools import product

import numpy as np
from scipy import ndimage

from ..contract.classes import UNLABELLED

SAME, UNCERTAIN, CHANGED = range(3)
NEIGHBOURHOOD = 19  # pixels
_RIVALS = 3  # classes among which a map's doubt is taken to be shared
# Two maps' mistakes differ in thin or evenly disputed patches. So a difference is change if it is
# very likely in itself, or if it is wide and fairly likely.
# A window's side, a chance, and the mean by which the window's differences must pass it.
_TESTS = ((5, 0.8, 0.0), (NEIGHBOURHOOD, 0.45, 0.06))


def verdicts(
    before: np.ndarray,
    after: np.ndarray,
    confidences: np.ndarray | None,
    classes: int,
    tolerance: int,
) -> np.ndarray:
    """For class indices, and each map's confidence from 0 to 1. UNLABELLED where either has no data."""
    has_data = (before != UNLABELLED) & (after != UNLABELLED)
    is_shifted = _lies_near(after, before, tolerance) & _lies_near(before, after, tolerance)
    differs = has_data & ~is_shifted
    at_first = np.uint8(CHANGED if confidences is None else UNCERTAIN)
    found = np.where(has_data, differs * at_first, np.uint8(UNLABELLED))
    if confidences is not None:
        chance = _chance_of_change(confidences, classes)
        for side, least, margin in _TESTS:
            excess = ndimage.uniform_filter((chance - np.float32(least)) * differs, side)
            found[differs & (excess > margin)] = CHANGED
    return found


def _lies_near(indices: np.ndarray, other: np.ndarray, reach: int) -> np.ndarray:
    """Whether `other` has each pixel's class within reach of it."""
    padded, (height, width) = np.pad(other, reach, "edge"), other.shape
    is_near = np.zeros(other.shape, bool)
    for top, left in product(range(2 * reach + 1), repeat=2):
        is_near |= padded[top : top + height, left : left + width] == indices
    return is_near


def _chance_of_change(confidences: np.ndarray, classes: int) -> np.ndarray:
    """That both maps are right, against that one of them has missed the class of the other."""
    one, other = confidences
    both = one * other
    missed = (one + other - 2 * both) / min(max(classes - 1, 1), _RIVALS)
    return both / np.maximum(both + missed, 1e-6)
