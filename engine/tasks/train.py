"""The job that trains, from labelled scenes to a model file and its report."""

from __future__ import annotations

import math
import shutil
import time
from typing import Any

from ..contract.feedback import Feedback
from ..contract.jobs import Train, Training, TrainPairs
from ..contract.sizes import SIZES, Size
from ..geo.gdal_setup import limit_cache
from ..geo.mosaic import file_states
from ..model.file import read_card, write_model
from ..model.graph import cached_graph
from ..model.weights import get_weights
from ..network.device import choose_device
from ..outputs.identity import identity_of
from ..outputs.staging import Staging, staged
from ..reports.training import write_training_report
from ..runtime.devices import fit_threads, reuse_freed_memory
from ..training.description import card_for
from ..training.loop import Length, Trainer
from ..training.material import Labelling, Material
from ..training.outcome import finish, unfinished
from ..training.preparation import Preparation, prepare
from ..training.recipe import default_steps, recipe_for
from ..training.trained import Trained

_READING_SHARE = 0.4  # of MINUTES, after which no more labels are read


def run(job: Train, feedback: Feedback) -> dict[str, Any]:
    with staged(job) as staging:
        return train(job, Labelling.of(job), staging, feedback).figures


def train(
    job: Train | TrainPairs, labelling: Labelling, staging: Staging, feedback: Feedback
) -> Trained:
    """Stages the model and the report. A training that an interrupted run finished is not repeated."""
    options, started = job.options, job.options.started or time.time()
    limit_cache(512)
    reuse_freed_memory()
    fit_threads()
    base = read_card(options.base_model) if options.base_model else None
    device = choose_device(options.device, feedback)
    size = base.design.size if base else SIZES[options.size]
    minutes = _minutes(options, size)
    deadline = started + 60 * minutes * _READING_SHARE
    material = Material(labelling, options, base, feedback, deadline=deadline)
    material.survey.require_whole_ground(labelling.labels)
    material.tell(feedback)
    card = card_for(material, options, base)
    labels = material.training.digest(material.survey.lookup)
    identity = identity_of(job, device, card, labels, file_states(labelling.files))
    trained = Trained(staging.resumable("model", identity))
    if trained.is_finished(bool(job.report)):
        feedback.info("Going on with the model of an earlier run.")
    else:
        material.allow_random_access(staging.scratch)
        recipe = recipe_for(size, device, material.scenes[0].count)
        steps = options.steps or (
            math.inf
            if options.minutes
            else default_steps(recipe, material.labelled_area, material.has_few_labels)
        )

        def left() -> Length:
            seconds = started + 60 * minutes - time.time() - size.reserve_seconds
            return Length(steps, max(seconds, 1.0))

        ready = prepare(material, card, base, options, left(), device, feedback)
        feedback.info("Training on the device {device}.", device=device)
        _fit(ready, material, left(), trained, bool(job.report), feedback)
    for kept, output in ((trained.model, job.output), (trained.report, job.report)):
        if output:
            shutil.copyfile(kept, staging.path(output))
    return trained


def _fit(
    ready: Preparation,
    material: Material,
    length: Length,
    trained: Trained,
    has_report: bool,
    feedback: Feedback,
) -> None:
    if length.seconds < 3:
        feedback.warn("MINUTES leaves almost no time to train, so the model will be poor.")
    trainer = Trainer(ready.network, ready.course, feedback)

    def save_best() -> None:
        write_model(trained.model, *unfinished(ready.card, trainer))

    trainer.fit(length, trained.checkpoint(ready.card.parts), save_best)
    outcome = finish(ready, trainer, feedback)
    write_model(trained.model, outcome.card, get_weights(ready.network), outcome.ranges)
    if has_report:
        write_training_report(str(trained.report), outcome, material, trainer)
    cached_graph(str(trained.model), ready.network)
    before = {"MIOU_BEFORE": outcome.before.miou} if outcome.before else {}
    trained.finish(dict(outcome.card.scores) | before | {"STEPS": trainer.progress.step})


def _minutes(options: Training, size: Size) -> float:
    """The cap on the whole run."""
    if options.minutes or options.steps:
        return options.minutes or math.inf
    return size.minutes[bool(options.base_model)]
