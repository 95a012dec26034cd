"""The training jobs, from labelled scenes to a model file and its report."""

from __future__ import annotations

import hashlib
import math
import time
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path
from typing import Any

import torch

from ..devices import choose_device, reuse_freed_memory
from ..errors import DcamError
from ..feedback import Feedback
from ..imagery.gdal_setup import limit_cache
from ..imagery.matching import positions_of
from ..jobs import Raster, Train, Training, TrainPairs
from ..labels.classes import HIDDEN
from ..labels.footprint import record_places
from ..labels.pairs import find_pairs
from ..model.card import ModelCard, StoredSize, rounded
from ..model.file import read_card, write_model
from ..model.graph import cached_graph
from ..network.config import SIZES
from ..network.dcam import DCAM, load_network
from ..network.pretrained import encoder_weights
from ..outputs.staging import Staging, staged
from ..paths import BEST_SO_FAR
from ..products.metrics import Scores
from ..reports.training import write_training_report
from .loop import Course, Length, Trainer
from .material import Labelling, Material
from .recipe import recipe_for
from .rehearsal import Rehearsal

# Kept back from MINUTES: for starting QGIS, and for writing the model and the report.
_RESERVE_SECONDS = {"fast": 5, "accurate": 9, "convnext": 9, "paper": 25}
_READING_SHARE = 0.4  # of MINUTES, after which no more labels are read
_FINE_TUNING_RATE = 0.4
_FINE_TUNING_MINUTES = 2


def train(job: Train, feedback: Feedback) -> dict[str, Any]:
    return _train(job, Labelling(job.images, job.labels, validation=job.validation), feedback)


def train_pairs(job: TrainPairs, feedback: Feedback) -> dict[str, Any]:
    pairs = find_pairs(job.image_folder, job.label_folder, feedback)
    feedback.info("Found {count} pairs of an image and its labels.", count=len(pairs))
    images, label_rasters = ([Raster(path) for path in side] for side in zip(*pairs, strict=True))
    return _train(job, Labelling(images, job.labels, label_rasters), feedback)


def _train(job: Train | TrainPairs, labelling: Labelling, feedback: Feedback) -> dict[str, Any]:
    options, started = job.options, job.options.started or time.time()
    limit_cache(512)
    reuse_freed_memory()
    with staged(
        job, (raster.path for raster in (*labelling.images, *labelling.label_rasters))
    ) as staging:
        base = read_card(options.base_model) if options.base_model else None
        device = choose_device(options.device, feedback)
        minutes = _minutes(options, base.size if base else options.size)
        deadline = started + 60 * minutes * _READING_SHARE
        material = Material(labelling, options, base, feedback, deadline=deadline)
        material.survey.require_whole_ground(labelling.labels)
        material.tell(feedback)
        crops = material.crops(staging.scratch)
        card = _card(material, options, base)
        recipe = recipe_for(card.size, device, card.band_count)
        course = Course(
            crops, material.holdout(), len(card.classes), card.scaling, recipe, options.seed, device
        )
        torch.manual_seed(options.seed)
        if base:
            trainer, before = _continuing(card, base, options.base_model, course, feedback)
        else:
            trainer, before = Trainer(_new_network(card, options, feedback), course, feedback), None
        feedback.info("Training on the device {device}.", device=device)
        steps = options.steps or (
            math.inf if options.minutes else recipe.steps_for(material.labelled_area)
        )
        seconds = started + 60 * minutes - time.time() - _RESERVE_SECONDS[card.size]
        length = Length(steps, max(seconds, 1.0))
        if length.seconds < 3:
            feedback.warn("MINUTES leaves almost no time to train, so the model will be poor.")
        folder = _resumable(staging, material, card, options, device)

        def save(path: str | Path) -> None:
            scores = trainer.best_scores.headline() if trainer.best_scores else {}
            done = replace(card, scores=tuple(scores.items()), steps=trainer.progress.best_step)
            write_model(path, done, trainer.best)

        trainer.fit(length, folder / "checkpoint", lambda: save(folder / BEST_SO_FAR))
        save(staging.path(job.output))
        if job.report:
            write_training_report(staging.path(job.report), card, material, trainer, course, before)
        cached_graph(staging.path(job.output), trainer.network)
    result = dict(trainer.best_scores.headline() if trainer.best_scores else {})
    if before and math.isfinite(before.miou):
        result["MIOU_BEFORE"] = before.miou
    return result | {"STEPS": trainer.progress.step}


def _card(material: Material, options: Training, base: ModelCard | None) -> ModelCard:
    scaling, first = material.scaling(), material.scenes[0]
    is_label = material.survey.lookup < HIDDEN
    places = record_places(material.scenes, material.training, material.held_out, is_label)
    resolution = next(filter(None, (scene.grid.resolution for scene in material.scenes)), None)
    classes = tuple(material.survey.classes)
    resolution = options.resolution or (resolution and rounded(resolution))
    positions, roles = positions_of(first), tuple(band.role for band in first.bands)
    is_chosen = bool(options.bands) and first.source.palette is None
    bands = positions if is_chosen or positions != tuple(range(1, first.count + 1)) else ()
    if base is None:
        return ModelCard(
            options.architecture,
            options.size,
            classes,
            scaling,
            first.visible,
            bands,
            resolution,
            roles=roles,
            places=tuple(places),
        )
    kept = base.scaling if base.scaling.suits(scaling) else scaling
    if base.reads_stored_values:  # from here on, it reads the values that files declare
        for scene in material.scenes:
            scene.reads_stored_values = False
        if any(band.is_scaled for band in first.bands):
            kept = kept.converted(*zip(*((b.scale, b.offset) for b in first.bands), strict=True))
    elif kept.band_in_other_units(scaling) is not None:
        kept = scaling
    return replace(
        base,
        classes=classes,
        bands=bands,
        resolution=resolution or (base.resolution and rounded(base.resolution)),
        scaling=kept,
        roles=tuple(new or old for new, old in zip_longest(roles, base.roles, fillvalue="")),
        reads_stored_values=False,
        places=tuple(dict.fromkeys([*base.places, *places])),
    )


def _new_network(card: ModelCard, options: Training, feedback: Feedback) -> DCAM:
    encoder = SIZES[card.size].encoder
    weights = encoder_weights(encoder, options.encoder_weights, feedback)
    try:
        return DCAM(card, weights)
    except Exception as error:  # timm and safetensors raise several kinds
        raise DcamError(
            "{path} does not hold the weights of {encoder}: {cause}",
            path=weights,
            encoder=encoder,
            cause=str(error)[:200],
        ) from error


def _continuing(
    card: ModelCard, base: ModelCard, path: str, course: Course, feedback: Feedback
) -> tuple[Trainer, Scores]:
    """A trainer that starts from the base model, and that model's scores on the hold-out."""
    old, network, known = load_network(path, base), DCAM(card), len(base.classes)
    weights = old.state_dict()
    for name in ("head.weight", "head.bias"):
        weights[name] = torch.cat([weights[name], network.state_dict()[name][known:]])
    network.load_state_dict(weights)
    before, _ = Trainer(old, course, feedback).evaluate()
    if course.holdout:
        feedback.info("The base model's hold-out mIoU is {miou}.", miou=f"{before.miou:.3f}")
    absent = sorted(set(range(known)) - set(course.crops.classes))
    course = replace(
        course,
        recipe=replace(course.recipe, rate=course.recipe.rate * _FINE_TUNING_RATE),
        rehearsal=Rehearsal(old, absent, course.device) if absent else None,
    )
    return Trainer(network, course, feedback), before


def _minutes(options: Training, size: StoredSize) -> float:
    """The cap on the whole run."""
    if options.minutes or options.steps:
        return options.minutes or math.inf
    is_quick = options.base_model and size == "fast"
    return _FINE_TUNING_MINUTES if is_quick else recipe_for(size, "cpu", 3).most_minutes


def _resumable(
    staging: Staging, material: Material, card: ModelCard, options: Training, device: str
) -> Path:
    weights = hashlib.sha256()
    for path in filter(None, (options.base_model, options.encoder_weights)):
        weights.update(Path(path).read_bytes())
    return staging.resumable(
        replace(options, started=None),
        device,
        card,
        weights.hexdigest(),
        [scene.signature() for scene in material.scenes],
        material.training.digest(material.survey.lookup),
    )
