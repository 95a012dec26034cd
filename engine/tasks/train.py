"""The job that trains, from labelled scenes to a model file and its report."""

from __future__ import annotations

import math
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch

from ..contract.feedback import Feedback
from ..contract.jobs import Train, Training, TrainPairs
from ..contract.paths import BEST_SO_FAR
from ..contract.sizes import SIZES, Size
from ..geo.gdal_setup import limit_cache
from ..geo.mosaic import file_states
from ..model.file import read_card, write_model
from ..model.graph import cached_graph
from ..outputs.identity import identity_of
from ..outputs.staging import staged
from ..reports.training import write_training_report
from ..runtime.devices import choose_device, reuse_freed_memory
from ..training.course import Course
from ..training.description import card_for
from ..training.loop import Length, Trainer
from ..training.material import Labelling, Material
from ..training.recipe import default_steps, recipe_for
from ..training.start import continuing, new_network

_READING_SHARE = 0.4  # of MINUTES, after which no more labels are read


def run(job: Train, feedback: Feedback) -> dict[str, Any]:
    return train(job, Labelling(job.images, job.labels, validation=job.validation), feedback)


def train(job: Train | TrainPairs, labelling: Labelling, feedback: Feedback) -> dict[str, Any]:
    options, started = job.options, job.options.started or time.time()
    limit_cache(512)
    reuse_freed_memory()
    files = [raster.path for raster in (*labelling.images, *labelling.label_rasters)]
    with staged(job, files) as staging:
        base = read_card(options.base_model) if options.base_model else None
        device = choose_device(options.device, feedback)
        size = base.design.size if base else SIZES[options.size]
        minutes = _minutes(options, size)
        deadline = started + 60 * minutes * _READING_SHARE
        material = Material(labelling, options, base, feedback, deadline=deadline)
        material.survey.require_whole_ground(labelling.labels)
        material.tell(feedback)
        crops = material.crops(staging.scratch)
        card = card_for(material, options, base)
        recipe = recipe_for(size, device, card.band_count)
        course = Course(
            crops, material.holdout(), len(card.classes), card.scaling, recipe, options.seed, device
        )
        torch.manual_seed(options.seed)
        if base:
            trainer, before = continuing(card, base, options.base_model, course, feedback)
        else:
            trainer, before = Trainer(new_network(card, options, feedback), course, feedback), None
        feedback.info("Training on the device {device}.", device=device)
        steps = options.steps or (
            math.inf if options.minutes else default_steps(recipe, material.labelled_area)
        )
        seconds = started + 60 * minutes - time.time() - size.reserve_seconds
        length = Length(steps, max(seconds, 1.0))
        if length.seconds < 3:
            feedback.warn("MINUTES leaves almost no time to train, so the model will be poor.")
        labels = material.training.digest(material.survey.lookup)
        folder = staging.resumable(identity_of(job, device, card, labels, file_states(files)))

        def save(path: str | Path) -> None:
            scores = trainer.best_scores.headline() if trainer.best_scores else {}
            done = replace(card, scores=tuple(scores.items()), steps=trainer.progress.best_step)
            write_model(path, done, trainer.best)

        trainer.fit(length, folder / "checkpoint", lambda: save(folder / BEST_SO_FAR))
        save(staging.path(job.output))
        if job.report:
            write_training_report(staging.path(job.report), card, material, trainer, before)
        cached_graph(staging.path(job.output), trainer.network)
    result = dict(trainer.best_scores.headline() if trainer.best_scores else {})
    if before and math.isfinite(before.miou):
        result["MIOU_BEFORE"] = before.miou
    return result | {"STEPS": trainer.progress.step}


def _minutes(options: Training, size: Size) -> float:
    """The cap on the whole run."""
    if options.minutes or options.steps:
        return options.minutes or math.inf
    return size.minutes[bool(options.base_model)]
