"""A balanced sample of the labelled pixels, and the shapes that they belong to."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy import spatial

from ..arrays.graphs import components
from ..contract.classes import HIDDEN
from ..labels.label_map import LabelMap

_A_CLASS, _IN_ALL = 1_000, 20_000
_SHAPE_REACH = 16  # pixels of a class that lie this near count as one shape
_LEAST_PARTS = 3  # of a class, so that each can be tested on the others
FOLDS = 10


@dataclass(frozen=True)
class Examples:
    places: np.ndarray  # scene, column and row of each
    classes: np.ndarray
    folds: np.ndarray  # a shape lies in one fold

    @classmethod
    def of(
        cls, labels: LabelMap, lookup: np.ndarray, pixels: np.ndarray, rng: np.random.Generator
    ) -> Examples:
        """`lookup` gives each tag's class, and `pixels` each class's labelled area."""
        wanted = min(_A_CLASS, _IN_ALL // np.count_nonzero(pixels))
        chances, found = wanted / np.maximum(pixels, 1), []
        for block in (b for b, tags in labels.counts.items() if lookup[list(tags)].min() < HIDDEN):
            indices = lookup.take(labels.read(block))
            rows, columns = np.nonzero(indices < HIDDEN)
            scene, (left, top) = np.full(len(rows), block.scene), block.window.bounds[:2]
            table = np.column_stack([scene, columns + left, rows + top, indices[rows, columns]])
            found.append(table[rng.random(len(table)) < chances[table[:, 3]]])
        table = np.vstack(found)
        shapes = np.zeros(len(table), int)
        for index in np.unique(table[:, 3]):
            own = table[:, 3] == index
            shapes[own] = _shapes(table[own, :3], _SHAPE_REACH + 2 / np.sqrt(chances[index]))
        return cls(table[:, :3], table[:, 3], folds_of(table[:, 1:3], table[:, 3], shapes, rng))


def folds_of(
    points: np.ndarray, classes: np.ndarray, shapes: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """A shape lies in one fold. If a class has too few, they are cut across their length."""
    folds = np.zeros(len(points), int)
    for index in np.unique(classes):
        own = classes == index
        parts = np.unique(shapes[own], return_inverse=True)[1]
        for number in range(parts.max() + 1, _LEAST_PARTS):
            largest = np.flatnonzero(parts == np.bincount(parts).argmax())
            places = points[own][largest]
            along = places[:, np.ptp(places, axis=0).argmax()]
            parts[largest[along > np.median(along)]] = number
        folds[own] = (rng.permutation(parts.max() + 1)[parts] + index) % FOLDS
    return folds


def _shapes(places: np.ndarray, reach: float) -> np.ndarray:
    """Numbers the shapes of one class."""
    points = places * (2 * reach, 1, 1)
    pairs = spatial.KDTree(points).query_pairs(reach, output_type="ndarray")
    return components(len(points), *pairs.T)
