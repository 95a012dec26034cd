"""Polygons that are too small to hold a pixel's centre, such as field plots on satellite imagery."""

from __future__ import annotations

import numpy as np
import shapely

from ..arrays.ragged import spread
from ..contract.window import Window

_WIDEST = 16  # pixels; a longer sliver is no plot


def as_pixels(shapes: np.ndarray, raster: Window) -> tuple[np.ndarray, int]:
    """Each such polygon as the pixel that it lies in, and how many there were.

    The slivers of a feature that also has large parts stay as they are.
    """
    parts, owner = shapely.get_parts(shapes, return_index=True)
    bounds = shapely.bounds(parts)
    is_small = (bounds[:, 2:] - bounds[:, :2] <= _WIDEST).all(axis=1) & (
        shapely.area(parts) <= shapely.length(parts)
    )
    is_plot = (shapely.get_dimensions(parts) == 2) & ~np.isin(owner, owner[~is_small])
    plots = np.flatnonzero(is_plot & shapely.intersects(parts, shapely.box(*raster.bounds)))
    first, last = np.ceil(bounds[plots, :2] - 0.5), np.floor(bounds[plots, 2:] - 0.5)
    columns, rows = (last - first + 1).astype(int).T
    plot, nth = spread(columns * rows)
    x, y = first[plot, 0] + nth % columns[plot] + 0.5, first[plot, 1] + nth // columns[plot] + 0.5
    missed = np.delete(plots, plot[shapely.contains_xy(parts[plots][plot], x, y)])
    if not len(missed):
        return shapes, 0
    corners = np.floor(shapely.get_coordinates(shapely.point_on_surface(parts[missed])))
    parts[missed] = shapely.box(*corners.T, *(corners + 1).T)
    changed = np.unique(owner[missed])
    of_changed = np.isin(owner, changed)
    shapes = shapes.copy()
    shapes[changed] = shapely.geometrycollections(
        parts[of_changed], indices=np.searchsorted(changed, owner[of_changed])
    )
    return shapes, len(missed)
