"""The exact area of each class under polygons, whose edges may cut through pixels."""

from __future__ import annotations

import numpy as np
import shapely

from ..arrays.ragged import spread
from ..contract.feedback import Feedback
from ..contract.window import Window
from ..geo.areas import GroundAreas
from ..maps.class_raster import ClassRaster

_STRAIGHT = 64  # pixels of an edge, along which their size hardly changes
_NOTHING = 1e-8  # of a pixel


def class_areas(raster: ClassRaster, shapes: np.ndarray, feedback: Feedback) -> np.ndarray:
    """In m², for shapes in pixels: a row for each, with a column for each class and one for no-data."""
    count, ground, tree = len(raster.classes) + 1, GroundAreas(raster.grid), shapely.STRtree(shapes)
    areas, whole = np.zeros((len(shapes), count)), raster.grid.window
    shapely.prepare(shapes)
    for window in raster.windows():
        feedback.progress("Measuring areas", window.top / whole.height)
        box = shapely.box(*window.bounds)
        near = tree.query(box)
        if not len(near := near[shapely.intersects(shapes[near], box)]):
            continue
        indices, weights = np.minimum(raster.read(window), count - 1), ground.of_rows(window)
        parts, covers = shapes[near], shapely.covers(shapes[near], box)
        crosses = ~covers & ~shapely.covers(box, parts)
        parts[covers], parts[crosses] = box, shapely.intersection(parts[crosses], box)
        found = np.zeros((len(near), count))
        if covers.any():
            found[covers] = weights @ np.array(
                [np.bincount(row, minlength=count) for row in indices]
            )
        found[~covers] = _under(parts[~covers], window, indices, weights, count)
        found[found < _NOTHING * weights.max()] = 0
        true = ground.of_shapes(shapely.segmentize(parts, _STRAIGHT))
        areas[near] += found * (true / np.maximum(found.sum(axis=1), 1e-300))[:, None]
    return areas


def _under(
    shapes: np.ndarray, window: Window, indices: np.ndarray, weights: np.ndarray, count: int
) -> np.ndarray:
    """By Green's theorem: along the outline, the sum of a row's running total times the step down."""
    parts, owner = shapely.get_parts(shapes, return_index=True)
    rings, part = shapely.get_rings(shapely.orient_polygons(parts), return_index=True)
    points, ring = shapely.get_coordinates(rings, return_index=True)
    edges = np.flatnonzero((ring[1:] == ring[:-1]) & (points[1:, 1] != points[:-1, 1]))
    points -= window.bounds[:2]
    edge, (x, y), down = _cut_at_pixels(points[edges], points[edges + 1])
    rows, columns = (
        y.astype(int).clip(0, window.height - 1),
        x.astype(int).clip(0, window.width - 1),
    )
    shape, steps = owner[part[ring[edges[edge]]]], down * weights[rows]
    areas = np.zeros((len(shapes), count))
    for index in np.flatnonzero(np.bincount(indices.ravel())) if len(edge) else ():
        is_own = indices == index
        to_the_left = is_own.cumsum(axis=1, dtype=np.uint16)[rows, columns]
        to_the_left = to_the_left - is_own[rows, columns] * (columns + 1 - x)
        areas[:, index] = np.bincount(shape, steps * to_the_left, len(shapes))
    return areas


def _cut_at_pixels(
    starts: np.ndarray, ends: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each piece of an edge that lies in one pixel: its edge, its middle and its change in y."""
    numbers, lengths = np.arange(len(starts)), ends - starts
    edges, shares = [numbers, numbers], [np.zeros(len(starts)), np.ones(len(starts))]
    for axis in (0, 1):
        low, high = np.sort([starts[:, axis], ends[:, axis]], axis=0)
        edge, nth = spread((np.ceil(high) - np.floor(low) - 1).clip(0).astype(int))
        edges.append(edge)
        shares.append((np.floor(low[edge]) + 1 + nth - starts[edge, axis]) / lengths[edge, axis])
    order = np.lexsort((np.concatenate(shares), np.concatenate(edges)))
    edge, share = np.concatenate(edges)[order], np.concatenate(shares)[order]
    is_piece = edge[1:] == edge[:-1]
    edge, first, last = edge[1:][is_piece], share[:-1][is_piece], share[1:][is_piece]
    middles = starts[edge] + lengths[edge] * (first + last)[:, None] / 2
    return edge, middles.T, lengths[edge, 1] * (last - first)
