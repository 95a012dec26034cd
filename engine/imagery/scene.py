"""The one reader of imagery, for training and prediction alike: a stack of bands on one grid."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

import numpy as np

from ..arrays.expectation import rounded
from ..arrays.patch import Patch
from ..contract import limits
from ..contract.errors import DcamError
from ..contract.jobs import Raster
from ..contract.paths import file_identity
from ..contract.window import Window
from ..geo.alignment import Alignment, Reading
from ..geo.bands import ALPHA, Band
from ..geo.roles import HEIGHT, VISIBLE, roles_of_files
from ..geo.source import Source
from .mask import Mask
from .picture import Picture

_SAME_RESOLUTION = 1.1  # training varies the scale by more than this


class Scene:
    """The bands of a raster, then those of its `more_bands`, on the raster's grid.

    Choose the bands and the resolution before the first read.
    """

    def __init__(self, raster: Raster) -> None:
        self.raster, self.path = raster, raster.path
        self._pictures = _with_file_roles([Picture(each) for each in (raster, *raster.more_bands)])
        self.source = self._pictures[0].source
        self.native = self.grid = self.source.native
        self.mask = Mask(raster.mask, raster.mask_values) if raster.mask else None
        self._owners = [picture for picture in self._pictures for _ in picture.bands]
        self.all_bands = [band for picture in self._pictures for band in picture.bands]
        limits.require_at_most(len(self.all_bands), limits.BANDS, self.path, "bands")
        # Bands are given by their index in `all_bands`. These are the ones that measure anything.
        self.offered = [i for i, band in enumerate(self.all_bands) if band.role != ALPHA]
        self.chosen = [i for i in self.offered if not self._is_mask(self.all_bands[i])]
        self.reads_stored_values = False  # rather than those after scale and offset

    @property
    def bands(self) -> list[Band]:
        return [self.all_bands[index] for index in self.chosen]

    @property
    def count(self) -> int:
        return len(self.chosen)

    @property
    def visible(self) -> tuple[int, ...]:
        """The inputs from which grey is made."""
        roles = [band.role for band in self.bands]
        found = sorted(roles.index(role) for role in VISIBLE if role in roles)
        return tuple(found or range(min(self.count, 3)))

    @property
    def dtype(self) -> np.dtype:
        scaled = [np.float32] if any(map(self._is_scaled, self.bands)) else []
        return np.result_type(*(band.dtype for band in self.bands), *scaled)

    @property
    def window(self) -> Window:
        return self.grid.window

    @property
    def images(self) -> list[Source]:
        """The files by which a model knows the ground of its labels."""
        return [self.source]

    @property
    def fingerprint(self) -> str:
        return "".join(image.fingerprint for image in self.images)

    @property
    def may_have_gaps(self) -> bool:
        return len(self._sources) > 1 or self._pictures[0].may_have_gaps

    @property
    def may_lack_bands(self) -> bool:
        """Whether a pixel can have some of the chosen bands, and lack others."""
        groups = self._by_picture(self.chosen)
        return len(groups) > 1 or any(
            picture.may_differ_in_gaps([self.all_bands[index] for index in indices])
            for picture, indices in groups.items()
        )

    def title(self, index: int) -> str:
        """For messages: a band's number in BANDS, and whatever else tells it from the others."""
        band = self.all_bands[index]
        details = filter(None, [band.role, Path(band.path).name * (len(self._pictures) > 1)])
        return f"{index + 1} ({', '.join(details)})".removesuffix(" ()")

    def resample_to(self, resolution: float | None, exactly: bool = False) -> None:
        """Read at this many metres a pixel, if both resolutions are known."""
        own = self.native.resolution
        if exactly and own is None:
            raise DcamError("RESOLUTION cannot be used: {path} has no CRS.", path=self.path)
        if own is None or resolution is None:
            return
        factor = own / resolution
        if not exactly and resolution == rounded(resolution):
            factor = rounded(own) / resolution  # so that half of a model's pixel is exactly that
        if factor > limits.UPSAMPLING * 1.005:
            raise DcamError(
                "{path} has pixels of {own} m, too coarse to read at {resolution} m. Use finer "
                "imagery, train a model on this imagery, or set RESOLUTION to {own}.",
                path=self.path,
                own=f"{own:.4g}",
                resolution=f"{resolution:.4g}",
            )
        if max(factor, 1 / factor) > (1.005 if exactly else _SAME_RESOLUTION):
            self.resize(factor)

    def resize(self, factor: float) -> None:
        size = (max(round(side * factor), 1) for side in (self.native.width, self.native.height))
        self.grid = self.source.grid = self.native.resized(*size)
        limits.require_at_most(self.window.pixels, limits.PIXELS, self.path, "pixels")

    def allow_random_access(self, scratch: Path) -> None:
        for source in self._sources:
            source.allow_random_access(scratch)

    def read(self, window: Window) -> Patch:
        """The part of `window` that lies on the raster. Invalid pixels hold finite values."""
        window &= self.window
        pixels, known = self._read(window)
        valid = known[0] if len(known) == 1 else known.all(axis=0)
        if pixels.dtype.kind == "f" and not valid.all():
            pixels = np.where(valid, pixels, 0)
        return Patch(window, pixels, valid)

    def lacking(self, window: Window, among: np.ndarray) -> Counter[str]:
        """How many of these pixels lack each band, though they have some other."""
        known = self._read(window)[1]
        counts = np.count_nonzero(~known & (known.any(axis=0) & among), axis=(1, 2)).tolist()
        return +Counter(dict(zip(map(self.title, self.chosen), counts, strict=False)))

    def void_bands(self) -> set[int]:
        """The chosen bands that have no value anywhere, provided that others do."""
        void = set(self.chosen)
        for everywhere in (False, True):
            for picture, indices in self._by_picture(sorted(void)).items():
                bands = [self.all_bands[index] for index in indices]
                empty = picture.without_values(bands, everywhere) if picture.may_have_gaps else []
                void -= {index for index in indices if self.all_bands[index] not in empty}
            if len(void) == self.count:
                return set()
        return void

    def _read(self, window: Window) -> Reading:
        readings, order = [], []
        for picture, indices in self._by_picture(self.chosen).items():
            read = partial(picture.read, bands=[self.all_bands[index] for index in indices])
            readings.append(self._alignments[picture.source].read(window, read, smooth=True))
            order += indices
        pixels, known = readings[0]
        if len(readings) > 1:
            back = [order.index(index) for index in self.chosen]
            pixels = np.concatenate([values for values, _ in readings])[back]
            known = np.concatenate([np.broadcast_to(k, values.shape) for values, k in readings])[
                back
            ]
        if any(map(self._is_scaled, self.bands)):
            scale, offset = np.array([(b.scale, b.offset) for b in self.bands]).T[:, :, None, None]
            with np.errstate(over="ignore", invalid="ignore"):
                pixels = (pixels * scale + offset).astype(np.float32)
        if self.mask:
            masked, is_covered = self._alignments[self.mask.source].read(window, self.mask.read)
            known = known & ~(masked & is_covered)
        return pixels, known

    def _by_picture(self, indices: Sequence[int]) -> dict[Picture, list[int]]:
        groups: dict[Picture, list[int]] = {}
        for index in indices:
            groups.setdefault(self._owners[index], []).append(index)
        return groups

    def _is_scaled(self, band: Band) -> bool:
        return band.is_scaled and not self.reads_stored_values

    def _is_mask(self, band: Band) -> bool:
        if not self.mask or band.number != self.mask.band.number:
            return False
        return file_identity(band.path) == file_identity(self.mask.band.path)

    @property
    def _sources(self) -> list[Source]:
        return [each.source for each in (*self._pictures, self.mask) if each]

    @cached_property
    def _alignments(self) -> dict[Source, Alignment]:
        alignments = {each: Alignment(each, self.source, self.grid, 1) for each in self._sources}
        for source, alignment in alignments.items():
            if not alignment.outline.area:
                raise DcamError(
                    "{other} does not overlap {image}. Check that the CRS of each is right.",
                    other=source.path,
                    image=self.path,
                )
        return alignments


def _with_file_roles(pictures: list[Picture]) -> list[Picture]:
    """Band files are known by their names. One of unknown role may be a height, where 0 is real."""
    singles = [each for each in pictures if len(each.bands) == 1 and len(pictures) > 1]
    names = [each.source.path for each in singles]
    roles = roles_of_files(names if len(names) > 1 else [*names, pictures[0].source.path])
    for picture, role in zip(singles, roles, strict=False):
        picture.bands = [replace(picture.bands[0], role=picture.bands[0].role or role)]
        is_extra = picture is not pictures[0] and not picture.bands[0].role
        picture.may_have_collar &= not is_extra and picture.bands[0].role != HEIGHT
    return pictures
