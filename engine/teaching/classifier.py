"""Kernel ridge regression on a few labelled pixels, with probabilities that can be believed."""

from __future__ import annotations

import torch
from torch import Tensor
from torch.nn import functional

from ..arrays.metrics import Scores, confusion

_CENTRES = 500  # of Nyström's approximation
_NARROWNESS = 0.5
_RIDGE = 2e-3
_TEMPERATURES = torch.logspace(-1.5, 0, 30)
_SHIFT_ROUNDS, _SHIFT_STRENGTH = 2, 0.8  # run to its end, the estimate wipes out rare classes
_TRUSTED_TEMPERATURE = 0.32


class Classifier:
    """Classes weigh equally. It learns what `prior`, a base model's probabilities, gets wrong.

    Each fold is also predicted from the others, which gives the scores and the temperature.
    """

    def __init__(self, features: Tensor, prior: Tensor, classes: Tensor, folds: Tensor) -> None:
        count = prior.shape[1]
        weights = 1 / (classes.bincount()[classes] * classes.bincount().count_nonzero())
        random = torch.Generator().manual_seed(0)
        self._centres = features[weights.multinomial(min(_CENTRES, len(weights)), generator=random)]
        likeness = self._likeness(features).double()
        weighted = likeness * weights[:, None]
        wanted = (functional.one_hot(classes, count) - prior).double()
        penalty = self._likeness(self._centres).double() + 1e-3 * torch.eye(len(self._centres))
        gram, moments = weighted.T @ likeness + _RIDGE * penalty, weighted.T @ wanted
        self._coefficients = torch.linalg.solve(gram, moments).float()
        unseen = prior.clone()
        for fold in set(folds.tolist()):
            own = folds == fold
            others = torch.linalg.solve(
                gram - weighted[own].T @ likeness[own], moments - weighted[own].T @ wanted[own]
            )
            unseen[own] += (likeness[own] @ others).float()
        losses = [
            functional.cross_entropy(unseen / each, classes, reduction="none") @ weights
            for each in _TEMPERATURES
        ]
        self.loss, self._temperature = min(
            zip(map(float, losses), _TEMPERATURES.tolist(), strict=True)
        )
        matrix = confusion(classes.numpy(), unseen.argmax(1).numpy(), count)
        self.scores = Scores(matrix, reference_only=True)
        self._shift = torch.zeros(count)

    def weigh_classes(self, features: Tensor, prior: Tensor) -> None:
        """Analysts draw as much of a rare class as of a common one, so estimate the true shares.

        By expectation-maximisation (Saerens et al., 2002), on pixels taken at random. Labels that
        correct a preview predict each other badly, and their flat probabilities would let the
        commonest class take all. So the estimate counts for less, the higher the temperature.
        """
        trust = min(_TRUSTED_TEMPERATURE / self._temperature, 1) ** 2
        for _ in range(_SHIFT_ROUNDS):
            shares = (self._logits(features, prior) / trust).softmax(1).mean(0)
            self._shift = trust * _SHIFT_STRENGTH * shares.clamp(min=1e-4).log()

    def probabilities(self, features: Tensor, prior: Tensor) -> Tensor:
        return self._logits(features, prior).softmax(1)

    def _logits(self, features: Tensor, prior: Tensor) -> Tensor:
        scores = self._likeness(features) @ self._coefficients.to(features) + prior
        return scores / self._temperature + self._shift.to(features)

    def _likeness(self, features: Tensor) -> Tensor:
        centres = self._centres.to(features)
        exponent = torch.addmm(
            centres.square().sum(1), features, centres.T, beta=-_NARROWNESS, alpha=2 * _NARROWNESS
        )
        return exponent.sub_(_NARROWNESS * features.square().sum(1, keepdim=True)).exp_().add_(0.3)
