"""Images and their labels as arrays. Only decoding needs GDAL."""

from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

import numpy as np

from dcam.engine.contract.classes import LandClass
from dcam.engine.contract.records import from_json, to_json
from dcam.engine.feedback import Feedback
from dcam.engine.jobs import Labels, Raster
from dcam.engine.labels.label_map import Spot
from dcam.engine.labels.pairs import find_pairs
from dcam.engine.runtime.durable import write_atomically

Pair = tuple[np.ndarray, np.ndarray]  # pixels, and class indices


@dataclass(frozen=True)
class Split:
    """Images by their number. One that is left out may be a test image too."""

    classes: tuple[LandClass, ...]
    train: tuple[int, ...]
    test: tuple[int, ...]
    left_out: tuple[int, ...]


def decode(
    folder: Path, sources: Sequence[Sequence[str]], legend: Labels, test: str, left_out: str
) -> None:
    """Read the pairs as dcam:trainpairs does, and split them by patterns of the images' paths."""
    from dcam.engine.imagery.matching import open_scene
    from dcam.engine.labels.survey import Survey

    images, masks = zip(*(pair for source in sources for pair in find_pairs(*source)), strict=True)
    tested, left = (
        tuple(number for number, image in enumerate(images) if fnmatch(image, pattern))
        for pattern in (test, left_out)
    )
    trained = tuple(number for number in range(len(images)) if number not in tested + left)
    if not (trained and tested) or (left_out and not left):
        raise ValueError(
            f"of {len(images)} images, the patterns leave {len(trained)} to train on, "
            f"{len(tested)} to test and {len(left)} left out"
        )
    scenes = [open_scene(Raster(image)) for image in images]
    survey = Survey(scenes, legend, Feedback())
    labels = survey.read(legend, [Raster(mask) for mask in masks])
    survey.classify([labels])
    for number, scene in enumerate(scenes):
        truth = survey.lookup.take(labels.read(Spot(number, scene.window)))
        np.savez(folder / f"{number}.npz", pixels=scene.read(scene.window).pixels, truth=truth)
    split = Split(tuple(survey.classes), trained, tested, left)
    write_atomically(folder / "split.json", to_json(split).encode())


class Pairs:
    """What `decode` left in a folder."""

    def __init__(self, folder: Path) -> None:
        split = from_json(Split, (folder / "split.json").read_text())

        def load(number: int) -> Pair:
            with np.load(folder / f"{number}.npz") as arrays:
                return arrays["pixels"], arrays["truth"]

        self.classes = split.classes
        self.train, self.test, self.left_out = (
            [load(number) for number in numbers]
            for numbers in (split.train, split.test, split.left_out)
        )
