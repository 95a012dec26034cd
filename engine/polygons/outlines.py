"""Building outlines with straight walls and square corners."""

from __future__ import annotations

import numpy as np
import shapely
from scipy.spatial import distance

from ..arrays.ragged import spread
from ..geo.grid import Grid
from .party_walls import fitted, noded
from .terraces import groups_of

_ANGLES = np.radians(np.arange(0, 90, 1.5))
_MOST_TURN = np.radians(8)  # by which a building lines up with one that it touches
_SAMPLES_A_PIXEL = 2
_MOST_SAMPLES = 400  # along a side
_ENOUGH_COLUMNS = 48  # by which rows are compared
_WALL_COST = 2.0  # square pixels of error that one more wall must save, at the least
_LEAST_FIT = 0.7  # IoU; a building that fits worse is not square, and is only simplified


def squared_off(shapes: np.ndarray, grid: Grid) -> np.ndarray:
    """For polygons in pixels. Corners are square on the ground, whatever the pixels' shape."""
    aspect = grid.centre_pixel[:2] / np.sqrt(grid.centre_pixel[:2].prod())
    true_to_shape = shapely.transform(shapes, lambda points: points * aspect)
    groups = groups_of(shapes)
    order = np.lexsort([-shapely.area(shapes), groups])
    terraces = np.split(true_to_shape[order], np.flatnonzero(np.diff(groups[order])) + 1)
    squared = np.concatenate([_together(terrace) for terrace in terraces])
    return shapely.transform(squared, lambda points: points / aspect)


def _together(shapes: np.ndarray) -> np.ndarray:
    """Each in turn lines up with those before it, and takes their walls where it touches them."""
    tree, squared, angles = shapely.STRtree(shapes), shapes.copy(), np.zeros(len(shapes))
    for n, shape in enumerate(shapes):
        touched = (found := np.sort(tree.query(shape, "intersects")))[found < n]
        angle = _main_angle(shape)
        turns = np.abs((angles[touched] - angle + np.pi / 4) % (np.pi / 2) - np.pi / 4)
        angles[n] = next(iter(angles[touched][turns < _MOST_TURN]), angle)
        squared[n] = _squared(shape, angles[n])
        near = (found := tree.query(shape, "dwithin", np.sqrt(shape.area)))[found < n]
        if len(near):
            squared[n] = fitted(squared[n], squared[touched], squared[near])
    return noded(squared) if len(shapes) > 1 else squared


def _squared(shape: shapely.Polygon, angle: float) -> shapely.Polygon:
    """Cut the building into rectangles along its main axes, and keep those that it mostly fills."""
    rotation = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    upright = shapely.transform(shape, lambda points: points @ rotation)
    bounds = np.reshape(upright.bounds, (2, 2))
    counts = np.clip(np.ceil(np.ptp(bounds, axis=0) * _SAMPLES_A_PIXEL), 1, _MOST_SAMPLES).astype(
        int
    )
    xs, ys = (np.linspace(bounds[0, axis], bounds[1, axis], counts[axis] + 1) for axis in (0, 1))
    inside = _inside(upright, (xs[1:] + xs[:-1]) / 2, (ys[1:] + ys[:-1]) / 2)
    sample_area = (xs[1] - xs[0]) * (ys[1] - ys[0])
    cost = max(_WALL_COST, 0.7 * np.sqrt(shape.area)) / sample_area
    rows, columns = _walls(inside, cost), _walls(inside.T, cost)
    filled = np.add.reduceat(np.add.reduceat(inside * 1, rows[:-1], axis=0), columns[:-1], axis=1)
    row, column = np.nonzero(2 * filled >= np.outer(np.diff(rows), np.diff(columns)))
    boxes = shapely.box(
        xs[columns[column]], ys[rows[row]], xs[columns[column + 1]], ys[rows[row + 1]]
    )
    parts = shapely.get_parts(shapely.union_all(boxes))
    if len(parts):
        squared = shapely.simplify(max(parts, key=shapely.area), 1e-6)
        shared = squared.intersection(upright).area
        if shared >= _LEAST_FIT * (squared.area + upright.area - shared):
            return shapely.transform(squared, lambda points: points @ rotation.T)
    return shapely.simplify(shape, 1.0)


def _inside(shape: shapely.Polygon, xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
    """Which points of a lattice lie past an odd number of edges along their row."""
    points, ring = shapely.get_coordinates(shapely.get_rings(shape), return_index=True)
    starts, ends = (each[ring[1:] == ring[:-1]] for each in (points[:-1], points[1:]))
    first, last = np.sort(np.searchsorted(ys, [starts[:, 1], ends[:, 1]]), axis=0)
    edge, step = spread(last - first)
    rows, (x, y), (run, rise) = first[edge] + step, starts[edge].T, (ends - starts)[edge].T
    crossings = np.zeros((len(ys), len(xs) + 1), np.uint8)
    np.add.at(crossings, (rows, np.searchsorted(xs, x + (ys[rows] - y) * run / rise)), 1)
    return np.bitwise_xor.accumulate(crossings & 1, axis=1)[:, :-1].view(bool)


def _main_angle(shape: shapely.Polygon) -> float:
    """The turn under which the smoothed outline is shortest in city-block length."""
    corners = shapely.get_coordinates(shapely.segmentize(shape.exterior, 1.0))[:-1]
    reach = int(np.clip(len(corners) // 10, 1, 12))
    smooth = (corners + np.roll(corners, 1, axis=0) + np.roll(corners, -1, axis=0)) / 3
    chords = (np.roll(smooth, -reach, axis=0) - smooth) @ (1, 1j)
    turned = chords[:, None] * np.exp(-1j * _ANGLES)
    return float(_ANGLES[(np.abs(turned.real) + np.abs(turned.imag)).sum(axis=0).argmin()])


def _walls(inside: np.ndarray, cost: float) -> np.ndarray:
    """Where to cut the rows into bands of like rows: the least misfit plus `cost` a band.

    The first and the last band may be empty ground, which is free.
    """
    step = max(inside.shape[1] // _ENOUGH_COLUMNS, 1)
    inside, cost = inside[:, step // 2 :: step], cost / step
    above = np.vstack([np.zeros(inside.shape[1], int), inside.cumsum(axis=0)])
    count = np.arange(len(above))
    # The lesser of a column's filled and empty cells is half of their sum less their difference.
    surplus = distance.pdist(2 * above - count[:, None], "cityblock")
    costs = (
        np.abs(count[:, None] - count) * inside.shape[1] - distance.squareform(surplus)
    ) / 2 + cost
    best, previous = above.sum(axis=1).astype(float), np.zeros(len(above), int)
    for end in range(1, len(above)):
        totals = best[:end] + costs[end, :end]
        if totals[start := totals.argmin()] < best[end]:
            best[end], previous[end] = totals[start], start
    cuts = [len(inside), int((best + (above[-1] - above).sum(axis=1)).argmin())]
    while cuts[-1]:
        cuts.append(previous[cuts[-1]])
    return np.unique(cuts)
