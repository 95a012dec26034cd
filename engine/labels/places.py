"""Boxes over a model's labels, so that nothing is ever scored on them."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..contract.window import Window
from ..imagery.scene import Scene
from ..maps.footprint import place_of
from ..model.card import Place
from .label_map import BLOCK, LabelMap

MOST_BOXES = 30_000


def record_places(
    scenes: Sequence[Scene], trained: LabelMap, held_out: LabelMap, is_label: np.ndarray
) -> list[Place]:
    """Boxes that cover every labelled pixel, as tightly as a bounded number of them can."""
    allowance = max(MOST_BOXES // (len(trained.counts) + len(held_out.counts)), 1)
    boxes: dict[tuple[int, bool], list[int]] = {}
    for label_map in (trained, held_out):
        for block in label_map.counts:
            found = cover(is_label[label_map.read(block)], block.window, allowance)
            boxes.setdefault((block.scene, label_map is held_out), []).extend(
                found.ravel().tolist()
            )
    return [
        place_of(scenes[scene].grid, scenes[scene].fingerprint, found, is_held)
        for (scene, is_held), found in boxes.items()
    ]


def cover(mask: np.ndarray, block: Window, allowance: int) -> np.ndarray:
    """At most `allowance` boxes (left, top, right, bottom) that cover a block's mask."""
    cells, size = np.zeros((BLOCK, BLOCK), bool), 1
    cells[: mask.shape[0], : mask.shape[1]] = mask
    while True:
        tops = np.flatnonzero(np.r_[True, (cells[1:] != cells[:-1]).any(axis=1)])
        bottoms = np.r_[tops[1:], len(cells)]
        rows, edges = np.nonzero(np.diff(cells[tops], axis=1, prepend=False, append=False))
        if len(edges) <= 2 * allowance:
            boxes = edges[::2], tops[rows[::2]], edges[1::2], bottoms[rows[::2]]
            placed = np.column_stack(boxes) * size + block.bounds[:2] * 2
            return np.minimum(placed, block.bounds[2:] * 2)
        cells = cells[::2] | cells[1::2]
        cells, size = cells[:, ::2] | cells[:, 1::2], size * 2
