"""True ground areas of things that are given in pixels."""

from __future__ import annotations

import numpy as np
import shapely

from ..contract.window import Window
from .grid import Grid


class GroundAreas:
    """Pixel area varies smoothly over a raster, so it is measured on a lattice and interpolated."""

    def __init__(self, grid: Grid) -> None:
        self._columns = np.linspace(0, grid.width, 17)
        self._rows = np.linspace(0, grid.height, 257)
        points = np.stack(np.meshgrid(self._columns, self._rows), axis=-1)
        areas = grid.pixel_metres(points.reshape(-1, 2))[:, 2].reshape(points.shape[:2])
        self._areas = np.nan_to_num(areas, nan=0, posinf=0)
        self._is_even = np.ptp(self._areas) < 1e-5 * self._areas.mean()
        strips = (self._areas[1:] + self._areas[:-1]) / 2 * self._rows[1]
        self._area_above = np.vstack([np.zeros_like(strips[:1]), strips.cumsum(axis=0)])

    def of_rows(self, window: Window) -> np.ndarray:
        """The area of a pixel in each row of the window."""
        rows = np.arange(window.top, window.bottom) + 0.5
        return self._at(self._areas, np.full_like(rows, window.left + window.width / 2), rows)

    def of_shapes(self, shapes: np.ndarray) -> np.ndarray:
        if self._is_even:
            return shapely.area(shapes) * self._areas.mean()

        def equal_area(points: np.ndarray) -> np.ndarray:
            return np.column_stack([points[:, 0], self._at(self._area_above, *points.T)])

        return shapely.area(shapely.transform(shapes, equal_area))

    def _at(self, lattice: np.ndarray, columns: np.ndarray, rows: np.ndarray) -> np.ndarray:
        x, y = columns / self._columns[1], rows / self._rows[1]
        i = y.astype(int).clip(0, len(self._rows) - 2)
        j = x.astype(int).clip(0, len(self._columns) - 2)
        upper = lattice[i, j] + (x - j) * (lattice[i, j + 1] - lattice[i, j])
        lower = lattice[i + 1, j] + (x - j) * (lattice[i + 1, j + 1] - lattice[i + 1, j])
        return upper + (y - i) * (lower - upper)
