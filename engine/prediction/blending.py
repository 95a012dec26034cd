"""Fading each tile's logits in from its left neighbour's, and then from those of the one above."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ..contract.window import Window
from .runners import Runner
from .tiling import Tiling


class Logits(NamedTuple):
    """Of a tile or, once blended, of its cell. One with nothing to classify has only its index."""

    place: Window  # its column and row in the tiling
    values: Any = None
    valid: np.ndarray | None = None
    scale: int = 1  # pixels a side to each logit


def blended(
    tiles: Iterator[Logits], tiling: Tiling, raster: Window, runner: Runner
) -> Iterator[Logits]:
    """Only the overlaps are kept between tiles. A skipped tile leaves none, which is harmless:
    no pixel that it shares with its neighbours is part of the map."""
    ramps = {scale: runner.from_host(tiling.ramp(scale)) for scale in (1, 2)}
    beside: dict[Window, Any] = {}
    below: dict[Window, Any] = {}
    for index, logits, valid, scale in tiles:
        left, above = beside.pop(index, None), below.pop(index, None)
        if logits is not None:
            cell, ramp = tiling.cells(index, raster), ramps[scale]
            width, height, overlap = -(-cell.width // scale), -(-cell.height // scale), len(ramp)
            if left is not None:
                logits[:, :, :overlap] = left + (logits[:, :, :overlap] - left) * ramp
            if logits.shape[2] > width:
                beside = {Window(index.right, index.top, 1, 1): logits[:, :, width:] * 1}
            logits = logits[:, :, :width]
            if above is not None:
                logits[:, :overlap] = above + (logits[:, :overlap] - above) * ramp[:, None]
            if logits.shape[1] > height:
                below[Window(index.left, index.bottom, 1, 1)] = logits[:, height:] * 1
            logits = logits[:, :height]
        yield Logits(index, logits, valid, scale)
