"""Setting ground aside for scoring. Training sees neither its labels nor its pixels."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from ..contract.window import Window
from ..labels.label_map import BLOCK, LabelMap, Spot, count_tags
from ..labels.tags import HELD_OUT, UNDRAWN
from .ground import SharedGround

_SHARE = 0.12
_MOST_OF_A_CLASS = 0.35
_ENOUGH_CELLS = 40  # smaller cells are used until the labels touch this many
_MOST_CELLS = 48
_SMALLEST_CELL = 16


def split_holdout(
    labels: LabelMap,
    class_pixels: Callable[[dict[int, int]], np.ndarray],
    seed: int,
    ground: SharedGround,
    is_tainted: Callable[[Spot], bool] = lambda spot: False,
) -> LabelMap:
    """Move whole cells out of `labels`, some for each class that can spare them.

    Each piece of ground is drawn once, and then leaves every scene that shows it.
    """
    repeats = ground.elsewhere(labels.counts, only_later=True)

    def is_first(spot: Spot) -> bool:
        left, top, right, bottom = spot.window.bounds
        centre = Window((left + right) // 2, (top + bottom) // 2, 1, 1)
        return spot.scene not in repeats or not repeats[spot.scene].overlaps(centre)

    cells = {spot: class_pixels(counts) for spot, counts in _cells(labels, is_first).items()}
    spots, pixels = list(cells), np.array(list(cells.values()))
    allowed = _MOST_OF_A_CLASS * pixels.sum(axis=0)
    order = np.random.default_rng(seed).permutation(len(spots))
    chosen: list[int] = []
    for index in np.argsort((pixels > 0).sum(axis=0), kind="stable"):  # the scarcest class first
        candidates = order[pixels[order, index] > 0]
        wanted = np.ceil(len(candidates) * min(_SHARE, _MOST_CELLS / len(spots)))
        wanted = max(wanted, min(len(candidates) * _SHARE, 6))
        for cell in candidates.tolist():
            if (pixels[chosen, index] > 0).sum() >= wanted:
                break
            fits = (pixels[[*chosen, cell]].sum(axis=0) <= allowed).all()
            if cell not in chosen and fits and not is_tainted(spots[cell]):
                chosen.append(cell)
    held = LabelMap()

    def hold(block: Spot, inside: np.ndarray | tuple[slice, slice]) -> None:
        kept, moved = labels.read(block), held.read(block)
        moved[inside] = np.where(kept[inside] == HELD_OUT, moved[inside], kept[inside])
        kept[inside] = HELD_OUT
        labels.put(block, kept)
        held.put(block, moved)

    for scene, window in (spots[cell] for cell in chosen):
        block = labels.block_at(scene, window)
        hold(block, window.within(block.window))
    for scene, region in ground.elsewhere(spots[cell] for cell in chosen).items():
        for block in ground.blocks_under(scene, region):
            hold(block, region.mask(block.window))
    return held


def hide(labels: LabelMap, validation: LabelMap) -> None:
    """Take the ground of separate validation labels away from training."""
    for block in validation.counts:
        labels.put(block, np.where(validation.read(block) == UNDRAWN, labels.read(block), HELD_OUT))


def _cells(labels: LabelMap, is_wanted: Callable[[Spot], bool]) -> dict[Spot, dict[int, int]]:
    cells, side = {spot: counts for spot, counts in labels.counts.items() if is_wanted(spot)}, BLOCK
    while len(cells) < _ENOUGH_CELLS and side > _SMALLEST_CELL:
        side //= 2
        parts = (Spot(scene, part) for scene, window in cells for part in window.blocks(side, side))
        cells = {part: counts for part in parts if (counts := count_tags(labels.read(part)))}
    return cells
