"""A map's record of where its model's labels lay on it."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass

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


class MapRecord:
    """Takes only the boxes that touch mapped pixels, so that a map tells of no other ground."""

    def __init__(self, model: ModelCard | None, image: Source, grid: Grid) -> None:
        places, self._is_known = places_on(Whereabouts(model), image)
        self._boxes, self._grid, self._image = boxes_on(places, grid), grid, image
        self._is_mapped = np.zeros(len(self._boxes), bool)

    def note(self, window: Window, indices: np.ndarray) -> None:
        boxes = self._boxes
        near = ((boxes[:, :2] < window.bounds[2:]) & (boxes[:, 2:] > window.bounds[:2])).all(axis=1)
        for index in np.flatnonzero(near & ~self._is_mapped):
            box = Window.between(*boxes[index].tolist()) & window
            self._is_mapped[index] = (indices[box.within(window)] != UNLABELLED).any()

    def write(self, dataset: gdal.Dataset) -> None:
        boxes = self._boxes[self._is_mapped].ravel().tolist()
        if boxes or self._is_known:
            record = _Record(self._grid.width, self._grid.height, tuple(boxes))
            dataset.SetMetadataItem(_BOXES, to_json(record), _DOMAIN)
            place = place_of(self._grid, self._image.fingerprint, boxes)
            dataset.SetMetadataItem(_LEDGER, write_ledger([place]) if boxes else _NONE)


def labelled_ground(classes: ClassRaster, model: str = "") -> tuple[np.ndarray, bool]:
    """Boxes over the training labels, in the map's pixels, and whether they are all known."""
    dataset, grid = classes.source.dataset, classes.grid
    with suppress(ValueError, OverflowError):
        record = from_json(_Record, dataset.GetMetadataItem(_BOXES, _DOMAIN) or "")
        if (record.width, record.height) == (grid.width, grid.height):
            return np.array(record.boxes, int).reshape(-1, 4), True
    name = dataset.GetMetadataItem(_LEDGER) or ""
    ledger = [place for place in read_ledger(name) or () if place.crs and grid.crs]
    places = [*(classes.places or ()), *ledger]
    is_known = classes.places is not None or bool(ledger) or name == _NONE
    if model:
        of_model, knows = places_on(Whereabouts(read_card(model)), classes.source)
        places, is_known = places + of_model, is_known or knows
    return boxes_on(dict.fromkeys(places), grid), is_known
