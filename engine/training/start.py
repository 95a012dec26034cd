"""The network that a run starts from: a pretrained encoder, or a base model."""

from __future__ import annotations

from dataclasses import replace

import torch

from ..contract.feedback import Feedback
from ..contract.jobs import Training
from ..model.card import ModelCard
from ..network.dcam import DCAM
from ..network.design import Design
from ..network.pretrained import encoder_weights, weights_of
from .course import Course
from .examination import logits_of
from .material import Material
from .rehearsal import Rehearsal

_FINE_TUNING_RATE = 0.4
_CROPS, _SIDE, _MOST_UNFAMILIAR = 24, 128, 0.25


def new_network(design: Design, options: Training, feedback: Feedback) -> DCAM:
    weights = encoder_weights(design.size.encoder, options.encoder_weights, feedback)
    with weights_of(design.size.encoder, weights):
        return DCAM(design, weights)


def grown(old: DCAM, design: Design) -> DCAM:
    """A copy of the network with any further classes and parts, and with its gauge unset."""
    network = DCAM(design)
    weights = network.state_dict()
    for name, values in old.state_dict().items():
        if name in weights and not name.startswith("gauge."):
            is_short = values.shape != weights[name].shape
            weights[name] = (
                torch.cat([values.cpu(), weights[name][len(values) :]]) if is_short else values
            )
    network.load_state_dict(weights)
    return network


def is_worth_heeding(old: DCAM, base: ModelCard, material: Material, course: Course) -> bool:
    """Whether a base model knows something here that the new labels do not.

    It does not on strange ground, nor if it was taught from these same few labels.
    """
    if _absent(old, course):
        return True
    if base.parts.fixed_gates and material.repeats_base():
        return False
    if not old.gauge:
        return True
    logits = logits_of(old, course.crops.batch((course.seed,), _CROPS, _SIDE), course)
    return float((logits.mean(1) > 1).float().mean()) < _MOST_UNFAMILIAR


def continuing(course: Course, old: DCAM, objects: list[int]) -> Course:
    """At a lower rate, and keeping the classes, and the `objects`, that the analyst's labels lack."""
    absent = _absent(old, course)
    return replace(
        course,
        recipe=replace(course.recipe, rate=course.recipe.rate * _FINE_TUNING_RATE),
        rehearsal=Rehearsal(old, absent, objects, course.device) if absent or objects else None,
    )


def _absent(old: DCAM, course: Course) -> list[int]:
    return sorted(set(range(old.head.out_channels)) - set(course.crops.classes))
