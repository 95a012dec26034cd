"""The sheets of a mosaic as one scene."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path

import numpy as np

from ..contract import limits
from ..contract.errors import DcamError
from ..contract.window import Window
from ..geo.alignment import Alignment, Reading
from ..geo.grid import Grid
from ..geo.source import Source
from .scene import Scene
from .units import measure

_LATTICE = 9
_SLACK = 0.01  # of a pixel
_EMPTIEST, _ALWAYS_SMALL = 100, 10**9  # times the sheets' own ground; pixels
_WIDE = 4096  # a narrower PNG or JPEG is read from top to bottom anyway


class Mosaic(Scene):
    """On the first sheet's grid, extended. Where sheets overlap, the earliest with data is taken.

    Each sheet is read as it would be alone: with its own no-data, collar and order of bands.
    """

    def __init__(self, sheets: Sequence[Scene]) -> None:
        first = sheets[0]
        super().__init__(first.raster)
        self._sheets, self.chosen = sheets, first.chosen
        boxes = np.array([_bounds_on(first.native, sheet) for sheet in sheets])
        whole = Window.between(*boxes[:, :2].min(0).tolist(), *boxes[:, 2:].max(0).tolist())
        own = (boxes[:, 2:] - boxes[:, :2]).astype(float).prod(axis=1).sum()
        if whole.pixels > max(_EMPTIEST * own, _ALWAYS_SMALL):
            raise DcamError(
                "The sheets lie so far apart that their map would be nearly all empty; the farthest "
                "is {path}. Check its CRS, or map it by itself.",
                path=sheets[np.abs(boxes - np.median(boxes, axis=0)).sum(axis=1).argmax()].path,
            )
        limits.require_at_most(whole.pixels, limits.PIXELS, self.path, "pixels")
        self.native = self.grid = first.native.cropped(whole)

    @property
    def images(self) -> list[Source]:
        return [sheet.source for sheet in self._sheets]

    @cached_property
    def dtype(self) -> np.dtype:
        return np.result_type(*{sheet.dtype for sheet in self._sheets})

    @cached_property
    def may_lack_bands(self) -> bool:
        return any(sheet.may_lack_bands for sheet in self._sheets)

    @property
    def may_have_gaps(self) -> bool:
        return True

    def allow_random_access(self, scratch: Path) -> None:
        for sheet in (each for each in self._sheets if each.native.width > _WIDE):
            sheet.allow_random_access(scratch)

    def _read(self, window: Window) -> Reading:
        size, (boxes, readers) = (window.height, window.width), self._placed
        pixels = np.zeros((self.count, *size), self.dtype)
        known = np.zeros((self.count if self.may_lack_bands else 1, *size), bool)
        is_near = (boxes[:, :2] < window.bounds[2:]) & (boxes[:, 2:] > window.bounds[:2])
        for number in np.flatnonzero(is_near.all(axis=1)):
            part = Window.between(*boxes[number].tolist()) & window
            place = (slice(None), *part.within(window))
            if (is_open := ~known[place].all(axis=0)).any():
                values, has_value = readers[number](part)
                has_value = has_value if self.may_lack_bands else has_value.all(axis=0)
                where = True if is_open.all() else is_open
                np.copyto(pixels[place], values, where=where)
                np.copyto(known[place], has_value, where=where)
        return pixels, known

    @cached_property
    def _placed(self) -> tuple[np.ndarray, list[Callable[[Window], Reading]]]:
        readers = list(map(self._reader_of, self._sheets))
        first, *others = {sheet.dtype: sheet for sheet in reversed(self._sheets)}.values()
        for sheet in others:
            known, found = (measure(each, each.window) for each in (first, sheet))
            if known and found and not known.suits(found):
                raise DcamError(
                    "The values of {first} and {other} are of different ranges, so they are not "
                    "sheets of one image.",
                    first=first.path,
                    other=sheet.path,
                )
        return np.array([_bounds_on(self.grid, sheet) for sheet in self._sheets]), readers

    def _reader_of(self, sheet: Scene) -> Callable[[Window], Reading]:
        shifts = _lattice_on(self.grid, sheet) - sheet.native.lattice(_LATTICE)
        x, y = np.rint(shifts[0]).astype(int).tolist()
        if np.abs(shifts - (x, y)).max() < _SLACK:
            return lambda w: sheet._read(Window(w.left - x, w.top - y, w.width, w.height))
        alignment = Alignment(sheet.source, self, self.grid, 1)
        sheet.grid = sheet.source.grid
        return partial(alignment.read, read=sheet._read, smooth=True)


def _lattice_on(grid: Grid, sheet: Scene) -> np.ndarray:
    own = sheet.native
    points = grid.to_pixels(own.to_world(own.lattice(_LATTICE)), own.crs)
    if not (
        own.is_referenced and bool(own.crs) == bool(grid.crs) and (np.abs(points) < 2**40).all()
    ):
        raise DcamError(
            "{path} cannot be placed beside the other sheets. Check its georeference and CRS.",
            path=sheet.path,
        )
    return points


def _bounds_on(grid: Grid, sheet: Scene) -> np.ndarray:
    points = _lattice_on(grid, sheet)
    return np.r_[np.floor(points.min(0) + _SLACK), np.ceil(points.max(0) - _SLACK)].astype(np.int64)
