"""Joining a raster's small patches to their largest neighbour. GDAL does it row by row."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np

from ..contract.window import Window
from .gdal_setup import gdal
from .grid import Grid


def strips(whole: Window, pixel_bytes: int = 1) -> Iterator[Window]:
    rows = 2**25 // pixel_bytes // whole.width // 16 * 16
    return whole.blocks(whole.width, int(np.clip(rows, 16, 512)))


def pixels_in(square_metres: float, grid: Grid) -> int:
    return math.ceil(square_metres / grid.centre_pixel[2] - 0.01) if square_metres else 0


def sieve(band: gdal.Band, least_pixels: int) -> None:
    gdal.SieveFilter(band, band.GetMaskBand(), band, min(least_pixels, 2**31 - 1), 4)
