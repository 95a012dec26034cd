"""Smoothing a map's outlines strip by strip, so that neighbours keep sharing their edges."""

from __future__ import annotations

import numpy as np
import shapely

from .corners import strip_of
from .patches import framed, whole_patches
from .rings import Rings


def kept_places(rows: np.ndarray, is_wanted: np.ndarray, tolerance: float) -> np.ndarray:
    """Of a framed strip: the corners that are left when it is simplified within its own edges."""
    strips = (strip_of(*each, is_wanted) for each in framed([rows[1:, 1:-1]]))
    shapes = [Rings(each, rows.shape[1]).polygons() for each in whole_patches(strips)]
    if not shapes:
        return np.empty(0, int)
    smooth = shapely.coverage_simplify(np.concatenate(shapes), tolerance, simplify_boundary=False)
    return shapely.get_coordinates(smooth).astype(int) @ (1, rows.shape[1])
