"""The black or white surround of a picture, where its file does not say that it is no data.

It is the blank ground that is joined to the raster's edge. It is traced block by block, only as
far as a question needs, so that a small job on a large mosaic stays small.
"""

from __future__ import annotations

import heapq
from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np

from ..contract.window import Window

_BLOCK = 256
_LEAST_CONTACT = 8  # pixels along the raster's edge
# Lossy compression shifts a flat colour a little, and rings in the blocks that an edge crosses.
_LOSSY_SHIFT, _RINGING, _RINGING_REACH = 3, 48, 16

_Patch = tuple[int, int, int]  # a block's column and row, and the label of a blank patch in it
Reader = Callable[[Window], np.ndarray]


def corner_levels(read: Reader, raster: Window, is_lossy: bool) -> set[int]:
    """Black or white, where it runs from a corner further than a roof or a shadow would."""
    levels, least = set(), np.clip(min(raster.width, raster.height) // 4, 16, _BLOCK)
    for down in (1, -1):
        for across in (1, -1):
            x, y = (raster.width - 1) * (across < 0), (raster.height - 1) * (down < 0)
            corner = read(Window(x, y, 1, 1))
            for level in (0, 255, 65535):
                if level not in levels and _is_near(corner, level, _LOSSY_SHIFT * is_lossy).all():
                    pixels = read(Window(x, y, 1, 1).grown(_BLOCK) & raster)[:, ::down, ::across]
                    flat = (pixels == corner).all(axis=0)
                    if flat[0].cumprod().sum() + flat[:, 0].cumprod().sum() >= least:
                        levels.add(level)
    return levels


class Collar:
    def __init__(
        self, read: Reader, raster: Window, level: int, is_lossy: bool, zoom: float
    ) -> None:
        """`zoom` is how many of the raster's pixels lie along one of the file's."""
        self._read, self._raster, self._level = read, raster, level
        self._shift, self._reach = (
            _LOSSY_SHIFT * is_lossy,
            is_lossy * max(round(_RINGING_REACH * zoom), 1),
        )
        self._last = (raster.width - 1) // _BLOCK, (raster.height - 1) // _BLOCK
        self._verdicts: dict[_Patch, bool] = {}

    def is_blank(self, pixels: np.ndarray) -> np.ndarray:
        return _is_near(pixels, self._level, self._shift)

    def mask(self, window: Window) -> np.ndarray:
        from scipy import ndimage

        frame = window.grown(self._reach) & self._raster
        pixels = self._read(frame)
        collar = self.is_blank(pixels)
        for block in frame.blocks(_BLOCK, _BLOCK):
            if (part := collar[block.within(frame)]).any():
                column, row = block.left // _BLOCK, block.top // _BLOCK
                labels = self._labels(column, row)
                is_collar = np.zeros(int(labels.max()) + 1, bool)
                for label in np.unique(np.concatenate(self._edges(column, row))).tolist():
                    is_collar[label] = label > 0 and self._is_joined((column, row, label))
                part &= is_collar[labels[block.within(self._window(column, row))]]
        if self._reach and collar.any() and not collar.all():
            ringing = _is_near(pixels, self._level, _RINGING)
            collar = ndimage.binary_dilation(collar, np.ones((3, 3)), self._reach, ringing)
        return collar[window.within(frame)]

    def _is_joined(self, start: _Patch) -> bool:
        """Follows the patch from block to block, first towards the nearest edge of the raster."""
        seen, waiting, verdict = {start}, [(0, start)], False
        while waiting and not verdict:
            patch = heapq.heappop(waiting)[1]
            if patch in self._verdicts:
                verdict = self._verdicts[patch]
                break
            contact = 0
            for neighbour, edge, facing in self._sides(*patch[:2]):
                if facing is None:
                    contact += int((edge == patch[2]).sum())
                    continue
                if (touching := edge == patch[2]).any():
                    for label in np.unique(self._edges(*neighbour)[facing][touching]).tolist():
                        if label and (found := (*neighbour, label)) not in seen:
                            seen.add(found)
                            distance = min(*neighbour, *np.subtract(self._last, neighbour))
                            heapq.heappush(waiting, (distance, found))
            verdict = contact >= _LEAST_CONTACT
        self._verdicts.update(dict.fromkeys(seen, verdict))
        return verdict

    def _sides(
        self, column: int, row: int
    ) -> Iterator[tuple[tuple[int, int], np.ndarray, int | None]]:
        """Each neighbouring block, our edge towards it, and which of its edges faces us, if any."""
        steps = ((0, -1), (0, 1), (-1, 0), (1, 0))
        for side, ((across, down), edge) in enumerate(
            zip(steps, self._edges(column, row), strict=True)
        ):
            x, y = column + across, row + down
            yield (
                (x, y),
                edge,
                side ^ 1 if 0 <= x <= self._last[0] and 0 <= y <= self._last[1] else None,
            )

    def _window(self, column: int, row: int) -> Window:
        return Window(column * _BLOCK, row * _BLOCK, _BLOCK, _BLOCK) & self._raster

    @lru_cache(maxsize=160)  # noqa: B019  (one bound for all the scenes of a job)
    def _labels(self, column: int, row: int) -> np.ndarray:
        from scipy import ndimage

        blank = self.is_blank(self._read(self._window(column, row)))
        return blank.view(np.uint8) if blank.all() else ndimage.label(blank, output=np.uint16)[0]

    @lru_cache(maxsize=4096)  # noqa: B019
    def _edges(self, column: int, row: int) -> list[np.ndarray]:
        labels = self._labels(column, row)
        return [edge.copy() for edge in (labels[0], labels[-1], labels[:, 0], labels[:, -1])]


def _is_near(pixels: np.ndarray, level: int, tolerance: int) -> np.ndarray:
    return (pixels.min(axis=0) >= level - tolerance) & (pixels.max(axis=0) <= level + tolerance)
