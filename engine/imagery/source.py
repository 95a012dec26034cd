"""The one reader of pixels, for training and prediction alike."""

from __future__ import annotations

import hashlib
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache, reduce
from pathlib import Path

import numpy as np
from osgeo import gdal_array

from .. import limits
from ..errors import DcamError, UnknownFormatError
from ..jobs import Raster
from .gdal_setup import gdal, reading
from .grid import Grid
from .mosaic import covered_boxes, file_states
from .patch import Patch
from .window import Window

_VISIBLE = (gdal.GCI_RedBand, gdal.GCI_GreenBand, gdal.GCI_BlueBand)
_SEQUENTIAL_DRIVERS = ("PNG", "JPEG", "GIF", "BIGGIF")
_SAME_RESOLUTION = 1.1  # training varies the scale by more than this


class Source:
    """Chosen bands of a raster. By default: red, green and blue, then the rest but alpha."""

    def __init__(self, raster: Raster, bands: tuple[int, ...] = (), indexed: bool = False) -> None:
        """A palette image is read as colours, or as its indices if `indexed`."""
        self.raster = raster
        self.path = self._readable_path = raster.path
        self._lock = threading.Lock()
        dataset = self.dataset
        limits.require_at_most(dataset.RasterCount, limits.BANDS, self.path, "bands")
        self.native = self.grid = Grid.of(dataset, raster.crs)
        limits.require_at_most(self.grid.window.pixels, limits.PIXELS, self.path, "pixels")
        roles = {
            number: dataset.GetRasterBand(number).GetColorInterpretation()
            for number in range(1, dataset.RasterCount + 1)
        }
        self.palette = _palette(dataset)
        self._expands = self.palette is not None and not indexed
        self.bands = (1,) if self.palette is not None else bands or _default_bands(roles)
        if not self.bands or not set(self.bands) <= set(roles):
            raise DcamError(
                "{path} has {count} bands, so bands {bands} cannot be read. Set BANDS.",
                path=self.path,
                count=len(roles),
                bands=list(self.bands),
            )
        self.count = 3 if self._expands else len(self.bands)
        visible = [index for index, band in enumerate(self.bands) if roles[band] in _VISIBLE]
        self.visible = tuple(visible or range(min(self.count, 3)))
        chosen = [dataset.GetRasterBand(number) for number in self.bands]
        self.dtype = np.result_type(
            *(gdal_array.GDALTypeCodeToNumericTypeCode(band.DataType) for band in chosen)
        )
        if self.dtype.kind == "c":
            raise DcamError("{path} holds complex numbers, not an image.", path=self.path)
        self._alphas = [
            number
            for number, role in roles.items()
            if role == gdal.GCI_AlphaBand and number not in self.bands
        ]
        flags = chosen[0].GetMaskFlags()
        self._has_mask = (
            flags not in (gdal.GMF_ALL_VALID, gdal.GMF_NODATA) and not flags & gdal.GMF_ALPHA
        )
        self.block_width: int = chosen[0].GetBlockSize()[0]
        self._nodata = [self._nodata_ranges(band) for band in chosen]
        with reading(self.path):
            self._mosaic = covered_boxes(dataset, self.bands[0])

    @property
    def dataset(self) -> gdal.Dataset:
        return _open(self, self._readable_path)

    @property
    def window(self) -> Window:
        return self.grid.window

    @property
    def may_have_gaps(self) -> bool:
        masked = self._alphas or self._has_mask or any(self._nodata) or self._expands
        return bool(masked) or self._mosaic is not None or self.dtype.kind == "f"

    @cached_property
    def files(self) -> list[str]:
        return list(_open(self, self.path).GetFileList() or [])

    @cached_property
    def fingerprint(self) -> str:
        """Tells one image from another of the same size, where no CRS does."""
        centre = Window(self.native.width // 2, self.native.height // 2, 1, 1).grown(128)
        with self._lock, reading(self.path):
            window = centre & self.native.window
            pixels = self.dataset.ReadRaster(window.left, window.top, window.width, window.height)
        return hashlib.sha256(repr(self.native.window).encode() + pixels).hexdigest()[:16]

    def signature(self) -> object:
        """Changes when the raster's settings, or any file behind it, change."""
        return self.raster, self.bands, self.grid, file_states(self.files)

    def resample_to(self, resolution: float | None, exactly: bool = False) -> None:
        """Read at this many metres a pixel from now on, if both resolutions are known."""
        own = self.native.resolution
        if exactly and own is None:
            raise DcamError("RESOLUTION cannot be used: {path} has no CRS.", path=self.path)
        if own is None or resolution is None:
            return
        factor = own / resolution
        if factor > limits.UPSAMPLING:
            raise DcamError(
                "{path} has pixels of {own} m, too coarse to read at {resolution} m. Use finer "
                "imagery, train a model on this imagery, or set RESOLUTION to {own}.",
                path=self.path,
                own=f"{own:.4g}",
                resolution=f"{resolution:.4g}",
            )
        if max(factor, 1 / factor) > (1.005 if exactly else _SAME_RESOLUTION):
            size = (
                max(round(side * factor), 1) for side in (self.native.width, self.native.height)
            )
            self.grid = self.native.resized(*size)
            limits.require_at_most(self.grid.window.pixels, limits.PIXELS, self.path, "pixels")

    def allow_random_access(self, scratch: Path) -> None:
        """PNG and JPEG decode only from the top, so a large one is read from a decoded copy."""
        if self.dataset.GetDriver().ShortName in _SEQUENTIAL_DRIVERS:
            copy = str(scratch / f"decoded-{id(self)}.tif")
            with reading(self.path):
                gdal.Translate(copy, self.dataset, creationOptions=["TILED=YES"]).Close()
            self._readable_path = copy

    def read(self, window: Window, nearest: bool = False) -> Patch:
        """The part of `window` that lies on the raster. Invalid pixels hold arbitrary values."""
        window &= self.grid.window
        with self._lock, reading(self.path):
            dataset = self.dataset
            pixels = exact = self._read(dataset, window, self.bands)
            if self.grid is not self.native and self.palette is None and not nearest:
                shrinks = self.grid.width < self.native.width
                method = gdal.GRIORA_Average if shrinks else gdal.GRIORA_Bilinear
                pixels = self._read(dataset, window, self.bands, method)
            valid = self._has_values(exact)
            for alpha in self._alphas:
                valid &= self._read(dataset, window, (alpha,))[0] > 0
            if self._has_mask:
                mask = dataset.GetRasterBand(self.bands[0]).GetMaskBand()
                valid &= (
                    mask.ReadAsArray(*self._native_box(window), window.width, window.height) > 0
                )
        if self._mosaic is not None:
            valid &= self._covered(window, self._mosaic)
        if self._expands and self.palette is not None:
            colours = np.moveaxis(self.palette.take(pixels[0], axis=0, mode="clip"), -1, 0)
            pixels, valid = colours[:3], valid & (colours[3] > 0)
        if pixels.dtype.kind == "f":
            pixels = np.nan_to_num(np.where(valid, pixels, 0), nan=0, posinf=0, neginf=0).clip(
                -1e30, 1e30
            )
        return Patch(window, pixels, valid)

    def _read(
        self,
        dataset: gdal.Dataset,
        window: Window,
        bands: tuple[int, ...],
        method: int = gdal.GRIORA_NearestNeighbour,
    ) -> np.ndarray:
        pixels = dataset.ReadAsArray(
            *self._native_box(window),
            buf_xsize=window.width,
            buf_ysize=window.height,
            band_list=list(bands),
            resample_alg=method,
        )
        if pixels is None:
            raise RuntimeError(gdal.GetLastErrorMsg())
        return pixels.reshape(len(bands), window.height, window.width)

    def _native_box(self, window: Window) -> tuple[float, float, float, float]:
        left, right = (x * self.native.width / self.grid.width for x in window.bounds[::2])
        top, bottom = (y * self.native.height / self.grid.height for y in window.bounds[1::2])
        return left, top, right - left, bottom - top

    def _nodata_ranges(self, band: gdal.Band) -> list[tuple[float, float]]:
        ranges = [
            (low, high) for number, low, high in self.raster.nodata if number == band.GetBand()
        ]
        value = band.GetNoDataValue()
        if value is not None and self.raster.use_file_nodata:
            ranges.append((value, value))
        return ranges

    def _has_values(self, pixels: np.ndarray) -> np.ndarray:
        """A pixel lacks data only if every band that has a nodata value lacks it."""
        is_float = pixels.dtype.kind == "f"
        valid = np.full(pixels.shape[1:], not any(self._nodata))
        for band, ranges in zip(pixels, self._nodata, strict=True):
            if ranges:
                with np.errstate(over="ignore"):
                    missing = [
                        band == _plain(low) if low == high else (band >= low) & (band <= high)
                        for low, high in ranges
                    ]
                missing += [~np.isfinite(band)] if is_float else []
                valid |= ~reduce(np.logical_or, missing)
        return valid & np.isfinite(pixels).any(axis=0) if is_float else valid

    def _covered(self, window: Window, parts: np.ndarray) -> np.ndarray:
        scale = np.array(
            [self.grid.width / self.native.width, self.grid.height / self.native.height]
        )
        boxes = np.rint(parts * np.tile(scale, 2)).astype(int)
        near = (boxes[:, :2] < window.bounds[2:]) & (boxes[:, 2:] > window.bounds[:2])
        covered = np.zeros((window.height, window.width), bool)
        for box in boxes[near.all(axis=1)].tolist():
            covered[(Window.between(*box) & window).within(window)] = True
        return covered


@lru_cache(maxsize=100)  # bounds the open files, however many sources there are
def _open(owner: Source, path: str) -> gdal.Dataset:
    try:
        return gdal.OpenEx(path, gdal.OF_RASTER | gdal.OF_VERBOSE_ERROR)
    except RuntimeError as error:
        raise UnknownFormatError("Cannot read {path}: {cause}", path=path, cause=error) from error


@contextmanager
def sources_closed() -> Iterator[None]:
    """Windows can neither move nor remove a file that is still open."""
    try:
        yield
    finally:
        _open.cache_clear()


def _plain(value: float) -> float:
    """Whole numbers as int, so that comparing with them does not widen the pixels."""
    return int(value) if abs(value) < 2**31 and value == int(value) else value


def _default_bands(roles: dict[int, int]) -> tuple[int, ...]:
    colours = [band for role in _VISIBLE for band in roles if roles[band] == role]
    first = colours if len(colours) == 3 else []
    return (*first, *(b for b in roles if b not in first and roles[b] != gdal.GCI_AlphaBand))


def _palette(dataset: gdal.Dataset) -> np.ndarray | None:
    table = dataset.GetRasterBand(1).GetColorTable() if dataset.RasterCount else None
    if table is None:
        return None
    return np.array([table.GetColorEntry(index) for index in range(table.GetCount())], np.uint8)
