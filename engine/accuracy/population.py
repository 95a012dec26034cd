"""The part of a map that may be scored: all but the ground of the model's labels."""

from __future__ import annotations

import zlib
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..contract.classes import UNLABELLED
from ..contract.feedback import Feedback
from ..contract.window import Window
from ..geo.areas import GroundAreas
from ..maps.class_raster import ClassRaster
from ..maps.footprint import region_of
from ..maps.labelled_ground import labelled_ground


class Census(NamedTuple):
    pixels: np.ndarray  # that may be scored, by window and class
    open_areas: np.ndarray  # of those pixels, by class
    mapped_areas: np.ndarray  # of the whole map, by class
    checksum: str  # of the pixels that may be scored


class Population:
    def __init__(self, classes: ClassRaster, feedback: Feedback, model: str = "") -> None:
        self.classes = classes
        boxes, self.knows_training = labelled_ground(classes, model)
        self.labelled = region_of(boxes)
        if not self.knows_training:
            feedback.warn(
                "It cannot be known where the training labels of {path} lay, so they are not left "
                "out, and any score on them flatters. Use the map as DCAM wrote it, or give MODEL "
                "on the machine that trained it.",
                path=classes.source.path,
            )

    def read(self, window: Window) -> np.ndarray:
        """Class indices, with UNLABELLED where the map may not be scored."""
        indices = self.classes.read(window)
        if self.labelled.overlaps(window):
            indices[self.labelled.mask(window)] = UNLABELLED
        return indices

    @cached_property
    def census(self) -> Census:
        count, ground = len(self.classes.classes), GroundAreas(self.classes.grid)
        pixels, areas, checksum = [], np.zeros((2, count)), 0

        def by_row(indices: np.ndarray) -> np.ndarray:
            return np.array([np.bincount(row, minlength=256)[:count] for row in indices])

        for window in self.classes.windows():
            indices = self.read(window)
            scorable = by_row(indices)
            mapped = (
                by_row(self.classes.read(window)) if self.labelled.overlaps(window) else scorable
            )
            areas += ground.of_rows(window) @ np.array([scorable, mapped])
            pixels.append(scorable.sum(axis=0))
            checksum = zlib.crc32(indices.tobytes(), checksum)
        return Census(np.array(pixels), areas[0], areas[1], f"m{checksum:08x}")
