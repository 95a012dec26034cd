"""A map's record of where its model's labels and its corrections lay on it."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import numpy as np

from ..contract.classes import UNLABELLED
from ..contract.records import from_json, to_json
from ..contract.window import Window
from ..geo.gdal_setup import gdal
from ..geo.grid import Grid
from ..geo.source import Source
from ..model.card import ModelCard
from ..model.file import read_card
from ..model.places import Whereabouts, read_ledger, write_ledger
from .class_raster import ClassRaster
from .footprint import boxes_on, place_of, places_on

_DOMAIN, _BOXES = "DCAM", "LABELLED"
# Plain metadata, which GDAL keeps when it clips or warps. It names a ledger, and so tells no place.
_LEDGER = "DCAM_TRAINING_LABELS"
_NONE = "none"


@dataclass(frozen=True)
class _Record:
    width: int
    height: int
    boxes: tuple[int, ...]  # left, top, right, bottom, left, ...
    is_whole: bool = True  # or the labels lay elsewhere too


class MapRecord:
    """Takes only the boxes that touch mapped pixels, so that a map tells of no other ground."""

    def __init__(self, model: ModelCard | None, images: Sequence[Source], grid: Grid) -> None:
        found = list(map(partial(places_on, Whereabouts(model)), images))
        self._is_known = any(is_known for _, is_known in found)
        self._boxes = boxes_on(dict.fromkeys(p for places, _ in found for p in places), grid)
        self._grid, self._image = grid, images[0]
        self._is_mapped = np.zeros(len(self._boxes), bool)
        self.corrected: list[int] = []  # further boxes

    def note(self, window: Window, indices: np.ndarray) -> None:
        boxes = self._boxes
        near = ((boxes[:, :2] < window.bounds[2:]) & (boxes[:, 2:] > window.bounds[:2])).all(axis=1)
        for index in np.flatnonzero(near & ~self._is_mapped):
            box = Window.between(*boxes[index].tolist()) & window
            self._is_mapped[index] = (indices[box.within(window)] != UNLABELLED).any()

    def write(self, dataset: gdal.Dataset) -> None:
        boxes = self._boxes[self._is_mapped].ravel().tolist() + self.corrected
        is_whole = self._is_known or bool(self._is_mapped.any())
        record_ground(dataset, self._grid, self._image, boxes, is_whole)


def record_ground(
    dataset: gdal.Dataset, grid: Grid, image: Source, boxes: Sequence[int], is_whole: bool
) -> None:
    if boxes or is_whole:
        record = _Record(grid.width, grid.height, tuple(boxes), is_whole)
        dataset.SetMetadataItem(_BOXES, to_json(record), _DOMAIN)
    if is_whole:
        place = place_of(grid, image.fingerprint, boxes)
        dataset.SetMetadataItem(_LEDGER, write_ledger([place]) if boxes else _NONE)


def labelled_ground(classes: ClassRaster, model: str = "") -> tuple[np.ndarray, bool]:
    """Boxes over labels and corrections, in the map's pixels, and whether they are all known."""
    dataset, grid, recorded = classes.source.dataset, classes.grid, np.empty((0, 4), int)
    with suppress(ValueError, OverflowError):
        record = from_json(_Record, dataset.GetMetadataItem(_BOXES, _DOMAIN) or "")
        if (record.width, record.height) == (grid.width, grid.height):
            recorded = np.array(record.boxes, int).reshape(-1, 4)
            if record.is_whole:
                return recorded, True
    name = dataset.GetMetadataItem(_LEDGER) or ""
    ledger = [place for place in read_ledger(name) or () if place.crs and grid.crs]
    places = [*(classes.places or ()), *ledger]
    is_known = classes.places is not None or bool(ledger) or name == _NONE
    if model:
        of_model, knows = places_on(Whereabouts(read_card(model)), classes.source)
        places, is_known = places + of_model, is_known or knows
    return np.vstack([recorded, boxes_on(dict.fromkeys(places), grid)]), is_known
