"""Random crops, read straight from the scenes: balanced between classes and centred on labels."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from ..arrays.patch import Patch
from ..contract.classes import HIDDEN, UNLABELLED
from ..contract.window import Window
from ..labels.label_map import LabelMap, Spot

_MOST_IMBALANCE = 4.0  # how much more often one class may be drawn than another


class Scene(Protocol):
    @property
    def window(self) -> Window: ...

    def read(self, window: Window) -> Patch: ...


@dataclass(frozen=True)
class Batch:
    pixels: np.ndarray  # crops, bands, rows, columns
    valid: np.ndarray  # crops, rows, columns
    labels: np.ndarray  # class indices
    rims: np.ndarray | None = None  # RIM or CORE, on the objects that were outlined

    @property
    def arrays(self) -> list[np.ndarray]:
        return [each for each in vars(self).values() if each is not None]

    @classmethod
    def join(cls, batches: Sequence[Batch]) -> Batch:
        return cls(*map(np.concatenate, zip(*(each.arrays for each in batches), strict=True)))


class Crops:
    def __init__(
        self,
        scenes: Sequence[Scene],
        labels: LabelMap,
        lookup: np.ndarray,
        sources: Sequence[int],
        rims: LabelMap | None = None,
    ) -> None:
        """`lookup` and `sources` give the class index and the label source of each tag."""
        self._scenes, self._labels, self._lookup = scenes, labels, lookup
        self._sources, self._rims = np.array(sources), rims
        groups: dict[tuple[int, int], dict[Spot, int]] = defaultdict(lambda: defaultdict(int))
        for block, counts in labels.counts.items():
            for tag, count in counts.items():
                if lookup[tag] < HIDDEN:
                    groups[int(lookup[tag]), sources[tag]][block] += count
        self._groups = sorted(groups)
        self._blocks = [list(groups[group]) for group in self._groups]
        counts_by_group = [np.array(list(groups[group].values())) for group in self._groups]
        self._cumulative = [np.cumsum(counts**0.75) for counts in counts_by_group]
        self.classes = sorted({index for index, _ in self._groups})
        self._chances = _balance(self._groups, [counts.sum() for counts in counts_by_group])

    def batch(
        self, seed: Sequence[int], count: int, side: int, margin: int = 0, roaming: float = 0.0
    ) -> Batch:
        """Turned and mirrored crops, with a `margin` around `side`. A `roaming` share lie anywhere."""
        rng = np.random.default_rng(seed)
        crops = []
        for group in rng.choice(len(self._groups), count, p=self._chances):
            scene, column, row = self._labelled_pixel(group, rng)
            if rng.random() < roaming:
                column, row = rng.integers(self._scenes[scene].window.bounds[2:]).tolist()
            left, top = rng.integers(side // 8, side - side // 8, 2).tolist()
            window = self._fitted(scene, column - left, row - top, side).window
            crop = self.read(Spot(scene, window.grown(margin)))
            crops.append(_turned(crop, int(rng.integers(8))))
        return Batch.join(crops)

    def examples(self, index: int, count: int, side: int) -> list[Batch]:
        """Crops centred on pixels of one class."""
        rng = np.random.default_rng(0)
        groups = [number for number, group in enumerate(self._groups) if group[0] == index]
        centres = [self._labelled_pixel(g, rng) for g in (groups * count)[:count]]
        return [
            self.read(self._fitted(s, x - side // 2, y - side // 2, side)) for s, x, y in centres
        ]

    def read(self, spot: Spot) -> Batch:
        patch = self._scenes[spot.scene].read(spot.window)
        labels = self._lookup.take(self._labels.read(spot))
        hidden = labels == HIDDEN
        labels[hidden] = UNLABELLED
        valid = patch.valid & ~hidden[patch.window.within(spot.window)]
        patch = Patch(patch.window, patch.pixels, valid).over(spot.window)
        rims = self._rims.read(spot).astype(np.uint8)[None] if self._rims else None
        return Batch(patch.pixels[None], patch.valid[None], labels[None], rims)

    def _labelled_pixel(self, group: int, rng: np.random.Generator) -> tuple[int, int, int]:
        cumulative, (index, source) = self._cumulative[group], self._groups[group]
        block = self._blocks[group][np.searchsorted(cumulative, rng.random() * cumulative[-1])]
        in_group = (self._lookup == index) & (self._sources == source)
        pixel = rng.choice(np.flatnonzero(in_group.take(self._labels.read(block))))
        row, column = divmod(int(pixel), block.window.width)
        return block.scene, block.window.left + column, block.window.top + row

    def _fitted(self, scene: int, left: int, top: int, side: int) -> Spot:
        """The crop, moved onto the scene as far as it fits."""
        whole = self._scenes[scene].window
        left, top = max(min(left, whole.width - side), 0), max(min(top, whole.height - side), 0)
        return Spot(scene, Window(left, top, side, side))


def _balance(groups: list[tuple[int, int]], pixels: list[int]) -> np.ndarray:
    """Classes by the root of their area, within limits; a class's sources equally."""
    indices = np.array([index for index, _ in groups])
    weights = np.sqrt(np.bincount(indices, pixels))
    weights = np.maximum(weights, weights.max() / _MOST_IMBALANCE)
    chances = weights[indices] / np.bincount(indices)[indices]
    return chances / chances.sum()


def _turned(crop: Batch, symmetry: int) -> Batch:
    def turn(array: np.ndarray) -> np.ndarray:
        return np.rot90(array[..., ::-1] if symmetry >= 4 else array, symmetry, (-2, -1))

    return Batch(*map(turn, crop.arrays))
