"""Labels on the grids of several scenes, kept sparse and compressed."""

from __future__ import annotations

import zlib
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..contract.window import Window
from .tags import IMPLIED_OTHER, UNDRAWN

BLOCK = 256


class Spot(NamedTuple):
    scene: int
    window: Window


class LabelMap:
    """Holds tags in blocks, and counts the labelled pixels of each tag in each block."""

    def __init__(self) -> None:
        self.counts: dict[Spot, dict[int, int]] = {}
        self._blocks: dict[tuple[int, int, int], tuple[Window, bytes]] = {}

    def __bool__(self) -> bool:
        return bool(self._blocks)

    def put(self, block: Spot, tags: np.ndarray) -> None:
        scene, window = block
        self.counts.pop(block, None)
        if counts := count_tags(tags):
            self.counts[block] = counts
        key = scene, window.top // BLOCK, window.left // BLOCK
        if tags.any():
            self._blocks[key] = window, zlib.compress(tags.astype(np.uint16).tobytes(), 1)
        else:
            self._blocks.pop(key, None)

    def read(self, spot: Spot) -> np.ndarray:
        scene, window = spot
        tags = np.full((window.height, window.width), UNDRAWN, np.uint16)
        for part in window.blocks(BLOCK, BLOCK):
            if stored := self._blocks.get((scene, part.top // BLOCK, part.left // BLOCK)):
                block, packed = stored
                values = _unpacked(packed).reshape(block.height, -1)
                if (shared := part & block).pixels:
                    tags[shared.within(window)] = values[shared.within(block)]
        return tags

    def block_at(self, scene: int, window: Window) -> Spot:
        """The stored block that holds the window's first pixel."""
        return Spot(scene, self._blocks[scene, window.top // BLOCK, window.left // BLOCK][0])

    def digest(self, lookup: np.ndarray) -> int:
        """A checksum of the labels, as the class indices that `lookup` makes of them."""
        checksum = 0
        for block in self.counts:
            checksum = zlib.crc32(lookup.take(self.read(block)).tobytes(), checksum)
        return checksum

    def totals(self) -> Counter[int]:
        totals: Counter[int] = Counter()
        for counts in self.counts.values():
            totals.update(counts)
        return totals


@lru_cache(256)
def _unpacked(packed: bytes) -> np.ndarray:
    return np.frombuffer(zlib.decompress(packed), np.uint16)


def count_tags(tags: np.ndarray) -> dict[int, int]:
    counts = np.bincount(tags.ravel())
    return {n: int(counts[n]) for n in np.flatnonzero(counts).tolist() if n >= IMPLIED_OTHER}


def blocks_over(scene: int, window: Window, whole: Window) -> list[Spot]:
    """The blocks of a scene that a window touches."""
    parts = (window & whole).blocks(BLOCK, BLOCK) if (window & whole).pixels else ()
    corners = ((part.left - part.left % BLOCK, part.top - part.top % BLOCK) for part in parts)
    return [Spot(scene, Window(left, top, BLOCK, BLOCK) & whole) for left, top in corners]
