"""One raster file: its stored values, and where it has none."""

from __future__ import annotations

import hashlib
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from pathlib import Path

import numpy as np

from ..arrays.patch import Patch
from ..contract import limits
from ..contract.errors import DcamError, UnknownFormatError, listing
from ..contract.jobs import Raster
from ..contract.window import Window
from .bands import ALPHA, Band, bands_of, is_transparency
from .gdal_setup import gdal, reading, writing, written
from .grid import Grid
from .mosaic import covered_boxes, parts_of
from .resampling import resized, resized_around_voids

_SEQUENTIAL_DRIVERS = ("PNG", "JPEG", "GIF", "BIGGIF")


class Source:
    def __init__(self, raster: Raster) -> None:
        self.raster = raster
        self.path = self._readable_path = raster.path
        self.lock = threading.RLock()
        dataset = self.dataset
        _require_bands(dataset, self.path)
        self.native = self.grid = replace(Grid.of(dataset, raster.crs), datums=raster.datums)
        limits.require_at_most(self.grid.window.pixels, limits.PIXELS, self.path, "pixels")
        self.palette = _palette(dataset)
        self.all_bands = bands_of(dataset, raster)
        first = dataset.GetRasterBand(1)
        self.block_width: int = first.GetBlockSize()[0]
        flags = first.GetMaskFlags()
        self._has_mask = (
            flags not in (gdal.GMF_ALL_VALID, gdal.GMF_NODATA) and not flags & gdal.GMF_ALPHA
        )
        with reading(self.path):
            self.parts = [parts_of(dataset, band.number) for band in self.all_bands]
            boxes = {parts: covered_boxes(parts) for parts in set(self.parts)}
        self._covers = [boxes[parts] for parts in self.parts]
        self.alphas = [b for b in self.all_bands if b.role == ALPHA and self._is_transparency(b)]
        self.all_bands = [
            replace(band, role="") if band.role == ALPHA and band not in self.alphas else band
            for band in self.all_bands
        ]
        bands = [band for band in self.all_bands if band not in self.alphas]
        self.bands = bands if self.palette is None else bands[:1]

    @property
    def dataset(self) -> gdal.Dataset:
        return _open(self, self._readable_path)

    @property
    def window(self) -> Window:
        return self.grid.window

    @property
    def is_masked(self) -> bool:
        return bool(self.alphas or self._has_mask)

    @property
    def may_have_gaps(self) -> bool:
        return self.is_masked or any(self.parts) or any(band.may_lack_values for band in self.bands)

    @cached_property
    def is_lossy(self) -> bool:
        """A mosaic is taken to be like its first file."""
        with suppress(RuntimeError):  # reading it will say what is wrong
            return _is_lossy(gdal.Open(self.parts[0][0].path if self.parts[0] else self.path))
        return False

    @cached_property
    def fingerprint(self) -> str:
        """Tells one image from another of the same size, where no CRS does."""
        centre = Window(self.native.width // 2, self.native.height // 2, 1, 1).grown(128)
        with self.lock, reading(self.path):
            window = centre & self.native.window
            pixels = self.dataset.ReadRaster(window.left, window.top, window.width, window.height)
        return hashlib.sha256(repr(self.native.window).encode() + pixels).hexdigest()[:16]

    def allow_random_access(self, scratch: Path) -> None:
        """PNG and JPEG decode only from the top, so a large one is read from a decoded copy."""
        if self.dataset.GetDriver().ShortName in _SEQUENTIAL_DRIVERS:
            copy = str(scratch / f"decoded-{id(self)}.tif")
            with reading(self.path):
                decoded = gdal.Translate(copy, self.dataset, creationOptions=["TILED=YES"])
            with writing(copy), written(decoded):
                self._readable_path = copy

    def read(self, window: Window) -> Patch:
        """The nearest stored values. A pixel is invalid only if all its bands lack a value."""
        window &= self.window
        pixels, valid = self.stored(window, self.bands), self.shown(window)
        if all(band.may_lack_values for band in self.bands):
            valid &= self.known(self.bands, pixels).any(axis=0)
        return Patch(window, pixels, valid)

    def stored(
        self, window: Window, bands: Sequence[Band], size: Window | None = None
    ) -> np.ndarray:
        """The nearest stored values, on the grid or on one of this size."""
        with self.lock, reading(self.path):
            return resized(self._reader(bands), self.native.window, size or self.window, window)

    def smooth(self, window: Window, bands: Sequence[Band], nearest: np.ndarray) -> np.ndarray:
        """Averaged or interpolated stored values, given the nearest ones."""
        native = self.native.window
        if self.window == native or self.palette is not None:
            return nearest
        with self.lock, reading(self.path):
            if not self._hides_voids(bands):
                return resized(self._reader(bands), native, self.window, window, smooth=True)

            def with_voids(part: Window) -> tuple[np.ndarray, list[np.ndarray]]:
                pixels = self.stored(part, bands, native)
                return pixels, list(map(Band.lacks, bands, pixels))

            resized_around_voids(with_voids, native, self.window, window, pixels := nearest.copy())
        return pixels

    def known(self, bands: Sequence[Band], pixels: np.ndarray) -> np.ndarray:
        """Where each band has a value."""
        return ~np.array(list(map(Band.lacks, bands, pixels)))

    def shown(self, window: Window, bands: Sequence[Band] = ()) -> np.ndarray:
        """Where alpha, the mask band and a mosaic's files leave a picture.

        Given bands of a mosaic that differ in their files, there is one layer for each.
        """
        shown = np.ones((window.height, window.width), bool)
        for alpha in (band for band in self.alphas if band not in bands):
            shown &= self.stored(window, [alpha])[0] > 0
        if self._has_mask:
            with self.lock, reading(self.path):
                read = self.dataset.GetRasterBand(1).GetMaskBand().ReadAsArray
                shown &= resized(read, self.native.window, self.window, window)[0] > 0
        covers = [self._covers[band.number - 1] for band in bands or self.bands[:1]]
        if any(boxes is not covers[0] for boxes in covers):
            return shown & np.array([self._covered(window, boxes) for boxes in covers])
        return shown if covers[0] is None else shown & self._covered(window, covers[0])

    def samples(self, bands: Sequence[Band], per_side: int = 4) -> Iterator[np.ndarray]:
        """Stored values from all over the file, as (bands, n)."""
        for window in self.native.window.spread(per_side):
            yield self.stored(window, bands, self.native.window).reshape(len(bands), -1)

    def _reader(self, bands: Sequence[Band]) -> partial[np.ndarray]:
        return partial(self.dataset.ReadAsArray, band_list=[band.number for band in bands])

    def _hides_voids(self, bands: Sequence[Band]) -> bool:
        """Whether GDAL's resampling would miss a void, or take a band for transparency."""
        is_misread = any(band.mark == ALPHA and band not in self.alphas for band in self.all_bands)
        declared = [self.dataset.GetRasterBand(band.number).GetNoDataValue() for band in bands]
        return is_misread or any(
            len(band.nodata) != (value is not None) or (band.has_sentinels and value is None)
            for band, value in zip(bands, declared, strict=True)
        )

    def _is_transparency(self, alpha: Band) -> bool:
        """GDAL marks the fourth of any four byte bands as alpha."""
        for per_side in (4, 24):
            values = np.hstack(list(self.samples([alpha], per_side)))
            if values.any():
                return is_transparency(values[0])
        return True

    def _covered(self, window: Window, parts: np.ndarray | None) -> np.ndarray:
        covered = np.full((window.height, window.width), parts is None)
        if parts is not None:
            scale = np.divide(self.window.bounds[2:], self.native.window.bounds[2:])
            boxes = np.rint(parts * np.tile(scale, 2)).astype(int)
            near = (boxes[:, :2] < window.bounds[2:]) & (boxes[:, 2:] > window.bounds[:2])
            for box in boxes[near.all(axis=1)].tolist():
                covered[(Window.between(*box) & window).within(window)] = True
        return covered


@lru_cache(maxsize=100)  # bounds the open files, however many sources there are
def _open(owner: Source, path: str) -> gdal.Dataset:
    try:
        return gdal.OpenEx(path, gdal.OF_RASTER | gdal.OF_VERBOSE_ERROR)
    except RuntimeError as error:
        raise UnknownFormatError("Cannot read {path}: {cause}", path=path, cause=error) from error


def close_sources() -> None:
    _open.cache_clear()


@contextmanager
def sources_closed() -> Iterator[None]:
    """Windows can neither move nor remove a file that is still open."""
    try:
        yield
    finally:
        close_sources()


def _require_bands(dataset: gdal.Dataset, path: str) -> None:
    limits.require_at_most(dataset.RasterCount, limits.BANDS, path, "bands")
    if not dataset.RasterCount:
        raise DcamError(
            "{path} holds several rasters. Give one of these, and any others as MORE_BANDS: {names}.",
            path=path,
            names=listing((name for name, _ in dataset.GetSubDatasets()), 30),
        )


def _is_lossy(dataset: gdal.Dataset) -> bool:
    structure = dataset.GetMetadata("IMAGE_STRUCTURE")
    if reversibility := structure.get("COMPRESSION_REVERSIBILITY"):
        return bool(reversibility.startswith("LOSSY"))
    methods = {*structure.get("COMPRESSION", "").split(), dataset.GetDriver().ShortName}
    return bool(methods & {"JPEG", "WEBP"})


def _palette(dataset: gdal.Dataset) -> np.ndarray | None:
    table = dataset.GetRasterBand(1).GetColorTable()
    if table is None:
        return None
    return np.array([table.GetColorEntry(index) for index in range(table.GetCount())], np.uint8)
