"""GDAL as the engine needs it. The other modules import it from here."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from osgeo import gdal, ogr, osr

from ..contract.errors import DcamError, UnknownFormatError

__all__ = [
    "gdal",
    "limit_cache",
    "ogr",
    "osr",
    "reading",
    "spatial_reference",
    "writing",
    "written",
]

_NO_DRIVER = "not recognized as"

gdal.UseExceptions()
ogr.UseExceptions()
osr.UseExceptions()
# Otherwise a truncated JPEG reads as grey.
gdal.SetConfigOption("GDAL_ERROR_ON_LIBJPEG_WARNING", "TRUE")
# conda lets PROJ fetch datum grids, and a server that fails then stalls a job for minutes.
osr.SetPROJEnableNetwork(False)
if _grids := os.environ.get("DCAM_GRID_FOLDERS"):  # where QGIS keeps its own
    osr.SetPROJSearchPaths([*osr.GetPROJSearchPaths(), *_grids.split(os.pathsep)])


def limit_cache(megabytes: int) -> None:
    """GDAL's own limit is a share of the machine's memory, which would not keep ours flat."""
    gdal.SetCacheMax(megabytes * 2**20)


def spatial_reference(definition: str) -> osr.SpatialReference | None:
    """From WKT or "EPSG:n" only: model files hold these, and other forms can name a URL."""
    if not definition:
        return None
    reference = osr.SpatialReference()
    try:
        if definition.startswith("EPSG:"):
            reference.ImportFromEPSG(int(definition[5:]))
        else:
            reference.ImportFromWkt(definition)
    except (RuntimeError, ValueError, TypeError, OverflowError) as error:
        raise DcamError("{crs} is not a known CRS.", crs=definition[:80]) from error
    reference.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    return reference


@contextmanager
def reading(path: str) -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:
        kind = UnknownFormatError if _NO_DRIVER in str(error) else DcamError  # for a mosaic's part
        raise kind("Cannot read {path}: {cause}", path=path, cause=error) from error


@contextmanager
def writing(path: str) -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:
        raise DcamError(
            "Cannot write {path}; is the disk full? {cause}", path=path, cause=error
        ) from error


@contextmanager
def written(dataset: gdal.Dataset) -> Iterator[gdal.Dataset]:
    """Closes the dataset. Some drivers tell of a failed last write only by a return code."""
    try:
        yield dataset
    except BaseException:
        with suppress(RuntimeError):
            dataset.Close()
        raise
    if dataset.Close():
        raise RuntimeError("its end could not be written")
