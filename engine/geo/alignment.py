"""Reading one raster on the grid of another."""

from __future__ import annotations

import math
from collections.abc import Callable
from itertools import product
from typing import Protocol

import numpy as np
import shapely

from ..contract.errors import DcamError
from ..contract.window import Window
from .grid import Grid
from .projection import period, reproject
from .shapes import outline_on
from .source import Source

# Values as (bands, rows, columns), and where they are known: for each band, or once for all.
Reading = tuple[np.ndarray, np.ndarray]

_LATTICE = 16  # pixels between the points that are reprojected exactly
_PIECE = 512


class Image(Protocol):
    path: str
    native: Grid


class Alignment:
    """Rasters with no georeference are aligned by being of one size."""

    def __init__(self, source: Source, image: Image, grid: Grid, finest: float = math.inf) -> None:
        """`grid` is the image's, at any resolution. At most `finest` pixels are read along one of its."""
        own, self._source, self._grid = source.native, source, grid
        is_placed = own.is_referenced and image.native.is_referenced
        if not is_placed and own.window != image.native.window:
            raise DcamError(
                "{other} and {image} differ in size, and there is no georeference to align them.",
                other=source.path,
                image=image.path,
            )
        self._is_direct = own == image.native or not is_placed
        self.outline = (
            shapely.box(*grid.window.bounds) if self._is_direct else outline_on(own, grid)
        )
        if self._is_direct:
            source.grid = own.resized(grid.width, grid.height)
        elif self.outline.area:
            source.grid = own
            x, y = self.outline.representative_point().coords[0]
            here = self._locate(Window(int(x), int(y), 2, 2))
            step = np.hypot(*(here[:, 0, 1] - here[:, 0, 0]))
            if finest * 1.5 < step < max(own.width, own.height):
                source.grid = own.resized(
                    *(math.ceil(side * finest / step) for side in (own.width, own.height))
                )

    def read(
        self, window: Window, read: Callable[[Window], Reading], smooth: bool = False
    ) -> Reading:
        """Nothing is known where the raster does not reach."""
        if self._is_direct:
            return read(window)
        sample, _ = read(Window(0, 0, 1, 1))
        pixels = np.zeros((len(sample), window.height, window.width), sample.dtype)
        known = np.zeros(pixels.shape, bool)
        for piece in window.blocks(_PIECE, _PIECE):
            if self.outline.intersects(shapely.box(*piece.grown(_PIECE).bounds)):
                place = (slice(None), *piece.within(window))
                self._sample(piece, read, smooth, pixels[place], known[place])
        return pixels, known

    def _sample(
        self,
        piece: Window,
        read: Callable[[Window], Reading],
        smooth: bool,
        out: np.ndarray,
        known: np.ndarray,
    ) -> None:
        whole = self._source.window
        x, y = self._locate(piece) + 1e-6
        inside = (x >= 0) & (x < whole.width) & (y >= 0) & (y < whole.height)
        if not inside.any():
            return
        x, y = x[inside], y[inside]
        part = (
            Window.between(int(x.min()), int(y.min()), int(x.max()), int(y.max())).grown(2) & whole
        )
        pixels, has_value = (array.reshape(len(array), -1) for array in read(part))

        def index(columns: np.ndarray, rows: np.ndarray) -> np.ndarray:
            rows = (rows.astype(np.intp) - part.top).clip(0, part.height - 1)
            return rows * part.width + (columns.astype(np.intp) - part.left).clip(0, part.width - 1)

        known[:, inside] = has_value.take(nearest := index(x, y), axis=1)
        if not smooth or max(np.abs(x % 1 - 0.5).max(), np.abs(y % 1 - 0.5).max()) < 1e-3:
            out[:, inside] = pixels.take(nearest, axis=1)
            return
        values, total, weights = np.where(has_value, pixels, 0).astype(np.float32), 0.0, 0.0
        left, top = np.floor(x - 0.5), np.floor(y - 0.5)
        for column, row in product((left, left + 1), (top, top + 1)):
            share = ((1 - np.abs(x - 0.5 - column)) * (1 - np.abs(y - 0.5 - row))).astype(
                np.float32
            )
            corner = index(column, row)
            total = total + share * values.take(corner, axis=1)
            weights = weights + share * has_value.take(corner, axis=1)
        mean = total / np.maximum(weights, 1e-6)
        out[:, inside] = mean if out.dtype.kind == "f" else np.rint(mean)

    def _locate(self, window: Window) -> np.ndarray:
        """The column and the row on the source of each pixel centre in the window."""

        def weights(length: int) -> np.ndarray:
            knots = np.arange(length // _LATTICE + 2)
            return np.maximum(1 - np.abs((np.arange(length)[:, None] + 0.5) / _LATTICE - knots), 0)

        grid, own = self._grid, self._source.grid
        across, down = weights(window.width), weights(window.height)
        knots = np.stack(np.meshgrid(np.arange(across.shape[1]), np.arange(down.shape[1])), axis=-1)
        points = knots.reshape(-1, 2) * float(_LATTICE) + (window.left, window.top)
        world = reproject(grid.to_world(points), grid.crs, own.crs, grid.datums)
        turn = period(own.crs) if own.transform and not any(own.transform[2:5:2]) else 0
        if turn and np.isfinite(world).all():
            world[:, 0] -= turn * np.round((world[:, 0] - world[0, 0]) / turn)
        lattice = np.nan_to_num(own.to_pixels(world), nan=-1e12, posinf=-1e12, neginf=-1e12)
        located = down @ lattice.T.reshape(2, *knots.shape[:2]) @ across.T
        if turn and own.transform:
            located[0] %= turn / abs(own.transform[1])
        return located
