"""A raster that says which pixels of an image are of no use, such as clouds."""

from __future__ import annotations

import numpy as np

from ..contract.errors import DcamError
from ..contract.jobs import Raster
from ..contract.window import Window
from ..geo.alignment import Reading
from ..geo.bands import Band
from ..geo.source import Source

_MOST_FLAGS = 24  # different values


class Mask:
    """The listed values mask. By default all do but 0 and the mask's own no-data."""

    def __init__(self, raster: Raster, values: tuple[float, ...]) -> None:
        self.source, self._values = Source(raster), values
        self.band = self._flag_band()

    def read(self, window: Window) -> Reading:
        stored = self.source.stored(window, [self.band])
        if self._values:
            masked = np.isin(stored, self._values)
        else:
            masked = (stored != 0) & ~self.band.lacks(stored)
        return masked, self.source.shown(window)[None]

    def _flag_band(self) -> Band:
        """Of several bands, the one that holds a few whole numbers: a scene often has its own mask."""
        bands = self.source.bands
        if len(bands) > 1:
            values = np.hstack(list(self.source.samples(bands)))
            if not (values == values[0]).all():  # a grey picture's three bands say the same
                bands = [
                    band
                    for band, own in zip(bands, values, strict=True)
                    if len(flags := np.unique(own[~band.lacks(own)])) <= _MOST_FLAGS
                    and ((flags % 1 == 0) & (flags >= 0) & (flags <= 255)).all()
                ]
                if len(bands) != 1:
                    raise DcamError(
                        "The mask {path} has {count} bands, and it is not clear which one masks. "
                        "Save that band as a file of its own.",
                        path=self.source.path,
                        count=len(values),
                    )
        return bands[0]
