"""The training loop. It takes arrays, and needs neither GDAL nor QGIS."""

from __future__ import annotations

import itertools
import math
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from ..arrays.metrics import Scores
from ..contract.errors import DcamError
from ..contract.feedback import Countdown, Feedback
from ..model.file import Weights
from ..model.weights import get_weights, set_weights
from ..runtime.ahead import map_ahead
from ..runtime.cores import core_count
from .checkpoint import Point, Progress, read_checkpoint, write_checkpoint
from .course import Course
from .examination import examine
from .learner import Learner

_FIRST_SCORE_STEP = 50
_CHECKPOINT_SECONDS = 60
_CURVE_POINTS = 60
_MOST_LOADERS = 8
_BLOCK_NOISE = 0.07  # of the mIoU of one held-out block


@dataclass(frozen=True)
class Length:
    """Training ends at whichever comes first."""

    steps: float = math.inf
    seconds: float = math.inf

    @property
    def scorings(self) -> int:
        return int(np.clip(self.steps / 300 if self.steps < math.inf else self.seconds / 60, 2, 20))


class Trainer:
    """Runs the steps for as long as it is told, and keeps the curves and the best weights."""

    def __init__(self, network: nn.Module, course: Course, feedback: Feedback) -> None:
        self._learner = Learner(network, course, feedback)
        self.network, self.course = self._learner.network, course
        self.progress = Progress()
        self.best: Weights = {}
        self.best_scores: Scores | None = None
        self.seconds_waiting = 0.0  # for crops
        self._feedback = feedback
        self._recent: list[Tensor] = []
        self._scoring_seconds = 0.0

    def fit(
        self,
        length: Length,
        checkpoint: Path | None = None,
        keep_best: Callable[[], None] = lambda: None,
    ) -> None:
        """Train, and leave the best weights in the network."""
        if checkpoint:
            self._resume(checkpoint)
        progress, start = self.progress, time.monotonic()
        began_at, countdown = progress.fraction, Countdown(progress.fraction)
        saved = told = start
        # On the CPU, a loading thread that has no core of its own stalls the ones that compute.
        has_spare_core = int(core_count() > torch.get_num_threads())
        threads = (
            has_spare_core if self.course.device == "cpu" else min(core_count(), _MOST_LOADERS)
        )
        batches = map_ahead(
            self._learner.crops_for, itertools.count(progress.step), threads, threads + 1
        )
        with closing(batches):
            while progress.fraction < 1:
                asked, before = time.monotonic(), progress.fraction
                batch = next(batches)
                self.seconds_waiting += time.monotonic() - asked
                self._recent.append(self._learner.learn(batch, progress.step, progress.fraction))
                progress.step += 1
                now = time.monotonic()
                seconds = max(length.seconds - self._scoring_seconds - (now - asked), 1e-3)
                by_time = began_at + (now - start) / seconds
                progress.fraction = min(max(progress.step / length.steps, by_time), 1.0)
                must_score = self._passed(before, length.scorings)
                must_score |= progress.step == _FIRST_SCORE_STEP
                if must_score or self._passed(before, _CURVE_POINTS) or len(self._recent) >= 100:
                    self._record_loss()
                if must_score and self._score():
                    keep_best()
                must_save = must_score or now - saved > _CHECKPOINT_SECONDS
                if checkpoint and must_save and progress.fraction < 1:
                    self._save(checkpoint)
                    saved = now
                if now - told > 1:
                    told = now
                    self._feedback.progress(
                        "Training: step {step}, {left} left",
                        progress.fraction,
                        step=progress.step,
                        left=countdown.left(progress.fraction),
                    )
        set_weights(self.network, self.best)
        self.best_scores = (
            self.best_scores or examine(self.network, self.course.holdout, self.course)[0]
        )

    def _passed(self, before: float, marks: int) -> bool:
        return int(self.progress.fraction * marks) > int(before * marks)

    def _record_loss(self) -> None:
        loss, accuracy = torch.stack(self._recent).mean(0).tolist()
        self._recent.clear()
        if not math.isfinite(loss):
            raise DcamError(
                "The loss stopped being a number at step {step}. Look for extreme pixel values "
                "that should be no-data, or try another SEED.",
                step=self.progress.step,
            )
        self.progress.training += (Point(self.progress.step, loss, accuracy),)

    def _score(self) -> bool:
        """Score the hold-out, and say whether these weights are now the best."""
        start, progress = time.monotonic(), self.progress
        scores, loss = examine(self.network, self.course.holdout, self.course)
        # Within the noise, later weights are the better bet. The first score is only a safety net.
        noise = _BLOCK_NOISE / math.sqrt(len(self.course.holdout) or 1)
        rivals = [point.miou for point in progress.holdout if point.step != _FIRST_SCORE_STEP]
        is_best = not any(miou > scores.miou + noise for miou in rivals)
        if self.course.holdout:
            progress.holdout += (Point(progress.step, loss, scores.pa, scores.miou),)
            self._feedback.info(
                "Step {step}: the model scores {miou} of 1 (mIoU) on labels that it does not learn from",
                step=progress.step,
                miou=f"{scores.miou:.3f}",
            )
        if is_best:
            self.best, self.best_scores = get_weights(self.network), scores
            progress.best_step = progress.step
        self._scoring_seconds = time.monotonic() - start
        return is_best

    def _save(self, path: Path) -> None:
        state = {
            name: value.cpu().numpy().copy()
            for name, value in self._learner.optimiser.state().items()
        }
        parts = {"network": get_weights(self.network), "optimiser": state, "best": self.best}
        write_checkpoint(path, self.progress, parts)

    def _resume(self, path: Path) -> None:
        if checkpoint := read_checkpoint(path):
            self.progress, parts = checkpoint
            set_weights(self.network, parts["network"])
            self._learner.optimiser.restore(
                {name: torch.tensor(a) for name, a in parts["optimiser"].items()}
            )
            self.best = parts.get("best", {})
            self._feedback.info("Resuming from step {step}.", step=self.progress.step)
