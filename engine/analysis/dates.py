"""Two maps of one ground, on one grid and with one list of classes."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from ..contract import limits
from ..contract.classes import UNLABELLED, LandClass, Meaning, require_one_kind
from ..contract.errors import DcamError, listing
from ..contract.feedback import Feedback
from ..contract.jobs import Change, Raster
from ..contract.window import Window
from ..geo.alignment import Alignment, Reading
from ..geo.shapes import Region
from ..maps.class_raster import ClassRaster
from ..maps.confidence import Confidence
from ..maps.footprint import boxes_on, place_of
from ..maps.labelled_ground import labelled_ground


class _Date:
    def __init__(self, classes: Raster, confidence: Raster | None) -> None:
        self.raster = ClassRaster(classes)
        self._confidence = Confidence(confidence, self.raster) if confidence else None
        self.lookup = np.full(256, UNLABELLED, np.uint8)  # from its own class indices

    def indices(self, window: Window) -> np.ndarray:
        return self.lookup.take(self.raster.read(window))

    def read(self, window: Window) -> Reading:
        """The class index and the confidence in percent, which is 100 where none was given."""
        indices = self.indices(window)
        percent = self._confidence.read(window) if self._confidence else np.full_like(indices, 100)
        return np.stack([indices, percent.clip(0, 100).astype(np.uint8)]), (indices != UNLABELLED)[
            None
        ]


class Dates:
    """`grid` is the earlier map's, as far as the later one reaches."""

    def __init__(self, job: Change, feedback: Feedback) -> None:
        self._dates = (
            _Date(job.before, job.before_confidence),
            _Date(job.after, job.after_confidence),
        )
        self.before, after = (date.raster for date in self._dates)
        self.classes = _joined(self.before.classes, after.classes, feedback)
        keys = [each.key for each in self.classes]
        for date in self._dates:
            date.lookup[: len(date.raster.classes)] = [
                keys.index(c.key) for c in date.raster.classes
            ]
        self._alignment = Alignment(after.source, self.before.source, self.before.grid)
        if self._alignment.outline.area < 1:
            raise DcamError(
                "{other} does not overlap {image}. Check that the CRS of each is right.",
                other=job.after.path,
                image=job.before.path,
            )
        self._window = Region(np.array([self._alignment.outline])).window & self.before.grid.window
        self.grid = self.before.grid.cropped(self._window)
        ratio = (after.grid.resolution or 1) / (self.before.grid.resolution or 1)
        is_measured = after.grid.resolution and self.before.grid.resolution
        self.coarseness = (
            max(math.ceil(ratio - 0.1), 1) if is_measured else 1
        )  # in the grid's pixels

    def read(self, window: Window) -> tuple[np.ndarray, np.ndarray]:
        """Both maps' class indices, and both their confidences in percent."""
        later, is_known = self._alignment.read(self._on_before(window), self._dates[1].read)
        later[0, ~is_known[0]] = UNLABELLED
        indices, percent = np.stack(
            [self._dates[0].read(self._on_before(window))[0], later], axis=1
        )
        return indices, percent

    def earlier(self, window: Window) -> np.ndarray:
        return self._dates[0].indices(self._on_before(window))

    def labelled_ground(self) -> tuple[list[int], bool]:
        """Boxes over the labels of either map, and whether they are all known."""
        boxes, is_whole = [], True
        for raster in (date.raster for date in self._dates):
            own, is_known = labelled_ground(raster)
            grid = (
                raster.grid
                if raster.grid.is_referenced and self.grid.is_referenced
                else self.before.grid
            )
            boxes += (
                boxes_on([place_of(grid, "", own.ravel().tolist())], self.grid).ravel().tolist()
            )
            is_whole &= is_known
        return boxes, is_whole

    def _on_before(self, window: Window) -> Window:
        left, top = self._window.bounds[:2]
        return Window(window.left + left, window.top + top, window.width, window.height)


def _joined(
    before: Sequence[LandClass], after: Sequence[LandClass], feedback: Feedback
) -> list[LandClass]:
    require_one_kind([Meaning(each.title) for each in after], before)
    by_key = {each.key: each for each in (*before, *after, *before)}
    shared = {each.key for each in before} & {each.key for each in after}
    lonely = listing(each.title for key, each in by_key.items() if key not in shared)
    if not shared:
        raise DcamError("The two maps have no class in common: {classes}.", classes=lonely)
    if lonely:
        feedback.warn(
            "Only one of the maps has these classes, so all their ground differs: {classes}.",
            classes=lonely,
        )
    limits.require_at_most(len(by_key), limits.CLASSES, "The pair of maps", "classes")
    return list(by_key.values())
