"""The teacher's first pass: the features of the labelled pixels, and of others taken at random."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from ..contract.feedback import Feedback
from ..labels.label_map import Spot
from .allowance import Allowance
from .examples import Examples
from .features import Reduction, sampled
from .sight import Sight, View
from .tour import Tour

_POOL = 12_000  # pixels, shared between the tiles
_MOST_OF_A_TILE = 1_000
_DRAWS_A_TILE = 20  # a corridor's raster is nearly all no-data


class Samples(NamedTuple):
    features: Tensor
    prior: Tensor

    @classmethod
    def join(cls, parts: Sequence[Samples]) -> Samples:
        return cls(*map(torch.cat, zip(*parts, strict=True)))

    def reduced(self, reduction: Reduction) -> Samples:
        return Samples(reduction.of_samples(self.features), self.prior)


class Study:
    @torch.no_grad()
    def __init__(
        self,
        sight: Sight,
        tour: Tour,
        examples: Examples,
        allowance: Allowance,
        rng: np.random.Generator,
        feedback: Feedback,
    ) -> None:
        self.sight = sight
        self.pools: dict[Spot, Samples] = {}  # from anywhere on each tile
        self.random: set[Spot] = set()  # the tiles that are a fair sample of the imagery
        numbers, known = [], []
        count = min(_POOL // max(min(allowance.tiles, tour.tiles), 1), _MOST_OF_A_TILE)
        for tile, view in self._visits(sight, tour, allowance):
            feedback.progress("Studying the imagery", 0)
            own = tour.examples_in.get(tile, [])
            anywhere = view.random_pixels(count, tile.window.width, rng)
            self.pools[tile] = _samples(view, tile, anywhere)
            known.append(_samples(view, tile, examples.places[own, 1:] - tile.window.bounds[:2]))
            numbers += own
        self.layout, self.known = view.features, Samples.join(known)
        self.classes = torch.from_numpy(examples.classes[numbers])
        self.folds = torch.from_numpy(examples.folds[numbers])

    def _visits(
        self, sight: Sight, tour: Tour, allowance: Allowance
    ) -> Iterator[tuple[Spot, View]]:
        """A tile of each class, and then three labelled tiles to each random one."""
        labelled = tour.labelled[::-1]
        draws = islice(tour.drawn, _DRAWS_A_TILE * (allowance.tiles + 1))
        while True:
            is_spent = len(self.pools) >= allowance.tiles or time.monotonic() > allowance.deadline
            wants_random = len(self.pools) >= tour.shortest + 4 * len(self.random)
            if is_spent and self.random:
                return
            drawn = next(draws, None) if wants_random or not labelled else None
            if drawn is None and (not labelled or (is_spent and wants_random)):
                self.random = self.random or set(self.pools)
                return
            tile = drawn or labelled.pop()
            if tile not in self.pools and (view := sight.view(tile)):
                yield tile, view
            if drawn in self.pools:
                self.random.add(tile)


def _samples(view: View, tile: Spot, pixels: np.ndarray) -> Samples:
    """At these columns and rows of the tile."""
    points = torch.from_numpy((pixels + 0.5) / tile.window.width)
    maps = [each.values for each in view.features]
    return Samples(sampled(maps, points), sampled([view.prior], points))
