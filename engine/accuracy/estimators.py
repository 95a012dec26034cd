"""Stratified estimates of accuracy and area (Olofsson et al. 2014, doi:10.1016/j.rse.2014.02.015)."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

_Z95 = 1.96


class Estimate(NamedTuple):
    value: np.ndarray
    margin: np.ndarray  # half of the 95% interval


class StratifiedEstimates:
    """`counts` has reference rows and map columns. The map's classes are the strata."""

    def __init__(self, counts: np.ndarray, stratum_areas: np.ndarray) -> None:
        points = counts.sum(axis=0)
        shares = counts / np.maximum(points, 1)
        self.areas_matrix = shares * stratum_areas
        variances = stratum_areas**2 * shares * (1 - shares) / np.maximum(points - 1, 1)
        areas, right, total = (
            self.areas_matrix.sum(axis=1),
            variances.diagonal(),
            stratum_areas.sum(),
        )
        self.area = _estimate(areas, variances.sum(axis=1))
        self.overall = _estimate(self.areas_matrix.trace() / total, right.sum() / total**2)
        if not self.overall.margin:  # no stratum is mixed, yet the sample may have missed something
            self.overall = self.overall._replace(margin=np.minimum(3 / points.sum(), 1))
        with np.errstate(divide="ignore", invalid="ignore"):
            self.users = _estimate(counts.diagonal() / points, right / stratum_areas**2)
            producers = self.areas_matrix.diagonal() / areas
            omitted = variances.sum(axis=1) - right
            self.producers = _estimate(
                producers, ((1 - producers) ** 2 * right + producers**2 * omitted) / areas**2
            )


def allocate(pixels: np.ndarray, count: int, least: int) -> np.ndarray:
    """Points for each stratum: by area, but at least `least` (and two) where there is room."""
    floor = np.minimum(pixels, max(min(least, count // int(np.count_nonzero(pixels))), 2))
    count = int(np.clip(count, floor.sum(), pixels.sum()))
    low, high = 0.0, 1.0
    for _ in range(60):  # the rate at which the strata above their floor share the rest
        rate = (low + high) / 2
        low, high = (rate, high) if np.maximum(pixels * rate, floor).sum() < count else (low, rate)
    exact = np.maximum(pixels * high, floor)
    points = np.floor(exact).astype(int)
    points[np.argsort(points - exact, kind="stable")[: count - points.sum()]] += 1
    return points


def _estimate(value: np.ndarray, variance: np.ndarray) -> Estimate:
    return Estimate(value, _Z95 * np.sqrt(np.maximum(variance, 0)))
