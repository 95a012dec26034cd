"""A whole class raster as a small picture."""

from __future__ import annotations

import numpy as np

from ..contract.window import Window
from ..maps.class_raster import ClassRaster

_SIDE = 940


def overview(raster: ClassRaster) -> np.ndarray:
    """For a raster whose codes are bytes."""
    grid, source = raster.grid, raster.source
    scale = _SIDE / max(grid.width, grid.height)
    size = Window(0, 0, max(round(grid.width * scale), 1), max(round(grid.height * scale), 1))
    palette = np.full((256, 3), 255, np.uint8)
    palette[[each.code for each in raster.classes]] = [each.rgb for each in raster.classes]
    return palette[source.stored(size, source.bands, size)[0]]
