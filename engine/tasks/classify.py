"""The job that trains on an image's labels, and then maps the image."""

from __future__ import annotations

from typing import Any

from ..contract.feedback import Feedback, Stage
from ..contract.jobs import Classify
from ..imagery.scene import Scene
from ..labels.corrections import Corrections
from ..outputs.staging import staged
from ..prediction.coverage import Coverage
from ..training.material import Labelling
from .segment import segment
from .train import train

_TRAINING_SHARE = 0.85  # of the progress bar


def run(job: Classify, feedback: Feedback) -> dict[str, Any]:
    with staged(job) as staging:
        _require_mappable(job)
        training, stage = job.training(), Stage(feedback, 0, _TRAINING_SHARE)
        trained = train(training, Labelling.of(training), staging, stage)
        segmenting = job.segmenting(str(trained.model))
        return trained.figures | segment(segmenting, staging, Stage(feedback, _TRAINING_SHARE, 1))


def _require_mappable(job: Classify) -> None:
    """What is wrong with the area or the corrections is known before the training."""
    scene = Scene(job.image)
    Coverage.of(job.segmenting(""), scene)
    Corrections(job.corrections, scene.grid, (), Feedback()).close()
