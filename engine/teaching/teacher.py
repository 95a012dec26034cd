"""The teacher: it learns from the labels on the tiles that it studied, and labels the rest of each."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ..contract.classes import UNLABELLED
from ..contract.feedback import Feedback
from ..labels.label_map import BLOCK, Spot
from .classifier import Classifier
from .features import Reduction
from .sight import View
from .study import Samples, Study

_CLEARLY_BETTER = 1.4  # times less cross-entropy; with few shapes, less is chance
_SMALL_LOSS = 0.02
_SUREST = 0.7  # of each class, which the network learns from
_SURE_ENOUGH = 0.7  # or a rare class would spread over a common one's unlabelled three tenths


@dataclass(frozen=True)
class Lesson:
    """Class indices for a tile's part on its scene."""

    tile: Spot
    sure: np.ndarray  # UNLABELLED where the teacher is in doubt
    drawn: np.ndarray | None  # by lot from its probabilities, if the tile was taken at random


class Teacher:
    @torch.no_grad()
    def __init__(
        self, study: Study, is_coarse: bool, rng: np.random.Generator, feedback: Feedback
    ) -> None:
        """Coarse imagery goes by single pixels and fine imagery by context, unless the labels object."""
        self._study, self._rng, self._feedback = study, rng, feedback
        pool = Samples.join(list(study.pools.values()))

        def fitted(by_pixel: bool) -> tuple[float, bool, Reduction, Classifier]:
            reduction = Reduction(pool.features, study.layout, by_pixel)
            classifier = Classifier(*study.known.reduced(reduction), study.classes, study.folds)
            handicap = 1 if by_pixel == is_coarse else _CLEARLY_BETTER
            return (classifier.loss + _SMALL_LOSS) * handicap, by_pixel, reduction, classifier

        best = min(map(fitted, (False, True)), key=lambda each: each[0])
        _, self.goes_by_pixel, self._reduction, self._classifier = best
        self.scores = self._classifier.scores
        fair = Samples.join([each for tile, each in study.pools.items() if tile in study.random])
        self._classifier.weigh_classes(*fair.reduced(self._reduction))
        self._floors = _floors(self._classifier.probabilities(*pool.reduced(self._reduction)))

    @torch.no_grad()
    def lessons(self, is_detailed: bool) -> Iterator[Lesson]:
        side = BLOCK if is_detailed else BLOCK // 2
        for tile in self._study.pools:
            self._feedback.progress("Labelling the undrawn ground", 0)
            if view := self._study.sight.view(tile):
                prior = functional.adaptive_avg_pool2d(view.prior, side).flatten(2)[0].T
                reduced = self._reduction.of_tile(view.features, side)
                chances = self._classifier.probabilities(reduced, prior).cpu()
                confidence, best = chances.max(1)
                sure = best.masked_fill(confidence < self._floors[best], UNLABELLED)
                lots = torch.from_numpy(self._rng.random((len(chances), 1), np.float32))
                drawn = (chances[:, :-1].cumsum(1) < lots).sum(1)
                sure, drawn = (each.view(side, side) for each in (sure, drawn))
                answers = _on_scene(drawn, tile, view) if tile in self._study.random else None
                yield Lesson(tile, _on_scene(sure, tile, view), answers)


def _floors(probabilities: Tensor) -> Tensor:
    """The confidence that the surest pixels of each class reach."""
    confidence, best = probabilities.max(1)
    own = (confidence[best == index] for index in range(probabilities.shape[1]))
    floors = [each.quantile(1 - _SUREST) if len(each) else 0.0 for each in own]
    return torch.tensor(floors).clamp(max=_SURE_ENOUGH)


def _on_scene(indices: Tensor, tile: Spot, view: View) -> np.ndarray:
    times, (height, width) = tile.window.width // len(indices), view.valid.shape
    enlarged = indices.numpy().astype(np.uint8).repeat(times, 0).repeat(times, 1)
    return np.where(view.valid, enlarged[:height, :width], np.uint8(UNLABELLED))
