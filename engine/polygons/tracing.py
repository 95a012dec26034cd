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
from .junctions import Junctions

_BATCH = 5_000


@dataclass(frozen=True)
class Polygons:
    shapes: np.ndarray
    indices: np.ndarray  # of their classes
    confidence: Sequence[float] = ()

    def of_class(self, index: int) -> Polygons:
        return Polygons(self.shapes[self.indices == index], self.indices[self.indices == index])


class Tracing:
    """The wanted class indices of a map, after its small patches have joined a neighbour.

    What was corrected stays as it was drawn, however small.
    """

    def __init__(
        self,
        classes: ClassRaster,
        corrections: Corrections,
        wanted: Sequence[int],
        min_area: float,
        scratch: Path,
        feedback: Feedback,
    ) -> None:
        self._wanted, self._scratch, self._feedback = list(wanted), scratch, feedback
        least = pixels_in(min_area, classes.grid)
        with writing(str(scratch)):
            with written(_in_rows(classes, corrections, scratch / "indices.tif")) as raster:
                if least > 1:
                    sieve(raster.GetRasterBand(1), least)
                    for strip in strips(classes.grid.window) if corrections else ():
                        indices = raster.ReadAsArray(0, strip.top, strip.width, strip.height)
                        if corrections.apply(strip, indices).any():
                            raster.WriteArray(indices, 0, strip.top)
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
                keep = np.isin(batch["index"], self._wanted)
                shapes = shapely.from_wkb(batch["wkb_geometry"][keep])
                yield Polygons(junctions.inserted(shapes), batch["index"][keep])
            if count:
                raise RuntimeError("polygons were lost")

    def close(self) -> None:
        self._raster.Close()

    def mask_of(self, index: int) -> Callable[[Window], np.ndarray]:
        return lambda w: self._raster.ReadAsArray(w.left, w.top, w.width, w.height) == index


def _in_rows(classes: ClassRaster, corrections: Corrections, path: Path) -> gdal.Dataset:
    """The map in strips, as GDAL's tracer reads it, and without a georeference."""
    grid = classes.grid
    raster = gdal.GetDriverByName("GTiff").Create(
        str(path),
        grid.width,
        grid.height,
        1,
        gdal.GDT_Byte,
        ["COMPRESS=PACKBITS", "BIGTIFF=IF_SAFER", "BLOCKYSIZE=16"],
    )
    raster.GetRasterBand(1).SetNoDataValue(UNLABELLED)
    for strip in strips(grid.window):
        corrections.apply(strip, indices := classes.read(strip))
        raster.WriteArray(indices, 0, strip.top)
    return raster
