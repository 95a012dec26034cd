"""Where a map is in doubt, and which of those places are most worth labelling."""

from __future__ import annotations

import numpy as np

from ..contract.feedback import Feedback
from ..maps.confidence import Confidence
from .population import Population

_SATIATION = 0.5  # how fast a class loses its claim as places with doubt about it are chosen
_CANDIDATES = 50_000


def rank_places(corners: np.ndarray, doubt: np.ndarray, count: int, spacing: float) -> list[int]:
    """Greedily by doubt, which counts for less in classes, and near places, already chosen."""
    covered, nearness, chosen = np.zeros(doubt.shape[1]), np.zeros(len(doubt)), []
    typical = doubt.sum(axis=1).max()
    for _ in range(min(count, len(doubt))):
        worth = doubt @ (1 + covered / typical) ** -_SATIATION * (1 - nearness)
        chosen.append(int(worth.argmax()))
        covered += doubt[chosen[-1]]
        distance = np.hypot(*(corners - corners[chosen[-1]]).T)
        nearness = np.maximum(nearness, 1 - np.minimum(distance / (2 * spacing), 1) ** 2)
    return chosen


def doubt_by_cell(
    population: Population, confidence: Confidence, size: int, feedback: Feedback
) -> tuple[np.ndarray, np.ndarray, int]:
    """The corners of the most doubtful cells, their doubt in each class, and the mapped pixels."""
    grid, count = population.classes.grid, len(population.classes.classes)
    corners, doubt, area = np.empty((0, 2), int), np.empty((0, count)), 0
    for window in grid.window.blocks(size * max(4096 // size, 1), size * max(512 // size, 1)):
        feedback.progress("Looking for doubt", window.top / grid.height)
        indices = np.minimum(population.read(window), count)
        area += int((indices < count).sum())
        across, down = -(-window.width // size), -(-window.height // size)
        cell = (np.arange(window.height) // size * across)[:, None] + np.arange(
            window.width
        ) // size
        sums = np.bincount(
            (cell * (count + 1) + indices).ravel(),
            100.0 - confidence.read(window).ravel(),
            across * down * (count + 1),
        )
        here = np.stack(np.meshgrid(np.arange(across), np.arange(down)), axis=-1).reshape(-1, 2)
        corners = np.vstack([corners, here * size + (window.left, window.top)])
        doubt = np.vstack([doubt, sums.reshape(-1, count + 1)[:, :count] / size**2])
        total = doubt.sum(axis=1)
        kept = np.argsort(-total, kind="stable")[: min(int((total > 0).sum()), _CANDIDATES)]
        corners, doubt = corners[kept], doubt[kept]
    return corners, doubt, area
