"""A band, as its file and its layer declare it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import reduce

import numpy as np
from osgeo import gdal_array

from ..contract.errors import DcamError
from ..contract.jobs import Raster
from .gdal_setup import gdal
from .roles import role_in, roles_in

ALPHA = "alpha"

# No measurement has these values, and files often use them for voids without saying so.
_SENTINELS = (-9999, -32767, -32768, -99999, -999999)
_LARGEST = 1e30


@dataclass(frozen=True)
class Band:
    path: str
    number: int  # in its file
    dtype: np.dtype
    role: str = ""
    mark: str = ""  # the role by its colour interpretation alone
    scale: float = 1.0
    offset: float = 0.0
    nodata: tuple[tuple[float, float], ...] = ()  # ranges of stored values
    has_sentinels: bool = False

    @property
    def is_scaled(self) -> bool:
        return (self.scale, self.offset) != (1, 0)

    @property
    def may_lack_values(self) -> bool:
        return bool(self.nodata) or self.has_sentinels or self.dtype.kind == "f"

    def lacks(self, stored: np.ndarray) -> np.ndarray:
        with np.errstate(over="ignore"):
            missing = [
                stored == _plain(low) if low == high else (stored >= low) & (stored <= high)
                for low, high in self.nodata
            ]
            if stored.dtype.kind == "f":
                missing.append(~(np.abs(stored) < _LARGEST))
        if self.has_sentinels and (low := stored <= max(_SENTINELS)).any():
            low[low] = np.isin(stored[low], _SENTINELS)
            missing.append(low)
        return reduce(np.logical_or, missing) if missing else np.zeros(stored.shape, bool)


def bands_of(dataset: gdal.Dataset, raster: Raster) -> list[Band]:
    """A description wins over a mark, since GDAL marks any three byte bands red, green and blue."""
    found = [dataset.GetRasterBand(number + 1) for number in range(dataset.RasterCount)]
    described = roles_in([_text(band.GetDescription()) for band in found])
    bands = []
    for band, role in zip(found, described, strict=True):
        name = gdal.GetColorInterpretationName(band.GetColorInterpretation())
        mark = ALPHA if name == "Alpha" else role_in(name)
        dtype = np.dtype(gdal_array.GDALTypeCodeToNumericTypeCode(band.DataType))
        if dtype.kind == "c":
            raise DcamError("{path} holds complex numbers, not an image.", path=raster.path)
        role = role or mark * (mark not in described)
        declared = Band(
            raster.path,
            band.GetBand(),
            dtype,
            role,
            mark,
            band.GetScale() or 1.0,
            band.GetOffset() or 0.0,
            has_sentinels=raster.use_file_nodata and dtype.kind in "if" and dtype.itemsize > 1,
        )
        ranges = [_stored(declared, *span) for n, *span in raster.nodata if n == declared.number]
        if raster.use_file_nodata and (value := band.GetNoDataValue()) is not None:
            ranges.append((value, value))
        bands.append(replace(declared, nodata=tuple(ranges)))
    return bands


def is_transparency(rows: np.ndarray) -> bool:
    """Whether these values are on or off, but for an edge or a smooth fade. Measurements are rough."""
    lit = rows[rows > 0]
    levels, counts = np.unique(lit, return_counts=True)
    if len(levels) <= 2 or (counts.max() > 0.8 * len(lit) and levels[counts.argmax()] >= 64):
        return True
    is_between = ((rows > 0) & (rows < levels[-1]))[1:-1]
    roughness = np.abs(np.diff(rows.astype(float), 2))[is_between]
    return bool(counts[-1] > len(lit) / 5 and np.median(roughness) <= levels[-1] / 250)


def _stored(band: Band, low: float, high: float) -> tuple[float, float]:
    """QGIS compares a layer's own no-data with the values after scale and offset."""
    if not band.is_scaled:
        return low, high
    low, high = sorted((value - band.offset) / band.scale for value in (low, high))
    slack = 0.01 if band.dtype.kind != "f" else 1e-6 * min(abs(low), abs(high), 1e30)
    return low - slack, high + slack


def _text(description: str | bytes) -> str:
    return description if isinstance(description, str) else ""


def _plain(value: float) -> float:
    """Whole numbers as int, so that comparing with them does not widen the pixels."""
    return int(value) if abs(value) < 2**31 and value == int(value) else value
