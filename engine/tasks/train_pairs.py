"""The job that trains on a folder of images and their label rasters."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from ..contract.feedback import Feedback
from ..contract.jobs import Raster, TrainPairs
from ..labels.pairs import find_pairs, namesakes
from ..outputs.staging import staged
from ..training.material import Labelling
from .train import train


def run(job: TrainPairs, feedback: Feedback) -> dict[str, Any]:
    pairs = find_pairs(job.image_folder, job.label_folder, feedback)
    feedback.info("Found {count} pairs of an image and its labels.", count=len(pairs))
    images, label_rasters = ([Raster(path) for path in side] for side in zip(*pairs, strict=True))
    if job.more_bands_folder:
        more = namesakes([image.path for image in images], job.more_bands_folder)
        images = [
            replace(i, more_bands=(Raster(path),)) for i, path in zip(images, more, strict=True)
        ]
    labelling = Labelling(images, job.labels, label_rasters)
    with staged(job, labelling.files) as staging:
        return train(job, labelling, staging, feedback).figures
