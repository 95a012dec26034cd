"""The visible ground, mapped from the labels so far."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..contract.classes import UNLABELLED
from ..contract.feedback import Feedback
from ..contract.requests import Screen
from .pyramid import MOST_PIXELS, Pyramid
from .sketch import Sketch, find_examples
from .strokes import Stroke
from .viewport import Viewport

_MOST_CELLS = 200_000  # that are classified; the screen is interpolated between them
_DOUBT_STEP = 8  # coarse values pack well


def preview(
    pyramid: Pyramid, strokes: Sequence[Stroke], screen: Screen, feedback: Feedback
) -> tuple[np.ndarray | None, bool]:
    """The class index and the doubt of each screen pixel, and whether only the middle is mapped.

    Until there are two classes there is no picture, but the view's features are made ready.
    """
    factor = pyramid.factor_for(screen)
    viewport = Viewport(screen, pyramid.scene(factor).grid)
    window = viewport.middle(MOST_PIXELS)
    if not window.pixels:
        return np.full((2, screen.height, screen.width), [[[UNLABELLED]], [[0]]], np.uint8), False
    level = pyramid.level(factor, feedback)
    level.start(window, feedback)
    tiles, count = level.tiles_over(window), level.side
    while len(tiles) * count**2 > _MOST_CELLS:
        count //= 2
    if not (sketch := Sketch.of(level, strokes, feedback)):
        for done, tile in enumerate(tiles):
            feedback.progress("Studying the imagery", done / len(tiles))
            level.cells(tile, count)
        return None, False
    chances = viewport.shown(
        *sketch.chances(window, count, feedback), (screen.height, screen.width)
    )
    (surest, best), data = chances.max(0), chances.sum(0)
    doubt = (1 - surest / data) / (1 - 1 / max(min(len(sketch.indices), 3), 2))
    picture = np.stack(
        [
            sketch.indices.astype(np.uint8).take(best.numpy()),
            (255 * doubt.nan_to_num().clamp(0, 1)).byte().numpy() // _DOUBT_STEP * _DOUBT_STEP,
        ]
    )
    picture[:, (data < 0.5).numpy()] = [[UNLABELLED], [0]]
    return picture, window != viewport.window


def prepare_zooms(
    pyramid: Pyramid, strokes: Sequence[Stroke], screen: Screen, feedback: Feedback
) -> None:
    for factor in pyramid.factors_beside(screen):
        level = pyramid.level(factor, feedback)
        level.start(Viewport(screen, level.scene.grid).middle(MOST_PIXELS), feedback)
        find_examples(level, strokes, feedback)
