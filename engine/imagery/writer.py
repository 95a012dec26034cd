"""Tiled, compressed GeoTIFFs, written window by window."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import numpy as np
from osgeo import gdal_array

from .gdal_setup import gdal, writing
from .grid import Grid

_BLOCK = 512


@contextmanager
def geotiff(
    path: str, grid: Grid, dtype: np.dtype, nodata: int | None, bands: int = 1
) -> Iterator[gdal.Dataset]:
    """A new raster, which gets its overviews when the block ends."""
    options = [
        "TILED=YES",
        f"BLOCKXSIZE={_BLOCK}",
        f"BLOCKYSIZE={_BLOCK}",
        "COMPRESS=DEFLATE",
        "ZLEVEL=3",
        "BIGTIFF=IF_SAFER",
        "INTERLEAVE=BAND",
        "PHOTOMETRIC=MINISBLACK",
    ]
    data_type = gdal_array.NumericTypeCodeToGDALTypeCode(dtype)
    with writing(path):
        dataset = gdal.GetDriverByName("GTiff").Create(
            path, grid.width, grid.height, bands, data_type, options
        )
        try:
            grid.stamp(dataset)
            if nodata is not None:
                for number in range(1, bands + 1):
                    dataset.GetRasterBand(number).SetNoDataValue(nodata)
            yield dataset
            levels = range(1, (max(grid.width, grid.height) // 128).bit_length())
            dataset.FlushCache()
            dataset.BuildOverviews("NEAREST", [2**level for level in levels] or [2])
        except BaseException:
            with suppress(RuntimeError):
                dataset.MarkSuppressOnClose()
                dataset.Close()
            raise
        dataset.Close()
