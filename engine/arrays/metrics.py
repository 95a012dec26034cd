"""Scores from a confusion matrix whose rows are the reference and whose columns are the map."""

from __future__ import annotations

import math

import numpy as np


def confusion(reference: np.ndarray, mapped: np.ndarray, classes: int) -> np.ndarray:
    """Pixels whose index on either side is not a class are left out."""
    scored = (reference < classes) & (mapped < classes)
    pairs = reference[scored].astype(np.intp) * classes + mapped[scored]
    return np.bincount(pairs, minlength=classes**2).reshape(classes, classes)


class Scores:
    """Whatever cannot be scored is NaN, and is left out of the means.

    With `reference_only`, a class that the reference lacks has no IoU even if it was mapped.
    """

    def __init__(self, matrix: np.ndarray, reference_only: bool = False) -> None:
        self.matrix = matrix
        hits, total = matrix.diagonal(), matrix.sum(dtype=float)
        self.reference, self.mapped = matrix.sum(axis=1), matrix.sum(axis=0)
        with np.errstate(divide="ignore", invalid="ignore"):
            self.producers, self.users = hits / self.reference, hits / self.mapped
            self.iou = hits / (self.reference + self.mapped - hits)
            if reference_only:
                self.iou[self.reference == 0] = np.nan
            self.f1 = 2 * self.iou / (1 + self.iou)
            self.pa = float(hits.sum() / total)
            chance = (self.reference / total) @ (self.mapped / total)
            self.kappa = float((self.pa - chance) / (1 - chance))
        self.mpa, self.miou = _mean(self.producers), _mean(self.iou)

    def headline(self) -> dict[str, float]:
        figures = {"PA": self.pa, "MPA": self.mpa, "MIOU": self.miou, "KAPPA": self.kappa}
        return {name: value for name, value in figures.items() if math.isfinite(value)}


def _mean(values: np.ndarray) -> float:
    known = values[np.isfinite(values)]
    return float(known.mean()) if len(known) else math.nan
