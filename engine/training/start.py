"""The network that a run starts from: a pretrained encoder, or a base model."""

from __future__ import annotations

from dataclasses import replace

import torch

from ..arrays.metrics import Scores
from ..contract.errors import DcamError
from ..contract.feedback import Feedback
from ..contract.jobs import Training
from ..model.card import ModelCard
from ..model.weights import load_network
from ..network.dcam import DCAM
from ..network.pretrained import encoder_weights
from .course import Course
from .examination import examine
from .loop import Trainer
from .rehearsal import Rehearsal

# Kept back from MINUTES: for starting QGIS, and for writing the model and the report.

_FINE_TUNING_RATE = 0.4


def new_network(card: ModelCard, options: Training, feedback: Feedback) -> DCAM:
    encoder = card.design.size.encoder
    weights = encoder_weights(encoder, options.encoder_weights, feedback)
    try:
        return DCAM(card.design, weights)
    except Exception as error:  # timm and safetensors raise several kinds
        raise DcamError(
            "{path} does not hold the weights of {encoder}: {cause}",
            path=weights,
            encoder=encoder,
            cause=str(error)[:200],
        ) from error


def continuing(
    card: ModelCard, base: ModelCard, path: str, course: Course, feedback: Feedback
) -> tuple[Trainer, Scores]:
    """A trainer that starts from the base model, and that model's scores on the hold-out."""
    old, network, known = load_network(path, base), DCAM(card.design), len(base.classes)
    weights = old.state_dict()
    for name in ("head.weight", "head.bias"):
        weights[name] = torch.cat([weights[name], network.state_dict()[name][known:]])
    network.load_state_dict(weights)
    before, _ = examine(old.to(course.device, memory_format=torch.channels_last), course)  # type: ignore[call-overload]
    if course.holdout:
        feedback.info("The base model's hold-out mIoU is {miou}.", miou=f"{before.miou:.3f}")
    absent = sorted(set(range(known)) - set(course.crops.classes))
    course = replace(
        course,
        recipe=replace(course.recipe, rate=course.recipe.rate * _FINE_TUNING_RATE),
        rehearsal=Rehearsal(old, absent, course.device) if absent else None,
    )
    return Trainer(network, course, feedback), before
