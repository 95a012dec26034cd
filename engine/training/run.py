"""The training jobs, from labelled scenes to a model file and its report."""

from __future__ import annotations

import hashlib
import math
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch

from ..devices import choose_device, reuse_freed_memory
from ..errors import DcamError
from ..feedback import Feedback
from ..imagery.gdal_setup import limit_cache
from ..imagery.source import sources_closed
from ..jobs import Raster, Train, Training, TrainPairs
from ..labels.classes import HIDDEN
from ..labels.footprint import record_places
from ..labels.pairs import find_pairs
from ..model.card import ModelCard
from ..model.file import read_card, write_model
from ..model.graph import cached_graph
from ..network.config import SIZES
from ..network.dcam import DCAM, load_network
from ..network.pretrained import encoder_weights
from ..outputs import Staging, staged
from ..paths import BEST_SO_FAR, label_files
from ..products.metrics import Scores
from ..reports.training import write_training_report
from .loop import Course, Length, Trainer
from .material import Labelling, Material
from .recipe import Recipe, recipe_for
from .rehearsal import Rehearsal

# Kept back from MINUTES: for starting QGIS, and for writing the model and the report.
_RESERVE_SECONDS = {"fast": 5, "accurate": 9, "convnext": 9, "paper": 25}
_FINE_TUNING_RATE = 0.4
_FINE_TUNING_MINUTES = 2


def train(job: Train, feedback: Feedback) -> dict[str, Any]:
    return _train(job, Labelling(job.images, job.labels, validation=job.validation), feedback)


def train_pairs(job: TrainPairs, feedback: Feedback) -> dict[str, Any]:
    pairs = find_pairs(job.image_folder, job.label_folder)
    feedback.info("Found {count} pairs of an image and its labels.", count=len(pairs))
    images, label_rasters = ([Raster(path) for path in side] for side in zip(*pairs, strict=True))
    return _train(job, Labelling(images, job.labels, label_rasters), feedback)


def _train(job: Train | TrainPairs, labelling: Labelling, feedback: Feedback) -> dict[str, Any]:
    options, started = job.options, job.options.started or time.time()
    inputs = [raster.path for raster in (*labelling.images, *labelling.label_rasters)]
    inputs += [*label_files(labelling.labels), options.base_model, options.encoder_weights]
    inputs += [labelling.validation.path] if labelling.validation else []
    limit_cache(512)
    reuse_freed_memory()
    with staged([job.output, job.report], inputs) as staging, sources_closed():
        base = read_card(options.base_model) if options.base_model else None
        device = choose_device(options.device, feedback)
        material = Material(labelling, options, base, feedback)
        from_raster = bool(labelling.label_rasters or labelling.labels.raster)
        material.survey.require_whole_ground(labelling.labels, from_raster)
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
        length = _length(options, started, card, recipe, material.labelled_area)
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
    if base is None:
        bands = first.bands if options.bands and first.palette is None else ()
        return ModelCard(
            options.architecture,
            options.size,
            classes,
            scaling,
            first.visible,
            bands,
            resolution,
            places=tuple(places),
        )
    return replace(
        base,
        classes=classes,
        bands=options.bands or base.bands,
        resolution=resolution or base.resolution,
        scaling=base.scaling if base.scaling.suits(scaling) else scaling,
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


def _length(
    options: Training, started: float, card: ModelCard, recipe: Recipe, area: int
) -> Length:
    steps, minutes = options.steps, options.minutes
    if not (steps or minutes):
        steps = recipe.steps_for(area)
        is_quick = options.base_model and card.size == "fast"
        minutes = _FINE_TUNING_MINUTES if is_quick else recipe.most_minutes
    seconds = started + 60 * (minutes or math.inf) - time.time() - _RESERVE_SECONDS[card.size]
    return Length(steps or math.inf, max(seconds, 1.0))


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
