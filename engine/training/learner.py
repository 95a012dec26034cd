"""One step of training."""

from __future__ import annotations

import numpy as np
import torch
from torch import Tensor, nn

from ..contract.feedback import Feedback
from ..network.dcam import DCAM
from ..runtime.devices import is_quick_in_bfloat16, smaller_batch
from ..runtime.transfer import placed
from .augment import augmented, warp_margin
from .course import Course
from .crops import Batch
from .kernels import quickened
from .loss import rim_loss, segmentation_loss
from .optimiser import Optimiser

_FIXED_NORMS_FROM = 0.8  # of the run
_SETTLING_STEPS = 30  # after which the norms of frozen layers are known


class Learner:
    """`network` gives logits when called. DCAM learns from its coarser ones.

    What a step does depends only on the seed and its number, so a resumed run repeats it.
    """

    def __init__(self, network: nn.Module, course: Course, feedback: Feedback) -> None:
        self.network = placed(network, course.device)
        self.optimiser = Optimiser(self.network, course.recipe)
        self._course, self._feedback = course, feedback
        self._batch_size = course.recipe.batch
        self._is_mixed = is_quick_in_bfloat16(course.device)
        self._pupil = quickened(self.network) if course.device == "cpu" else self.network
        self._norms = [each for each in self._pupil.modules() if isinstance(each, nn.BatchNorm2d)]

    def crops_for(self, step: int) -> Batch:
        course = self._course
        roaming = course.rehearsal.roaming if course.rehearsal else 0.0
        count, side = course.recipe.batch, course.recipe.crop
        return course.crops.batch((course.seed, step), count, side, warp_margin(side), roaming)

    def learn(self, batch: Batch, step: int, fraction: float) -> Tensor:
        """Gives the loss and the accuracy, still on the device."""
        course = self._course
        self._set_training_mode(step, fraction)
        random = np.random.default_rng((course.seed, step, 1))
        torch.manual_seed(random.integers(2**32))
        image, labels = augmented(
            batch, course.scaling, course.recipe.crop, random, course.device, course.augmentation
        )
        if course.rehearsal:
            labels = course.rehearsal.complete(image, labels)
        while True:
            try:
                figures = self._backpropagate(image[: self._batch_size], labels[: self._batch_size])
                break
            except torch.OutOfMemoryError as error:
                self._batch_size = smaller_batch(self._batch_size, error)
            self._feedback.warn("Out of memory; the batch is now {size}.", size=self._batch_size)
        self.optimiser.step(fraction)
        return figures

    def _set_training_mode(self, step: int, fraction: float) -> None:
        """Batch norm ends on its stored statistics, so the weights suit those that predict.

        A crop of rare ground, such as black water, shifts its own batch's statistics. A network
        that only ever saw it so can give all that ground a wrong class.
        """
        if not self._pupil.training:
            self._pupil.train()
        for norm in self._norms:
            is_frozen = norm.affine and not norm.weight.requires_grad
            norm.training = fraction < _FIXED_NORMS_FROM and not (
                is_frozen and step >= _SETTLING_STEPS
            )
            # A plain mean at first, or the starting statistics linger through a short run.
            norm.momentum = max(1 / (step + 1), 0 if is_frozen else 0.1)

    def _backpropagate(self, image: Tensor, labels: Tensor) -> Tensor:
        self._pupil.zero_grad()
        kind = "cuda" if image.is_cuda else "cpu"
        with torch.autocast(kind, torch.bfloat16, self._is_mixed):
            if isinstance(self._pupil, DCAM):
                logits, rims = self._pupil.raw_logits(image)
            else:
                logits, rims = self._pupil(image), None
        loss, accuracy = segmentation_loss(logits, labels[:, :1])
        if rims is not None and labels.shape[1] > 1:
            loss = loss + rim_loss(rims, labels[:, 1:])
        loss.backward()  # type: ignore[no-untyped-call]
        return torch.stack([loss.detach(), accuracy])
