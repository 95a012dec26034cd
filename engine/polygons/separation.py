"""Numbering a map's objects, strip by strip, so that those which touch are told apart.

An object is a core, which is a connected patch off the rims, with the rim that is nearest to it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np
from scipy import ndimage

from ..arrays.graphs import components
from ..contract.classes import ObjectClass
from ..contract.window import Window

Reader = Callable[[Window], tuple[np.ndarray, np.ndarray]]  # class indices, and whether on a rim

_LEAST_CORE = 0.4  # of the least object
_REACH, _MOST_REACH = 5, 64  # rims' widths, and pixels, over which a core grows
_NUMBERS = 2**22  # before they start again


def numbered(
    read: Reader, strips: Sequence[Window], objects: Mapping[int, ObjectClass]
) -> Iterator[np.ndarray]:
    """For each strip: the class index, plus 256 times the number of any object."""
    reach = min(int(_REACH * max(each.rim for each in objects.values())) + 2, _MOST_REACH)
    whole = Window.between(*strips[0].bounds[:2], *strips[-1].bounds[2:])
    frames = [strip.grown(reach) & whole for strip in strips]
    tables = _numbers(read, strips, frames, objects)
    for strip, frame, table in zip(strips, frames, tables, strict=True):
        indices, is_rim = read(frame)
        values = table.take(_cores(indices, is_rim, objects)[0])
        values |= indices
        _grow(values, np.flatnonzero(_is_any(indices, objects) & (values < 256)), reach)
        yield values[strip.within(frame)]


def _is_any(indices: np.ndarray, objects: Mapping[int, ObjectClass]) -> np.ndarray:
    return np.logical_or.reduce([indices == index for index in objects])


def _cores(
    indices: np.ndarray, is_rim: np.ndarray, objects: Mapping[int, ObjectClass]
) -> tuple[np.ndarray, list[float]]:
    """Their labels from 1, and the area that each label needs."""
    labels, least = None, [np.inf]
    for index, each in objects.items():
        own, count = ndimage.label((indices == index) & ~is_rim)
        labels = own if labels is None else np.where(own, own + (len(least) - 1), labels)
        least += [_LEAST_CORE * each.least] * count
    return np.asarray(labels), least


def _numbers(
    read: Reader,
    strips: Sequence[Window],
    frames: Sequence[Window],
    objects: Mapping[int, ObjectClass],
) -> list[np.ndarray]:
    """For each frame, 256 times the number of each of its labels; 0 for a core that is too small."""
    areas, needs, links, starts = [], [], [np.empty((2, 0), int)], [0]
    above, before = np.empty((0, 0), int), frames[0]
    for strip, frame in zip(strips, frames, strict=True):
        labels, least = _cores(*read(frame), objects)
        own, lengths = _runs(labels[strip.within(frame)])
        areas.append(np.bincount(labels[strip.within(frame)].ravel()[own], lengths, len(least)))
        needs.append(least)
        if above.size:
            shared = before & frame
            upper, lower = above[shared.within(before)], labels[shared.within(frame)]
            at = _runs(lower)[0]
            links.append(np.array([upper.ravel()[at] + starts[-2], lower.ravel()[at] + starts[-1]]))
            links[-1] = np.unique(links[-1], axis=1)
        starts.append(starts[-1] + len(least))
        above, before = labels, frame
    core = components(starts[-1], *np.hstack(links))
    is_kept = np.bincount(core, np.concatenate(areas))[core] >= np.concatenate(needs)
    return np.split(((core % _NUMBERS + 1) * is_kept << 8).astype(np.int32), starts[1:-1])


def _runs(labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The flat start and the length of each run along a row."""
    is_start = np.ones(labels.shape, bool)
    np.not_equal(labels[:, 1:], labels[:, :-1], out=is_start[:, 1:])
    starts = np.flatnonzero(is_start)
    return starts, np.diff(starts, append=labels.size)


def _grow(values: np.ndarray, waiting: np.ndarray, reach: int) -> None:
    """Each waiting pixel joins the first object of its class that comes beside it."""
    flat, width = values.ravel(), values.shape[1]
    is_waiting = np.zeros(flat.size, bool)
    is_waiting[waiting] = True

    def beside(at: np.ndarray) -> Iterator[tuple[np.ndarray, int]]:
        columns = at % width
        yield at[at >= width], -width
        yield at[columns > 0], -1
        yield at[columns < width - 1], 1
        yield at[at < flat.size - width], width

    front = np.concatenate([at[flat[at + by] > 255] + by for at, by in beside(waiting)])
    for _ in range(reach):
        reached = []
        for at, by in beside(front):
            at = at[is_waiting[at + by]]
            at = at[flat[at + by] == flat[at] & 255]
            flat[at + by], is_waiting[at + by] = flat[at], False
            reached.append(at + by)
        front = np.concatenate(reached)
