"""From checked labels to a network and a course that are ready to train."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import torch

from ..arrays.metrics import Scores
from ..contract.feedback import Feedback
from ..contract.jobs import Device, Training
from ..model.card import ModelCard
from ..model.weights import load_network
from ..network.dcam import DCAM
from ..runtime.transfer import placed
from .augment import Augmentation
from .course import Course
from .examination import examine
from .lessons import Lessons, lessons_for
from .light import Light
from .loop import Length
from .material import Material
from .recipe import recipe_for
from .rehearsal import Rehearsal
from .start import continuing, grown, is_worth_heeding, new_network

_VARIED_SCENES = 8
_RELIT_SHARES = (0.7, 0.3)  # of the crops: with dense labels, and with few


@dataclass(frozen=True)
class Preparation:
    card: ModelCard
    network: DCAM
    course: Course
    lessons: Lessons | None  # if the labels are few
    before: Scores | None  # the base model's


def prepare(
    material: Material,
    card: ModelCard,
    base: ModelCard | None,
    options: Training,
    length: Length,
    device: Device,
    feedback: Feedback,
) -> Preparation:
    torch.manual_seed(options.seed)
    course = Course(
        material.reader(material.training),
        material.holdout(),
        len(card.classes),
        card.scaling,
        recipe_for(card.design.size, device, card.band_count),
        options.seed,
        device,
    )
    adviser = before = lessons = None
    if base:
        old = placed(load_network(options.base_model, base), device)
        network, before = grown(old, card.design), _score_of(old, material, course, feedback)
        undrawn = {each.code for each in card.objects} - {each.code for each in material.objects}
        objects = [n for n, each in enumerate(card.classes) if each.code in undrawn]
        if not material.has_few_labels or is_worth_heeding(old, base, material, course):
            adviser, course = old, continuing(course, old, objects)
        elif objects:
            course = replace(course, rehearsal=Rehearsal(old, [], objects, device))
    else:
        network = new_network(card.design, options, feedback)
    if material.has_few_labels:
        network = placed(network, device)
        lessons = lessons_for(material, card, network, adviser, options, length, device, feedback)
        course = replace(course, crops=lessons.crops)
        if lessons.has_detail != card.parts.detail:
            card = replace(card, parts=replace(card.parts, detail=True))
            network = grown(network, card.design)
    course = replace(course, augmentation=_augmentation(card, material))
    return Preparation(card, network, course, lessons, before)


def _score_of(old: DCAM, material: Material, course: Course, feedback: Feedback) -> Scores | None:
    has_no_holdout = material.has_few_labels and not course.holdout
    scores = examine(old, material.new_to_base() if has_no_holdout else course.holdout, course)[0]
    if not math.isfinite(scores.miou):
        return None
    feedback.info(
        "The base model's mIoU on labels that it never saw is {miou}.", miou=f"{scores.miou:.3f}"
    )
    return scores


def _augmentation(card: ModelCard, material: Material) -> Augmentation:
    """Imitated light costs some accuracy in the light at hand, and many images bring their own."""
    is_taught, keeps_pixels = material.has_few_labels, card.parts.detail
    if keeps_pixels or (len(material.scenes) >= _VARIED_SCENES and not is_taught):
        return Augmentation(None, keeps_pixels, is_taught)
    return Augmentation(Light.of(card, _RELIT_SHARES[is_taught]), keeps_pixels, is_taught)
