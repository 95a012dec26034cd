"""Giving a straight edge a vertex wherever two of its neighbours meet on it.

GDAL leaves these out. Without them, neighbours would part when they are simplified or reprojected.
"""

from __future__ import annotations

import numpy as np
import shapely

from ..arrays.ragged import spread
from ..geo.gdal_setup import gdal

_ROWS = 64


class Junctions:
    """The pixel corners at which exactly three edges meet."""

    def __init__(self, raster: gdal.Dataset) -> None:
        width, height = raster.RasterXSize, raster.RasterYSize
        found = [np.empty(0, np.int64)]
        for top in range(0, height - 1, _ROWS):
            rows = raster.ReadAsArray(0, top, width, min(_ROWS + 1, height - top))
            upright = (rows[:, 1:] != rows[:, :-1]).view(np.uint8)
            level = (rows[1:] != rows[:-1]).view(np.uint8)
            edges = upright[1:] + upright[:-1] + level[:, 1:] + level[:, :-1]
            found.append(np.flatnonzero(edges == 3) + top * (width - 1))
        y, x = np.add(np.divmod(np.concatenate(found), max(width - 1, 1)), 1)
        # Sorted along the rows, and along the columns.
        self._keys = y << 32 | x, np.sort(x << 32 | y)

    def inserted(self, shapes: np.ndarray) -> np.ndarray:
        if not len(shapes):
            return shapes
        kind, points, (rings, polygons) = shapely.to_ragged_array(shapes)
        corners = points.astype(np.int64)
        is_edge = np.ones(len(points) - 1, bool)
        is_edge[rings[1:-1] - 1] = False
        places, added = [], []
        for along, keys in enumerate(self._keys):
            key = corners[:, 1 - along] << 32 | corners[:, along]
            edges = np.flatnonzero(is_edge & (np.abs(np.diff(corners[:, along])) > 1))
            start, end = key[edges], key[edges + 1]
            first = np.searchsorted(keys, np.minimum(start, end), "right")
            counts = np.searchsorted(keys, np.maximum(start, end)) - first
            edge, nth = spread(counts)
            met = keys[first[edge] + np.where((start < end)[edge], nth, counts[edge] - 1 - nth)]
            added.append(np.column_stack([met & 0xFFFFFFFF, met >> 32])[:, :: 1 - 2 * along])
            places.append(edges[edge] + 1)
        at = np.concatenate(places)
        points = np.insert(points, at, np.concatenate(added), axis=0)
        return shapely.from_ragged_array(
            kind, points, (rings + np.searchsorted(np.sort(at), rings), polygons)
        )
