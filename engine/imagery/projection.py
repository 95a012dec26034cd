"""Moving points from one CRS to another."""

from __future__ import annotations

from functools import lru_cache

import numpy as np

from .gdal_setup import gdal, osr, spatial_reference


def reproject(points: np.ndarray, source: str, target: str) -> np.ndarray:
    """An empty CRS is taken to be the other one. Points that have no image become infinite."""
    transformation = _transformation(source, target)
    if transformation is None or not len(points):
        return points
    with osr.ExceptionMgr(useExceptions=False), gdal.quiet_errors():
        moved = np.array(transformation.TransformPoints(points.tolist()))[:, :2]
        lost = points[~np.isfinite(moved).all(axis=1)]
        if osr.GetPROJEnableNetwork() and any(
            transformation.TransformPointWithErrorCode(x, y, 0, 0)[4]
            == osr.PROJ_ERR_OTHER_NETWORK_ERROR
            for x, y in lost.tolist()
        ):
            # conda lets PROJ fetch datum grids, and offline it then gives up on their whole area.
            osr.SetPROJEnableNetwork(False)
            _transformation.cache_clear()
            return reproject(points, source, target)
    return moved


@lru_cache(maxsize=64)
def _transformation(source: str, target: str) -> osr.CoordinateTransformation | None:
    start, end = spatial_reference(source), spatial_reference(target)
    if start is None or end is None or start.IsLocal() or end.IsLocal() or start.IsSame(end):
        return None
    return osr.CoordinateTransformation(start, end)
