"""The tiles of the imagery that the teacher visits, in an order that may stop anywhere."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest

import numpy as np

from ..contract.window import Window
from ..labels.label_map import Spot
from .examples import Examples

_MOST_DRAWS = 10_000


class Tour:
    def __init__(
        self, wholes: Sequence[Window], examples: Examples, side: int, rng: np.random.Generator
    ) -> None:
        self.examples_in: dict[Spot, list[int]] = defaultdict(list)
        by_class: dict[int, dict[Spot, None]] = defaultdict(dict)
        for number in rng.permutation(len(examples.places)).tolist():
            scene, column, row = examples.places[number].tolist()
            tile = _tile(scene, column // side, row // side, side)
            self.examples_in[tile].append(number)
            by_class[examples.classes[number]][tile] = None
        in_turn = chain.from_iterable(zip_longest(*by_class.values()))
        self.labelled: list[Spot] = list(dict.fromkeys(filter(None, in_turn)))
        self.shortest = len({next(iter(tiles)) for tiles in by_class.values()})  # with each class
        self.tiles = int(_shapes(wholes, side).prod(axis=1).sum())
        self.drawn = random_tiles(wholes, side, rng)


def random_tiles(wholes: Sequence[Window], side: int, rng: np.random.Generator) -> Iterator[Spot]:
    """Each at most once."""
    shapes = _shapes(wholes, side)
    starts = np.r_[0, np.cumsum(shapes.prod(axis=1))]
    for number in rng.choice(starts[-1], min(starts[-1], _MOST_DRAWS), replace=False):
        scene = int(np.searchsorted(starts, number, "right")) - 1
        row, column = divmod(int(number - starts[scene]), int(shapes[scene, 1]))
        yield _tile(scene, column, row, side)


def _shapes(wholes: Sequence[Window], side: int) -> np.ndarray:
    return -(-np.array([(each.height, each.width) for each in wholes]) // side)


def _tile(scene: int, column: int, row: int, side: int) -> Spot:
    return Spot(scene, Window(column * side, row * side, side, side))
