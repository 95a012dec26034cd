"""From the corners of whole patches to their polygons."""

from __future__ import annotations

import numpy as np
import shapely
from scipy import sparse

from ..arrays.graphs import components
from .corners import EAST, KEPT, NORTH, PLACE_SHIFT, SOUTH, WEST
from .patches import Patches


class Rings:
    """Each patch's shell, and then its holes. `width` is that of the framed rows."""

    def __init__(self, patches: Patches, width: int) -> None:
        corners, owners, following = _linked(patches, width)
        count = len(corners)
        rings = components(count, np.arange(count), following)
        firsts = np.flatnonzero(np.diff(np.maximum.accumulate(rings), prepend=-1))
        # With each ring leading on to the next, one walk puts all of them in order.
        lasts = np.flatnonzero(following == firsts[rings])
        following[lasts] = np.roll(firsts, -1)[rings[lasts]]
        path = sparse.csr_array((np.ones(count), following, np.arange(count + 1)), (count, count))
        order = sparse.csgraph.breadth_first_order(path, 0, return_predecessors=False)
        self._corners, self._sizes, self._width = corners[order], np.bincount(rings), width
        self._counts = np.bincount(owners[firsts])

    def polygons(self, origin: tuple[int, int] = (0, 0), only_kept: bool = False) -> np.ndarray:
        corners, ends = self._corners, self._sizes.cumsum()
        if only_kept:
            is_kept = corners & KEPT > 0
            corners, ends = corners[is_kept], is_kept.cumsum()[ends - 1]
        places = np.insert(corners, ends, corners[np.r_[0, ends[:-1]]]) >> PLACE_SHIFT
        points = np.empty((len(places), 2))
        points[:, 1], points[:, 0] = np.divmod(places, self._width)
        points += origin
        offsets = np.r_[0, ends + np.arange(len(ends)) + 1], np.r_[0, self._counts.cumsum()]
        return shapely.from_ragged_array(shapely.GeometryType.POLYGON, points, offsets)


def _linked(patches: Patches, width: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The corners and their owners, patch by patch and row by row, and which follows which.

    An edge ends at its patch's next corner in that row or column. Where a patch touches itself
    across a point, the order of the headings turns the outline left, so no ring touches itself.
    """
    y, x = np.divmod(patches.corners >> PLACE_SHIFT, width)
    y -= y.min()
    height, headings = int(y.max()) + 1, patches.corners & 3
    by_row = _order(((patches.owners * height + y) * width + x) * 2 + (headings >> 1))
    owners, y, x, headings = (each[by_row] for each in (patches.owners, y, x, headings))
    by_column = _order(((owners * width + x) * height + y) * 2 + (headings & 1))
    following = np.arange(len(owners)) + (headings == EAST) - (headings == WEST)
    for heading, step in ((SOUTH, 1), (NORTH, -1)):
        upright = np.flatnonzero(headings[by_column] == heading)
        following[by_column[upright]] = by_column[upright + step]
    return patches.corners[by_row], owners, following


def _order(keys: np.ndarray) -> np.ndarray:
    """argsort. Sorting the keys with their indices in their low bits is several times as fast."""
    bits = len(keys).bit_length()
    if int(keys.max()).bit_length() + bits > 63:
        return np.argsort(keys)
    return np.sort(keys << bits | np.arange(len(keys))) & (1 << bits) - 1
