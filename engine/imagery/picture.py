"""One file of imagery: its colours or measurements, and where each of them is real."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain

import numpy as np

from ..contract.jobs import Raster
from ..contract.window import Window
from ..geo.alignment import Reading
from ..geo.bands import Band
from ..geo.roles import HEIGHT, VISIBLE
from ..geo.source import Source
from .collar import Collar, corner_levels

_BLANK = ((0, 0), (255, 255))


class Picture:
    """A palette image is read as its colours."""

    def __init__(self, raster: Raster) -> None:
        self.source = source = Source(raster)
        self.bands = source.all_bands
        if source.palette is not None:
            colour = replace(source.bands[0], dtype=np.dtype(np.uint8), scale=1, offset=0)
            self.bands = [replace(colour, role=role, mark=role) for role in VISIBLE]
        self.may_have_collar = source.raster.use_file_nodata
        self._collars_by_size: dict[Window, list[Collar]] = {}

    @property
    def may_have_gaps(self) -> bool:
        return self.source.may_have_gaps or self.source.palette is not None or bool(self._collars)

    def may_differ_in_gaps(self, bands: Sequence[Band]) -> bool:
        if len(bands) == 1 or self.source.palette is not None:
            return False
        is_stacked = len({self.source.parts[band.number - 1] for band in bands}) > 1
        return is_stacked or any(b.may_lack_values and b not in self._photograph for b in bands)

    def read(self, window: Window, bands: Sequence[Band]) -> Reading:
        source = self.source
        if source.palette is not None:
            indices = source.read(window)
            colours = _colours(source.palette, indices.pixels)
            pixels = colours[[self.bands.index(band) for band in bands]]
            known = (indices.valid & (colours[3] > 0))[None]
        else:
            nearest = source.stored(window, bands)
            pixels = source.smooth(window, bands, nearest)
            known = source.shown(window, bands).reshape(-1, window.height, window.width)
            if any(band.may_lack_values for band in bands):
                has_value = source.known(bands, nearest)
                if any(photo := [band in self._photograph for band in bands]):
                    has_value[photo] = has_value[photo].any(axis=0)
                known = known & has_value
        for collar in self._collars:
            with source.lock:
                known &= ~collar.mask(window)
        return pixels, known

    def without_values(self, bands: Sequence[Band], everywhere: bool) -> list[Band]:
        """The bands that have no value in a sample of the file, or anywhere in it."""
        whole, void = self.source.window, list(bands)
        for window in chain(whole.spread(4), whole.blocks(2048, 512) if everywhere else ()):
            if void:
                found = np.broadcast_to(self.read(window, void)[1].any(axis=(1, 2)), len(void))
                void = [
                    band for band, has_values in zip(void, found, strict=True) if not has_values
                ]
        return void

    @cached_property
    def _photograph(self) -> list[Band]:
        """The bands in which a nodata value of 0 or 255 is a colour, unless all of them hold it."""
        source = self.source
        bands = [band for band in source.bands if band.role in ("", "nir", *VISIBLE)]
        is_one_file = len({source.parts[band.number - 1] for band in bands}) == 1
        if not (
            is_one_file
            and 3 <= len(bands) <= 4
            and all(b.nodata and set(b.nodata) <= set(_BLANK) for b in bands)
        ):
            return []
        is_colour = sorted(band.role for band in bands) == sorted(VISIBLE)
        if is_colour or bands[0].dtype == np.uint8:
            return bands
        return bands if all(sample.max() <= 255 for sample in source.samples(bands)) else []

    @property
    def _collars(self) -> list[Collar]:
        with self.source.lock:
            if (size := self.source.window) not in self._collars_by_size:
                self._collars_by_size[size] = self._find_collars()
        return self._collars_by_size[size]

    def _find_collars(self) -> list[Collar]:
        """A file that declares some other no-data is believed, and so is a single band's."""
        source = self.source
        bands = [band for band in source.bands if band.role != HEIGHT][:4]
        declared = {span for band in bands for span in band.nodata}
        is_single = len(bands) == 1 and source.palette is None
        if not (self.may_have_collar and bands and declared <= set(_BLANK)):
            return []
        may_be_height = bands[0].dtype.kind != "u" and not self.bands[0].role
        if is_single and (may_be_height or (declared and not source.is_lossy)):
            return []

        def read(window: Window) -> np.ndarray:
            pixels = source.stored(window, bands)
            return pixels if source.palette is None else _colours(source.palette, pixels)[:3]

        def undeclared(window: Window) -> np.ndarray:
            if not (declared or source.is_masked):  # a mosaic's gaps lead to its sheets' collars
                return read(window)
            return np.where(source.read(window).valid, read(window), np.uint8(128))

        levels = corner_levels(undeclared, source.window, source.is_lossy)
        levels |= {int(level) for level, _ in declared if source.is_lossy}
        zoom = source.grid.width / source.native.width
        collar = partial(Collar, read, source.window, is_lossy=source.is_lossy, zoom=zoom)
        windows = [*source.window.spread(4), *source.window.spread(24)]
        return [
            each
            for each in map(collar, sorted(levels))
            if not all(each.is_blank(read(window)).all() for window in windows)  # a plain image
        ]


def _colours(palette: np.ndarray, indices: np.ndarray) -> np.ndarray:
    return np.moveaxis(palette.take(indices[0], axis=0, mode="clip"), -1, 0)
