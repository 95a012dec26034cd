"""Which blocks a survey visits, and in what order. `wholes` are the windows of its scenes."""

from __future__ import annotations

import math
import time
from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from ..contract.feedback import Feedback
from ..contract.window import Window
from .label_map import BLOCK, LabelMap, Spot, blocks_over

_FEW_BLOCKS = 2_000  # are always read whole
_STRETCH = 32 * BLOCK


def blocks_within(parts: Sequence[Window], wholes: Sequence[Window]) -> list[Spot]:
    return [block for n, part in enumerate(parts) for block in blocks_over(n, part, wholes[n])]


def chosen(
    groups: Sequence[Sequence[Spot]], most: int | None, always: Sequence[Spot]
) -> list[Spot]:
    """At most so many of each group, at random, in the order in which files are stored."""
    blocks = {
        group[index]
        for group in groups
        for index in np.random.default_rng(0).permutation(len(group))[:most]
    }
    return sorted(
        {*blocks, *always}, key=lambda spot: (spot.scene, spot.window.top, spot.window.left)
    )


def in_time(
    blocks: Sequence[Spot],
    wholes: Sequence[Window],
    deadline: float,
    found: LabelMap,
    feedback: Feedback,
) -> Iterator[Spot]:
    """Under a deadline, many blocks come in random stretches, until it passes with labels found."""
    if len(blocks) <= _FEW_BLOCKS or deadline == math.inf:
        yield from blocks
        return

    def stretch_of(spot: Spot) -> tuple[int, ...]:
        is_large = wholes[spot.scene].pixels > _FEW_BLOCKS * BLOCK**2
        return spot.scene, *((spot.window.top, spot.window.left // _STRETCH) if is_large else ())

    stretches, done = [list(group) for _, group in groupby(blocks, stretch_of)], 0
    for index in np.random.default_rng(0).permutation(len(stretches)):
        if time.time() > deadline and len(found.totals()) > 1:
            feedback.warn(
                "There was time to read only a random {percent}% of the labelled ground. Raise "
                "MINUTES to use more.",
                percent=f"{100 * done / len(blocks):.2g}",
            )
            return
        yield from stretches[index]
        done += len(stretches[index])
