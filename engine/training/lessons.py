"""The teacher's labels for the undrawn ground, joined to the analyst's."""

from __future__ import annotations

import copy
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from torch import nn

from ..arrays.metrics import Scores
from ..contract.classes import UNLABELLED
from ..contract.feedback import Feedback
from ..contract.jobs import Device, Training
from ..labels.label_map import BLOCK, LabelMap, Spot, blocks_over
from ..labels.tags import UNDRAWN
from ..model.card import ModelCard
from ..network.dcam import DCAM
from ..teaching.allowance import Allowance
from ..teaching.examples import Examples
from ..teaching.sight import Eyes, Sight, tile_side
from ..teaching.study import Study
from ..teaching.teacher import Teacher
from ..teaching.tour import Tour
from ..teaching.transformer import load_transformer
from .course import Course
from .crops import Batch, Crops
from .examination import examine
from .loop import Length
from .material import Material

_TEACHER_SOURCE = -2
_ANSWERED_TILES = 40
_CHECKED_CROPS, _CHECKED_SIDE = 60, 96


@dataclass(frozen=True)
class Lessons:
    crops: Crops
    answers: list[Batch]  # random ground, with labels as uncertain as the teacher is
    has_detail: bool
    unseen: Scores  # of each drawn shape, as the teacher predicts it from the others
    drawn: list[Batch]  # some of the analyst's labels

    def scores(self, network: nn.Module, course: Course) -> Scores:
        """A label counts as right if the other shapes predict it, and the network has learnt it."""
        taught, learnt = self.unseen.matrix, examine(network, self.drawn, course)[0].matrix
        shares = learnt / np.maximum(learnt.sum(axis=1, keepdims=True), 1)
        hits = taught.diagonal()
        matrix = taught - np.diag(hits) + (hits[:, None] * shares).round().astype(int)
        return Scores(matrix, reference_only=True)


def lessons_for(
    material: Material,
    card: ModelCard,
    network: DCAM,
    base: DCAM | None,
    options: Training,
    length: Length,
    device: Device,
    feedback: Feedback,
) -> Lessons:
    scenes, lookup = material.scenes, material.survey.lookup
    rng = np.random.default_rng(options.seed)
    examples = Examples.of(material.training, lookup, material.training_pixels, rng)
    tour = Tour([scene.window for scene in scenes], examples, tile_side(card.resolution), rng)
    load = partial(load_transformer, options.encoder_weights, device, feedback)
    allowance = Allowance.of(length.steps, length.seconds, len(tour.labelled), load)
    encoder = network.eval().colour.encoder
    eyes = Eyes(card.scaling, card.visible, encoder, allowance.transformer, allowance.zooms, device)
    sight = Sight(scenes, eyes, len(card.classes), base)
    study = Study(sight, tour, examples, allowance, rng, feedback)
    teacher = Teacher(study, card.parts.detail, rng, feedback)
    has_detail = card.parts.detail or teacher.goes_by_pixel

    # The teacher's labels get a tag for each class, after the analyst's tags.
    labels, reader = copy.deepcopy(material.training), material.reader(material.training)
    answers: list[Batch] = []
    for lesson in teacher.lessons(has_detail):
        scene, window = lesson.tile
        _add(labels, Spot(scene, window & scenes[scene].window), lesson.sure, lookup)
        if lesson.drawn is not None and len(answers) < _ANSWERED_TILES:
            answers.append(_answered(reader, lesson.tile, lesson.drawn))
    crops = Crops(
        scenes,
        labels,
        np.r_[lookup, np.arange(len(card.classes), dtype=np.uint8)],
        material.survey.tags.sources() + [_TEACHER_SOURCE] * len(card.classes),
        material.rims,
    )
    count = max(_CHECKED_CROPS // len(reader.classes), 1)
    checks = [Batch.join(reader.examples(index, count, _CHECKED_SIDE)) for index in reader.classes]
    return Lessons(crops, answers, has_detail, teacher.scores, checks)


def _add(labels: LabelMap, spot: Spot, indices: np.ndarray, lookup: np.ndarray) -> None:
    """Only where there is no label, and the ground is not held out."""
    taught = np.where(indices == UNLABELLED, UNDRAWN, indices.astype(np.uint16) + len(lookup))
    for block in blocks_over(spot.scene, spot.window, spot.window):
        tags, own = labels.read(block), taught[block.window.within(spot.window)]
        labels.put(block, np.where(lookup.take(tags) == UNLABELLED, own, tags))


def _answered(reader: Crops, tile: Spot, indices: np.ndarray) -> Batch:
    """The tile's first block."""
    batch = reader.read(Spot(tile.scene, next(tile.window.blocks(BLOCK, BLOCK))))
    labels, own = np.full_like(batch.labels, UNLABELLED), indices[:BLOCK, :BLOCK]
    labels[0, : own.shape[0], : own.shape[1]] = own
    return replace(batch, labels=np.where(batch.valid, labels, np.uint8(UNLABELLED)))
