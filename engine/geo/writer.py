"""Tiled, compressed GeoTIFFs, written window by window."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from osgeo import gdal_array

from .gdal_setup import gdal, writing, written
from .grid import Grid

_BLOCK = 512


@contextmanager
def geotiff(
    path: str,
    grid: Grid,
    dtype: np.dtype,
    nodata: int | None,
    bands: int = 1,
    is_shown: bool = True,
) -> Iterator[gdal.Dataset]:
    """A new raster, which gets overviews when the block ends if it `is_shown`."""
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
    levels = range(1, (max(grid.width, grid.height) // 128).bit_length())
    factors = ([2**level for level in levels] or [2]) * is_shown
    driver = gdal.GetDriverByName("GTiff")
    with writing(path):
        with written(
            driver.Create(path, grid.width, grid.height, bands, data_type, options)
        ) as dataset:
            try:
                grid.stamp(dataset)
                if nodata is not None:
                    for number in range(1, bands + 1):
                        dataset.GetRasterBand(number).SetNoDataValue(nodata)
                yield dataset
            except BaseException:
                dataset.MarkSuppressOnClose()  # or every empty block would now be written
                raise
            dataset.FlushCache()
            dataset.BuildOverviews("NEAREST", factors)
            names = dataset.GetRasterBand(1).GetCategoryNames()
        _read_back(path, len(factors), names)


def _read_back(path: str, overviews: int, names: list[str] | None) -> None:
    """GDAL loses some failures to write, those in the overviews and the .aux.xml among them."""
    with gdal.Open(path) as dataset:
        first = dataset.GetRasterBand(1)
        if (first.GetOverviewCount(), first.GetCategoryNames()) != (overviews, names):
            raise RuntimeError("its overviews or class names are missing")
        for band in map(dataset.GetRasterBand, range(1, dataset.RasterCount + 1)):
            for level in (band, *map(band.GetOverview, range(overviews))):
                width, height = level.GetBlockSize()
                for row, column in np.ndindex(-(-level.YSize // height), -(-level.XSize // width)):
                    if not level.GetMetadataItem(f"BLOCK_SIZE_{column}_{row}", "TIFF"):
                        raise RuntimeError("a block is missing")
                    if level is not band:  # that was read to make the overviews
                        level.ReadBlock(column, row)
