"""The teacher's classifier, fitted to the labels so far at one scale."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from ..contract.feedback import Feedback
from ..contract.window import Window
from ..labels.label_map import Spot
from ..teaching.classifier import Classifier
from ..teaching.examples import folds_of
from .level import MARGIN, Level
from .strokes import Stroke

_A_CLASS, _IN_ALL = 600, 5_000  # examples
_TILES_A_SHAPE = 12


class Sketch:
    def __init__(self, level: Level, strokes: Sequence[Stroke]) -> None:
        """Each stroke has its examples in the level."""
        rng, self._level = np.random.default_rng(0), level
        places, features = zip(*(level.examples[each.key] for each in strokes), strict=True)
        counts = list(map(len, places))
        self.indices, classes = np.unique(
            np.repeat([each.index for each in strokes], counts), return_inverse=True
        )
        # The first points of every shape come before the further points of any.
        order = np.argsort(np.concatenate(list(map(np.arange, counts))), kind="stable")
        most = min(_A_CLASS, _IN_ALL // len(self.indices))
        kept = np.concatenate([order[classes[order] == n][:most] for n in range(len(self.indices))])
        shapes = np.repeat(np.arange(len(strokes)), counts)[kept]
        folds = folds_of(np.vstack(places)[kept], classes[kept], shapes, rng)
        known = torch.cat(features)[kept]
        self._classifier = Classifier(
            known, self._prior(known), torch.from_numpy(classes[kept]), torch.from_numpy(folds)
        )
        self._classifier.weigh_classes(level.pool, self._prior(level.pool))

    @classmethod
    def of(cls, level: Level, strokes: Sequence[Stroke], feedback: Feedback) -> Sketch | None:
        """None until two classes lie on the image's data."""
        find_examples(level, strokes, feedback)
        strokes = [each for each in strokes if len(level.examples[each.key][0])]
        return cls(level, strokes) if len({each.index for each in strokes}) > 1 else None

    def chances(self, window: Window, count: int, feedback: Feedback) -> tuple[Tensor, Window]:
        """Of `indices`, over the tiles that `window` touches, with `count` cells along each.

        Tiles fade into each other. A cell's chances add up to its share of data.
        """
        level, tiles, margin = self._level, self._level.tiles_over(window), count // MARGIN
        whole = Window.between(*tiles[0].window.bounds[:2], *tiles[-1].window.bounds[2:])
        grid = Window(0, 0, whole.width * count // level.side, whole.height * count // level.side)
        padded = grid.grown(margin)
        sums, data = (
            torch.zeros(len(self.indices), padded.height, padded.width),
            torch.zeros(grid.height, grid.width),
        )
        ramp = ((torch.arange(count + 2 * margin) + 0.5) / (2 * margin)).clamp(max=1)
        ramp = torch.minimum(ramp, ramp.flip(0))
        for done, (tile, cells) in enumerate(zip(tiles, grid.blocks(count, count), strict=True)):
            feedback.progress("Mapping from the labels so far", done / len(tiles))
            features, data[cells.within(grid)] = level.cells(tile, count)
            if len(features):
                own = self._classifier.probabilities(features.float(), self._prior(features))
                sums[:, *cells.grown(margin).within(padded)] += (
                    own.T.view(-1, len(ramp), len(ramp)) * ramp * ramp[:, None]
                )
        sums = sums[:, *grid.within(padded)]
        return sums * (data / sums.sum(0).clamp(min=1e-9)), whole

    def _prior(self, features: Tensor) -> Tensor:
        return torch.full((len(features), len(self.indices)), 1 / len(self.indices))


def find_examples(level: Level, strokes: Sequence[Stroke], feedback: Feedback) -> None:
    """Of the shapes that are new to the level. Each tile is looked at once."""
    whole, native = level.scene.window, level.scene.native.window
    size = np.array([whole.width, whole.height])
    new = {each.key: each for each in strokes if each.key not in level.examples}
    by_tile: dict[Spot, list[tuple[bytes, np.ndarray]]] = defaultdict(list)
    for key, stroke in new.items():
        points = (stroke.points() * size / (native.width, native.height)).clip(0, size - 0.01)
        tiles = list(map(level.tile_at, points))
        for tile in list(dict.fromkeys(tiles))[:_TILES_A_SHAPE]:
            by_tile[tile].append((key, points[[each == tile for each in tiles]]))
    found: dict[bytes, list[tuple[np.ndarray, Tensor]]] = defaultdict(list)
    for done, (tile, parts) in enumerate(by_tile.items()):
        feedback.progress("Reading labels", done / len(by_tile))
        points = np.vstack([own for _, own in parts])
        has_data, features = level.features_at(tile, points)
        owners = np.repeat(np.arange(len(parts)), [len(own) for _, own in parts])[has_data]
        for number, (key, _) in enumerate(parts):
            found[key].append((points[has_data][owners == number], features[owners == number]))
    examples = {each.key: level.examples[each.key] for each in strokes if each.key not in new}
    for key, pieces in found.items():
        places, features = np.vstack([p for p, _ in pieces]), torch.cat([f for _, f in pieces])
        mixed = np.random.default_rng(0).permutation(len(places))
        examples[key] = places[mixed], features[mixed]
    level.examples = examples
