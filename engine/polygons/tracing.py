"""From a class raster to polygons in pixel coordinates, which share their edges exactly."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import shapely

from ..contract.classes import UNLABELLED
from ..contract.feedback import Feedback
from ..contract.window import Window
from ..geo.gdal_setup import gdal, ogr, writing, written
from ..geo.sieve import pixels_in, sieve, strips
from ..labels.corrections import Corrections
from ..maps.class_raster import ClassRaster
from ..maps.rims import rims_of
from .junctions import Junctions

_BATCH = 5_000


@dataclass(frozen=True)
class Polygons:
    shapes: np.ndarray
    indices: np.ndarray  # of their classes
    confidence: Sequence[float] = ()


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
        self._wanted, self._scratch, self._feedback = list(wanted), scratch, feedback
        self._corrections, self._window = corrections, window or classes.grid.window
        self._objects = {n: each for n, each in classes.objects.items() if n in wanted}
        least = pixels_in(min_area, classes.grid)
        with writing(str(scratch)):
            with written(self._in_rows(classes, scratch / "indices.tif")) as raster:
                if least > 1:
                    sieve(raster.GetRasterBand(1), least)
                    for strip in strips(self._window, 4) if corrections else ():
                        self._correct(raster, strip)
            self._raster = gdal.Open(str(scratch / "indices.tif"))

    def polygons(self) -> Iterator[Polygons]:
        """The 4-connected patches, in batches."""

        def tell(fraction: float, *_: object) -> bool:
            self._feedback.progress("Making polygons", fraction)
            return True

        def junctions_of(path: str) -> Junctions:
            with gdal.Open(path) as own_handle:
                return Junctions(own_handle)

        path, band = str(self._scratch / "traced.fgb"), self._raster.GetRasterBand(1)
        with writing(path), ThreadPoolExecutor(1) as other_core:
            finding = other_core.submit(junctions_of, self._raster.GetDescription())
            with written(gdal.GetDriverByName("FlatGeobuf").Create(path, 0, 0, 0, 0)) as store:
                layer = store.CreateLayer("traced", None, ogr.wkbPolygon, ["SPATIAL_INDEX=NO"])
                layer.CreateField(ogr.FieldDefn("index", ogr.OFTInteger))
                # No mask: GDAL would hold the outline of all masked ground until the end.
                gdal.Polygonize(band, None, layer, 0, callback=tell)
                count = layer.GetFeatureCount()
            junctions = finding.result()
        with writing(path), gdal.OpenEx(path, gdal.OF_VECTOR) as traced:
            options = [f"MAX_FEATURES_IN_BATCH={_BATCH}", "INCLUDE_FID=NO"]
            for batch in traced.GetLayer(0).GetArrowStreamAsNumPy(options):
                count -= len(batch["index"])
                keep = np.isin(indices := batch["index"] & 255, self._wanted)
                shapes = junctions.inserted(shapely.from_wkb(batch["wkb_geometry"][keep]))
                if any(corner := self._window.bounds[:2]):
                    shapes = shapely.transform(shapes, lambda points: points + corner)
                yield Polygons(shapes, indices[keep])
            if count:
                raise RuntimeError("polygons were lost")

    def of_class(self, polygons: Polygons, index: int) -> Polygons:
        """Without the specks, if it is a class of objects."""
        keep = polygons.indices == index
        if index in self._objects:
            for n in np.flatnonzero(
                keep & (shapely.area(polygons.shapes) < self._objects[index].least)
            ):
                box = Window.between(*map(int, polygons.shapes[n].bounds))
                keep[n] = bool(self._corrections) and self._corrections.mask(box).any()
        return Polygons(polygons.shapes[keep], polygons.indices[keep])

    def close(self) -> None:
        self._raster.Close()

    def mask_of(self, index: int) -> Callable[[Window], np.ndarray]:
        return lambda w: self._raster.ReadAsArray(w.left, w.top, w.width, w.height) & 255 == index

    def _in_rows(self, classes: ClassRaster, path: Path) -> gdal.Dataset:
        """The map in strips, as GDAL's tracer reads it, and without a georeference."""
        whole, corrections = self._window, self._corrections
        rims = rims_of(classes, self._feedback) if self._objects else None

        def indices_in(window: Window) -> np.ndarray:
            corrections.apply(window, indices := classes.read(window))
            return indices

        parts = list(strips(whole, 4 if rims else 1))
        values: Iterator[np.ndarray] = map(indices_in, parts)
        if rims:
            from .separation import numbered

            def read(window: Window) -> tuple[np.ndarray, np.ndarray]:
                is_rim = rims.read(window).pixels[0] > 0
                return indices_in(window), is_rim & ~corrections.mask(
                    window
                ) if corrections else is_rim

            values = numbered(read, parts, self._objects)
        raster = gdal.GetDriverByName("GTiff").Create(
            str(path),
            whole.width,
            whole.height,
            1,
            gdal.GDT_Int32 if rims else gdal.GDT_Byte,
            ["COMPRESS=ZSTD", "ZSTD_LEVEL=1", "BIGTIFF=IF_SAFER", "BLOCKYSIZE=16"],
        )
        raster.GetRasterBand(1).SetNoDataValue(UNLABELLED)
        for strip, own in zip(parts, values, strict=True):
            self._feedback.progress("Making polygons", 0)
            raster.WriteArray(own, 0, strip.top - whole.top)
        return raster

    def _correct(self, raster: gdal.Dataset, strip: Window) -> None:
        top = strip.top - self._window.top
        values = raster.ReadAsArray(0, top, strip.width, strip.height)
        if self._corrections.apply(strip, indices := values.astype(np.uint8)).any():
            raster.WriteArray(np.where(indices == values & 255, values, indices), 0, top)
