"""Where a label would help most: a wide patch of doubt, away from what is drawn."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import shapely
from torch.nn import functional

from ..contract.feedback import Feedback
from .pyramid import Pyramid
from .sketch import Sketch
from .strokes import Stroke

_CELLS = 32  # along a tile
_PATCH = 5  # cells; thinner doubt is only a border between two classes
_NEW_TILES, _MOST_TILES = 4, 48
_APART = 0.25  # of a tile


def next_place(
    pyramid: Pyramid,
    strokes: Sequence[Stroke],
    visited: Sequence[tuple[float, float]],
    feedback: Feedback,
) -> list[float]:
    """In the image's CRS. Empty until there are two classes."""
    level, grid = pyramid.level(1, feedback), pyramid.scene(1).grid
    corner = strokes[0].shape.bounds[:2] if strokes else (0, 0)
    level.start(level.tile_at(corner).window, feedback)
    if not (sketch := Sketch.of(level, strokes, feedback)):
        return []
    level.draw(_NEW_TILES)
    tiles, places, doubts = level.random[-_MOST_TILES:], [], []
    centres = (np.indices((_CELLS, _CELLS))[::-1].reshape(2, -1).T + 0.5) * level.side / _CELLS
    for done, tile in enumerate(tiles):
        feedback.progress("Looking for a place to label", done / len(tiles))
        chances = sketch.chances(tile.window, _CELLS, Feedback())[0]
        doubt = (chances.sum(0) - chances.amax(0))[None]
        wide = functional.avg_pool2d(doubt, _PATCH, 1, _PATCH // 2) * (chances.sum(0) > 0.99)
        wide *= doubt >= wide / 2  # so that the middle itself is in doubt
        places.append(centres + tile.window.bounds[:2])
        doubts.append(wide.flatten().numpy())
    best = np.argsort(-np.concatenate(doubts))[: _CELLS**2 * 4]
    candidates, scores = np.vstack(places)[best], np.concatenate(doubts)[best]
    seen = shapely.points(grid.to_pixels(np.reshape(visited, (-1, 2))))
    known = shapely.STRtree([*(each.shape for each in strokes), *seen])
    distances = known.query_nearest(shapely.points(candidates), None, True, all_matches=False)[1]
    chosen = (scores * np.minimum(distances / (_APART * level.side), 1)).argmax()
    return grid.to_world(candidates[[chosen]])[0].tolist()
