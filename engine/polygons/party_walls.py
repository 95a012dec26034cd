"""Making squared neighbours meet in one wall, with neither gap nor overlap."""

from __future__ import annotations

import numpy as np
import shapely

_GAP = 0.08  # of a building's side: half of the widest gap that is closed
_HAIR = 1e-3  # pixels
_PRECISION = 1e-5


def fitted(shape: shapely.Polygon, touched: np.ndarray, near: np.ndarray) -> shapely.Polygon:
    """Stretched to the neighbours that it touches, and cut back to all those that are near."""
    if len(touched):
        half = max(_GAP * np.sqrt(shape.area), 1.0)
        both = shapely.union_all([shape, *touched])
        closed = both.buffer(half, join_style="mitre").buffer(-half, join_style="mitre")
        shape = shape | (closed & shape.buffer(2 * half, join_style="mitre"))
    free = shape - shapely.union_all(near)
    # Opening it takes off the slivers that run along a neighbour's wall.
    solid = free.buffer(-0.25, join_style="mitre").buffer(0.25 + _HAIR, join_style="mitre")
    return _largest(solid).simplify(_HAIR)


def noded(shapes: np.ndarray) -> np.ndarray:
    """With the very same vertices along each shared wall. Where two overlap, the first wins."""
    lines = shapely.union_all(shapely.boundary(shapes), grid_size=_PRECISION)
    faces = shapely.get_parts(shapely.polygonize(shapely.get_parts(lines)))
    face, owner = shapely.STRtree(shapes).query(shapely.point_on_surface(faces), "within")
    owners = np.full(len(faces), len(shapes))
    np.minimum.at(owners, face, owner)
    joined = (shapely.coverage_union_all(faces[owners == n]) for n in np.unique(owners[face]))
    return np.array([_largest(each) for each in joined], object)


def _largest(shape: shapely.Geometry) -> shapely.Polygon:
    return max(shapely.get_parts(shape), key=shapely.area, default=shapely.Polygon())
