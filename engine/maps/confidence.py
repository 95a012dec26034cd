"""The confidence raster that goes with a class raster."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
import shapely

from ..arrays.ragged import spread
from ..contract.errors import DcamError
from ..contract.jobs import Raster
from ..contract.window import Window
from ..geo.source import Source
from .class_raster import ClassRaster

_STRIP = 512


class Confidence:
    def __init__(
        self,
        raster: Raster,
        classes: ClassRaster,
        is_certain: Callable[[Window], np.ndarray] | None = None,
    ) -> None:
        self._source, self._is_certain = Source(raster), is_certain
        own, other = self._source.grid, classes.grid
        corners = np.array([[0.0, 0.0], [own.width, own.height]])
        is_aligned = np.allclose(other.to_pixels(own.to_world(corners), own.crs), corners, atol=0.5)
        if len(self._source.bands) != 1 or own.window != other.window or not is_aligned:
            raise DcamError(
                "{path} is not the confidence of this map: it needs one band on the same grid.",
                path=raster.path,
            )

    def read(self, window: Window) -> np.ndarray:
        """In percent, and zero where there is no data."""
        patch = self._source.read(window)
        percent = np.where(patch.valid, patch.pixels[0], 0)
        return np.where(self._is_certain(window), 100, percent) if self._is_certain else percent

    def means(self, shapes: np.ndarray) -> np.ndarray:
        """Over polygons that follow pixel edges.

        By Green's theorem, the sum inside a polygon is the sum, along its vertical edges, of
        each row's running total, signed by the edge's direction.
        """
        rings, owners = shapely.get_rings(shapely.orient_polygons(shapes), return_index=True)
        points, ring = shapely.get_coordinates(rings, return_index=True)
        x, y = np.rint(points).astype(np.int64).T
        edges = np.flatnonzero((ring[1:] == ring[:-1]) & (y[1:] != y[:-1]))
        owner, steps = spread(np.abs(y[edges + 1] - y[edges]))
        edge = edges[owner]
        rows = np.minimum(y[edge], y[edge + 1]) + steps
        order = np.argsort(rows, kind="stable")
        totals = np.zeros(len(shapes))
        for part in (
            np.split(order, np.flatnonzero(np.diff(rows[order] // _STRIP)) + 1)
            if len(order)
            else ()
        ):
            columns, picked = x[edge[part]], edge[part]
            window = Window.between(
                *map(int, (columns.min(), rows[part[0]], columns.max(), rows[part[-1]] + 1))
            )
            values = self.read(window)
            running = np.zeros(
                (window.height, window.width + 1), float if values.dtype.kind == "f" else np.uint32
            )
            np.cumsum(values, axis=1, dtype=running.dtype, out=running[:, 1:])
            signed = running[rows[part] - window.top, columns - window.left] * np.sign(
                y[picked + 1] - y[picked]
            )
            totals += np.bincount(owners[ring[picked]], signed, len(shapes))
        return (totals / shapely.area(shapes)).round(2)
