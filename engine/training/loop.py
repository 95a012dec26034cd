"""The training loop. It takes arrays, and needs neither GDAL nor QGIS."""

from __future__ import annotations

import itertools
import math
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from ..ahead import map_ahead
from ..devices import core_count, smaller_batch
from ..errors import DcamError
from ..feedback import Countdown, Feedback
from ..imagery.scaling import Scaling
from ..model.file import Weights
from ..network.dcam import get_weights, set_weights
from ..products.metrics import Scores, confusion
from .augment import augmented, plain, warp_margin
from .checkpoint import Point, Progress, read_checkpoint, write_checkpoint
from .crops import Batch, Crops
from .loss import segmentation_loss
from .optimiser import Optimiser
from .recipe import Recipe
from .rehearsal import Rehearsal

_FIRST_SCORE_STEP = 50
_CHECKPOINT_SECONDS = 60
_CURVE_POINTS = 60
_BLOCK_NOISE = 0.07  # of the mIoU of one held-out block
_FIXED_NORMS_FROM = 0.8  # of the run


@dataclass(frozen=True)
class Length:
    """Training ends at whichever comes first."""

    steps: float = math.inf
    seconds: float = math.inf

    @property
    def scorings(self) -> int:
        return int(np.clip(self.steps / 300 if self.steps < math.inf else self.seconds / 60, 2, 20))


@dataclass(frozen=True)
class Course:
    """What a network is to learn from, and how."""

    crops: Crops
    holdout: Sequence[Batch]
    classes: int
    scaling: Scaling
    recipe: Recipe
    seed: int = 0
    device: str = "cpu"
    rehearsal: Rehearsal | None = None


class Trainer:
    """`network` gives logits when called, and may offer coarser ones as its method `coarse`."""

    def __init__(self, network: nn.Module, course: Course, feedback: Feedback) -> None:
        self.network = network.to(course.device, memory_format=torch.channels_last)  # type: ignore[call-overload]
        self.progress = Progress()
        self.best: Weights = {}
        self.best_scores: Scores | None = None
        self.seconds_waiting = 0.0  # for crops
        self._course, self._feedback = course, feedback
        self._optimiser = Optimiser(self.network, course.recipe)
        self._norms = [layer for layer in network.modules() if isinstance(layer, nn.BatchNorm2d)]
        self._batch_size = course.recipe.batch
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
        # On the CPU, a loading thread would only stall the ones that compute.
        threads = 0 if self._course.device == "cpu" else min(core_count(), 8)
        batches = map_ahead(self._load, itertools.count(progress.step), threads, threads + 1)
        with closing(batches):
            while progress.fraction < 1:
                asked, before = time.monotonic(), progress.fraction
                batch = next(batches)
                self.seconds_waiting += time.monotonic() - asked
                self._learn(batch)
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
        self.best_scores = self.best_scores or self.evaluate()[0]

    @torch.no_grad()
    def logits(self, batch: Batch) -> Tensor:
        logits: Tensor = self.network.eval()(
            plain(batch, self._course.scaling, self._course.device)
        )
        return logits

    def evaluate(self) -> tuple[Scores, float]:
        """The hold-out's scores and cross-entropy."""
        classes = self._course.classes
        matrix, loss = np.zeros((classes, classes), int), 0.0
        for batch in self._course.holdout:
            labelled = batch.labels < classes
            logits = self.logits(batch).movedim(1, -1)[torch.from_numpy(labelled)]
            truth = torch.from_numpy(batch.labels[labelled]).to(logits.device).long()
            # A base model has no logit for a class that is new, and never maps it.
            logits = nn.functional.pad(logits, (0, classes - logits.shape[1]), value=-1e4)
            loss += nn.functional.cross_entropy(logits.T[None], truth[None], reduction="sum").item()
            matrix += confusion(batch.labels[labelled], logits.argmax(1).cpu().numpy(), classes)
        return Scores(matrix, reference_only=True), loss / (int(matrix.sum()) or math.nan)

    def _passed(self, before: float, marks: int) -> bool:
        return int(self.progress.fraction * marks) > int(before * marks)

    def _load(self, step: int) -> Batch:
        course = self._course
        roaming = course.rehearsal.roaming if course.rehearsal else 0.0
        count, side = course.recipe.batch, course.recipe.crop
        return course.crops.batch((course.seed, step), count, side, warp_margin(side), roaming)

    def _learn(self, batch: Batch) -> None:
        course = self._course
        self._set_training_mode()
        random = np.random.default_rng((course.seed, self.progress.step, 1))
        torch.manual_seed(random.integers(2**32))  # so that a resumed run skips the same blocks
        image, labels = augmented(batch, course.scaling, course.recipe.crop, random, course.device)
        if course.rehearsal:
            labels = course.rehearsal.complete(image, labels)
        while not self._backpropagate(image[: self._batch_size], labels[: self._batch_size]):
            self._feedback.warn("Out of memory; the batch is now {size}.", size=self._batch_size)
        self._optimiser.step(self.progress.fraction)
        self.progress.step += 1

    def _set_training_mode(self) -> None:
        """Batch norm ends on its stored statistics, so the weights suit those that predict.

        A crop of rare ground, such as black water, shifts its own batch's statistics. A network
        that only ever saw it so can give all that ground a wrong class.
        """
        if not self.network.training:
            self.network.train()
        for norm in self._norms:
            norm.training = self.progress.fraction < _FIXED_NORMS_FROM
            # A plain mean at first, or the starting statistics linger through a short run.
            norm.momentum = max(1 / (self.progress.step + 1), 0.1)

    def _backpropagate(self, image: Tensor, labels: Tensor) -> bool:
        self.network.zero_grad()
        mixed = self._course.device == "cuda" and torch.cuda.is_bf16_supported(False)
        try:
            with torch.autocast("cuda" if mixed else "cpu", torch.bfloat16, enabled=mixed):
                logits = getattr(self.network, "coarse", self.network)(image)
            loss, accuracy = segmentation_loss(logits, labels)
            loss.backward()  # type: ignore[no-untyped-call]
        except torch.OutOfMemoryError as error:
            self._batch_size = smaller_batch(len(image), error)
            return False
        self._recent.append(torch.stack([loss.detach(), accuracy]))
        return True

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
        scores, loss = self.evaluate()
        # Within the noise, later weights are the better bet. The first score is only a safety net.
        noise = _BLOCK_NOISE / math.sqrt(len(self._course.holdout) or 1)
        rivals = [point.miou for point in progress.holdout if point.step != _FIRST_SCORE_STEP]
        is_best = not any(miou > scores.miou + noise for miou in rivals)
        if self._course.holdout:
            progress.holdout += (Point(progress.step, loss, scores.pa, scores.miou),)
            self._feedback.info(
                "Step {step}: hold-out mIoU {miou}", step=progress.step, miou=f"{scores.miou:.3f}"
            )
        if is_best:
            self.best, self.best_scores = get_weights(self.network), scores
            progress.best_step = progress.step
        self._scoring_seconds = time.monotonic() - start
        return is_best

    def _save(self, path: Path) -> None:
        state = {
            name: value.cpu().numpy().copy() for name, value in self._optimiser.state().items()
        }
        parts = {"network": get_weights(self.network), "optimiser": state, "best": self.best}
        write_checkpoint(path, self.progress, parts)

    def _resume(self, path: Path) -> None:
        if checkpoint := read_checkpoint(path):
            self.progress, parts = checkpoint
            set_weights(self.network, parts["network"])
            self._optimiser.restore(
                {name: torch.tensor(a) for name, a in parts["optimiser"].items()}
            )
            self.best = parts.get("best", {})
            self._feedback.info("Resuming from step {step}.", step=self.progress.step)
