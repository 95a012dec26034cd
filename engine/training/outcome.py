"""A trained network made ready for use: calibrated, scored and described."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

from ..arrays.metrics import Scores
from ..contract.feedback import Feedback
from ..model.card import ModelCard
from ..model.file import Weights
from .calibration import calibrate, ranges_of
from .loop import Trainer
from .preparation import Preparation


@dataclass(frozen=True)
class Outcome:
    card: ModelCard
    ranges: Weights
    scores: Scores | None  # on the labels
    before: Scores | None  # the base model's
    expected: float | None  # the share of a map that should be right, if a teacher could tell


def finish(ready: Preparation, trainer: Trainer, feedback: Feedback) -> Outcome:
    network, course, lessons = ready.network, ready.course, ready.lessons
    answers = lessons.answers if lessons else course.holdout
    right = calibrate(network, course, answers, trainer.progress.step)
    scores = trainer.best_scores if course.holdout else None
    if lessons and not scores:
        scores = lessons.scores(network, course)
    if expected := right if lessons and math.isfinite(right) else None:
        feedback.info(
            "Expect about {share} of a map of this imagery to be right.", share=f"{expected:.0%}"
        )
    ranges = ranges_of(network, course, trainer.progress.step)
    return Outcome(_scored(ready.card, trainer, scores), ranges, scores, ready.before, expected)


def unfinished(card: ModelCard, trainer: Trainer) -> tuple[ModelCard, Weights]:
    """The best weights so far. They have no gauge, which is fitted last."""
    weights = {name: each for name, each in trainer.best.items() if not name.startswith("gauge.")}
    card = replace(card, parts=replace(card.parts, gauge=False))
    return _scored(card, trainer, trainer.best_scores), weights


def _scored(card: ModelCard, trainer: Trainer, scores: Scores | None) -> ModelCard:
    figures = tuple(scores.headline().items()) if scores else ()
    return replace(card, scores=figures, steps=trainer.progress.best_step)
