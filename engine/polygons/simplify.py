"""Smoothing a whole coverage of polygons."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import shapely

from ..contract import limits
from ..geo.grid import Grid
from .tracing import Polygons


def simplified(batches: Iterator[Polygons], metres: float, grid: Grid) -> Iterator[Polygons]:
    """The whole coverage at once, so that neighbours keep sharing their edges."""
    parts, vertices = [], 0
    for part in batches:
        parts.append(part)
        vertices += int(shapely.get_num_coordinates(part.shapes).sum())
        limits.require_at_most(
            vertices, limits.SIMPLIFY_VERTICES, "The map to simplify", "vertices"
        )
    shapes = np.concatenate([np.empty(0, object), *(part.shapes for part in parts)])
    tolerance = metres / np.sqrt(grid.centre_pixel[2])
    shapes = shapely.coverage_simplify(shapes, tolerance, simplify_boundary=False)
    for part in parts:
        yield replace(part, shapes=shapes[: len(part.shapes)])
        shapes = shapes[len(part.shapes) :]
