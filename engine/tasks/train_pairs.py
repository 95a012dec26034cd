"""The job that trains on a folder of images and their label rasters."""

from __future__ import annotations

from typing import Any

from ..contract.feedback import Feedback
from ..contract.jobs import Raster, TrainPairs
from ..labels.pairs import find_pairs
from ..outputs.staging import staged
from ..training.material import Labelling
from .train import train


def run(job: TrainPairs, feedback: Feedback) -> dict[str, Any]:
    pairs = find_pairs(job.image_folder, job.label_folder, feedback)
    feedback.info("Found {count} pairs of an image and its labels.", count=len(pairs))
    images, label_rasters = ([Raster(path) for path in side] for side in zip(*pairs, strict=True))
    labelling = Labelling(images, job.labels, label_rasters)
    with staged(job, labelling.files) as staging:
        return train(job, labelling, staging, feedback).figures
