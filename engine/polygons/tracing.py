"""From a class raster to polygons in pixel coordinates, which share their edges exactly."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np
import shapely
from osgeo import gdal_array

from ..contract.classes import UNLABELLED
from ..contract.feedback import Feedback
from ..contract.window import Window
from ..geo.gdal_setup import gdal, writing, written
from ..geo.sieve import pixels_in, sieve, strips
from ..labels.corrections import Corrections
from ..maps.class_raster import ClassRaster
from ..maps.rims import rims_of
from ..runtime.ahead import map_ahead
from ..runtime.cores import core_count
from .corners import Strip, strip_of
from .patches import Patches, framed, whole_patches
from .rings import Rings
from .simplify import kept_places

_PIXEL_BYTES = 4  # by which strips are sized
_MOST_THREADS = 3


@dataclass(frozen=True)
class Polygons:
    shapes: np.ndarray
    indices: np.ndarray  # of their classes
    confidence: Sequence[float] = ()
    smooth: np.ndarray | None = None  # the shapes, simplified


class Tracing:
    """The wanted class indices of a map, after its small patches have joined a neighbour.

    What was corrected stays as it was drawn, however small. Objects that touch are apart.
    """

    def __init__(
        self,
        classes: ClassRaster,
        corrections: Corrections,
        wanted: Sequence[int],
        min_area: float,
        scratch: Path,
        feedback: Feedback,
        window: Window | None = None,
    ) -> None:
        self._classes, self._corrections, self._feedback = classes, corrections, feedback
        self._is_wanted, self._window = np.isin(range(256), wanted), window or classes.grid.window
        self._objects = {n: each for n, each in classes.objects.items() if n in wanted}
        self._parts = list(strips(self._window, _PIXEL_BYTES))
        self._sieved: gdal.Dataset | None = None
        if (least := pixels_in(min_area, classes.grid)) > 1:
            self._sieve(least, str(scratch / "sieved.tif"))

    def polygons(self, metres: float = 0) -> Iterator[Polygons]:
        """The 4-connected patches, in batches. With `metres`, they are also simplified by that."""
        tolerance = metres and metres / np.sqrt(self._classes.grid.centre_pixel[2])
        origin, threads = (self._window.left, self._window.top), min(core_count(), _MOST_THREADS)

        def studied(frame: tuple[np.ndarray, int]) -> Strip:
            kept = kept_places(frame[0], self._is_wanted, tolerance) if metres else None
            return strip_of(*frame, self._is_wanted, kept)

        def outlined(patches: Patches) -> Polygons:
            rings = Rings(patches, self._window.width + 2)
            smooth = rings.polygons(origin, only_kept=True) if metres else None
            return Polygons(rings.polygons(origin), patches.values, smooth=smooth)

        with closing(map_ahead(studied, framed(self._values()), threads, threads)) as found:
            yield from map_ahead(outlined, whole_patches(found), 1, 2)

    def of_class(self, polygons: Polygons, index: int) -> Polygons:
        """Without the specks, if it is a class of objects."""
        keep = polygons.indices == index
        if index in self._objects:
            is_speck = keep & (shapely.area(polygons.shapes) < self._objects[index].least)
            for n in np.flatnonzero(is_speck):
                box = Window.between(*map(int, polygons.shapes[n].bounds))
                keep[n] = bool(self._corrections) and self._corrections.mask(box).any()
        return Polygons(polygons.shapes[keep], polygons.indices[keep])

    def close(self) -> None:
        if self._sieved:
            self._sieved.Close()

    def mask_of(self, index: int) -> Callable[[Window], np.ndarray]:
        return lambda window: self._read(window) & 255 == index

    def _values(self) -> Iterator[np.ndarray]:
        """For each strip: the class index, plus 256 times the number of any object."""
        values: Iterator[np.ndarray] = map(self._read, self._parts)
        if self._objects and not self._sieved and (rims := rims_of(self._classes, self._feedback)):
            from .separation import numbered

            def read(window: Window) -> tuple[np.ndarray, np.ndarray]:
                is_rim = rims.read(window).pixels[0] > 0
                if self._corrections:
                    is_rim &= ~self._corrections.mask(window)
                return self._read(window), is_rim

            values = numbered(read, self._parts, self._objects)
        for number, each in enumerate(values):
            self._feedback.progress("Making polygons", number / len(self._parts))
            yield each

    def _read(self, window: Window) -> np.ndarray:
        if not self._sieved:
            self._corrections.apply(window, indices := self._classes.read(window))
            return indices
        left, top = window.left - self._window.left, window.top - self._window.top
        values = self._sieved.ReadAsArray(left, top, window.width, window.height)
        if not self._corrections:
            return values
        self._corrections.apply(window, indices := values.astype(np.uint8))
        return np.where(indices == values & 255, values, indices)

    def _sieve(self, least: int, path: str) -> None:
        """GDAL's sieve needs a file, which it reads by rows."""
        first = next(values := self._values())
        size, kind = (self._window.width, self._window.height, 1), first.dtype
        options = ["COMPRESS=ZSTD", "ZSTD_LEVEL=1", "BIGTIFF=IF_SAFER", "BLOCKYSIZE=16"]
        with writing(path):
            code = gdal_array.NumericTypeCodeToGDALTypeCode(kind)
            with written(
                gdal.GetDriverByName("GTiff").Create(path, *size, code, options)
            ) as raster:
                raster.GetRasterBand(1).SetNoDataValue(UNLABELLED)
                for strip, own in zip(self._parts, chain([first], values), strict=True):
                    raster.WriteArray(own, 0, strip.top - self._window.top)
                sieve(raster.GetRasterBand(1), least)
            self._sieved = gdal.Open(path)
