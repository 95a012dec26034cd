"""The corners of a strip's patches, found from the runs of equal values along its rows.

A corner is one integer: its place on the lattice between the pixels, whether simplifying keeps it,
and the heading by which the outline leaves it, with the patch on its right. A point where two of a
patch's neighbours meet is a corner too, or they would part when they are reprojected.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..arrays.graphs import components

NORTH, WEST, EAST, SOUTH = range(4)
KEPT, PLACE_SHIFT = 4, 3


class Strip(NamedTuple):
    """Its patches are numbered from 0."""

    values: np.ndarray  # of each patch
    corners: np.ndarray
    owners: np.ndarray  # the patch of each corner
    first: np.ndarray  # the patch of each run in the row above the strip
    last: np.ndarray  # and in its own last row


def strip_of(
    rows: np.ndarray, top: int, is_wanted: np.ndarray, kept: np.ndarray | None = None
) -> Strip:
    """`rows` begin with the one above `top`, and have an unwanted column on each side.

    `kept` are the places, within the strip, that outlast simplifying. Its top edge then cuts all outlines.
    """
    flat, width = rows.ravel(), rows.shape[1]
    starts = np.flatnonzero(flat[1:] != flat[:-1]) + 1
    has_patch = is_wanted[flat[starts] & 255]
    runs = starts[has_patch]

    def run_at(places: np.ndarray) -> np.ndarray:
        return np.searchsorted(runs, places, "right") - 1

    lower = np.flatnonzero((runs >= width) & (flat[runs - width] == flat[runs]))
    upper = np.flatnonzero(flat[(below := runs[runs < flat.size - width]) + width] == flat[below])
    others = run_at(runs[lower] - width), run_at(runs[upper] + width)
    patches = components(len(runs), np.concatenate([lower, upper]), np.concatenate(others))
    values = np.zeros(patches.max(initial=-1) + 1, np.uint8)
    values[patches] = flat[runs] & 255

    corners, owners = [], []
    for places in _turns(flat, width, starts, cuts=kept is not None):
        steps = -width - 1, -width, -1, 0  # to the four pixels around a place
        a, b, c, d = (flat[places + step] for step in steps)
        marks = (places - width + top * width - 1) << PLACE_SHIFT
        if kept is not None:
            marks |= KEPT * ((places < 2 * width) | np.isin(places - width - 1, kept))
        for heading, right, left, step in (
            (NORTH, b, a, steps[1]),
            (WEST, a, c, steps[0]),
            (EAST, d, b, steps[3]),
            (SOUTH, c, d, steps[2]),
        ):
            leaves = np.flatnonzero((right != left) & is_wanted[right & 255])
            corners.append(marks[leaves] | heading)
            owners.append(patches[run_at(places[leaves] + step)])
    first, last = patches[runs < width], patches[runs >= flat.size - width]
    return Strip(values, np.concatenate(corners), np.concatenate(owners), first, last)


def _turns(flat: np.ndarray, width: int, starts: np.ndarray, cuts: bool) -> list[np.ndarray]:
    """The places where an upright edge meets a level one: going down from there, or ending there."""
    down, up = starts[starts >= width], starts[starts < flat.size - width] + width
    is_met = (flat[down] != flat[down - width]) | (flat[down - 1] != flat[down - width - 1])
    return [down[is_met | (cuts & (down < 2 * width))], up[flat[up] == flat[up - 1]]]
