"""A label raster, decoded and aligned with a scene by nearest neighbour."""

from __future__ import annotations

import numpy as np
import shapely

from ..contract.classes import require_decoded
from ..contract.errors import DcamError
from ..contract.jobs import Raster
from ..contract.window import Window
from ..geo.alignment import Alignment, Reading
from ..geo.shapes import Region
from ..geo.source import Source
from ..imagery.scene import Scene
from ..maps.class_raster import attribute_table
from .legend import LabelValue
from .lossy import require_two_tones
from .tags import UNDRAWN, Tag, Tags

_SOURCE = -2  # vector layers count from 0


class RasterLabels:
    def __init__(self, raster: Raster, scene: Scene | Source, tags: Tags) -> None:
        image, grid = scene.source if isinstance(scene, Scene) else scene, scene.grid
        self.source, self._tags = Source(raster), tags
        if len(self.source.bands) not in (1, 3):
            raise DcamError(
                "The label raster {path} has {count} bands; it needs one, or three colours.",
                path=raster.path,
                count=len(self.source.bands),
            )
        _require_one_orientation(self.source, image)
        if self.source.is_lossy:
            require_two_tones(self.source)
        self._alignment = Alignment(self.source, image, grid)
        self._outline = self._alignment.outline
        self._region = Region(np.array([] if self._outline.is_empty else [self._outline], object))
        self.window = self._region.window & grid.window
        # Neighbouring tiles overlap a little, so half of the one or the other must be shared.
        own = self.source.native
        pixels = own.window.pixels * ((own.resolution or 1) / (grid.resolution or 1)) ** 2
        self.is_astray = self._outline.area < min(pixels, grid.window.pixels) / 2
        self._table = attribute_table(self.source)

    def read(self, window: Window) -> np.ndarray:
        """The tags over a window of the scene."""
        pixels, known = self._alignment.read(window, self._read_own)
        return self._decode(pixels, known[0])

    def reaches(self, window: Window) -> np.ndarray:
        if self._outline.covers(shapely.box(*window.bounds)):
            return np.ones((window.height, window.width), bool)
        return self._region.mask(window)

    def _read_own(self, window: Window) -> Reading:
        patch = self.source.read(window)
        if self.source.is_lossy:
            return (patch.pixels[:1] > 127) * np.uint8(255), patch.valid[None]
        return patch.pixels, patch.valid[None]

    def _decode(self, pixels: np.ndarray, valid: np.ndarray) -> np.ndarray:
        """Only the first pixel of each run is looked up, since labels are mostly long runs."""
        flat, known = pixels.reshape(len(pixels), -1), valid.ravel()
        changes = (flat[:, 1:] != flat[:, :-1]).any(axis=0) | (known[1:] != known[:-1])
        starts = np.concatenate([[0], np.flatnonzero(changes) + 1])
        firsts = flat[:, starts[known[starts]]].T
        packed = firsts @ (65536.0 ** np.arange(len(pixels)))
        _, examples, inverse = np.unique(packed, return_index=True, return_inverse=True)
        self._tags.require_room(len(examples))
        ids = [self._tags.id_of(Tag(_SOURCE, self._value(v))) for v in firsts[examples].tolist()]
        runs = np.full(len(starts), UNDRAWN, np.uint16)
        runs[known[starts]] = np.array(ids, np.uint16)[inverse]
        return np.repeat(runs, np.diff(starts, append=len(known))).reshape(valid.shape)

    def _value(self, pixel: list[float]) -> LabelValue:
        number, palette = pixel[0], self.source.palette
        if len(set(pixel)) > 1:
            return LabelValue(_hex(pixel) or str(pixel), _hex(pixel), is_pixel_colour=True)
        name, color = self._table.get(number, ("", ""))
        require_decoded(name, self.source.path)
        if palette is not None and 0 <= number < len(palette):
            color = _hex(palette[int(number), :3].tolist())
        return LabelValue(f"{number:.15g}", color or _hex([number] * 3), name, len(pixel) == 3)


def _hex(rgb: list[float]) -> str:
    if all(part == int(part) and 0 <= part < 256 for part in rgb):
        return "#" + bytes(map(int, rgb)).hex().upper()
    if all(part % 257 == 0 and 0 <= part < 65536 for part in rgb):  # 8-bit colours in 16 bits
        return _hex([part // 257 for part in rgb])
    return ""


def _require_one_orientation(labels: Source, image: Source) -> None:
    """GDAL and QGIS ignore a photograph's EXIF rotation, but most labelling tools obey it."""
    own, turned = (
        each.dataset.GetMetadataItem("EXIF_Orientation") or "1" for each in (labels, image)
    )
    size = image.native.window
    shows_as_stored = (
        turned in "5678" and labels.native.window == size and size.width != size.height
    )
    if (
        turned in "2345678"
        and own != turned
        and not (shows_as_stored or labels.native.is_referenced)
    ):
        raise DcamError(
            "{image} has an EXIF rotation, so {labels} may have been drawn on a turned picture. Save "
            "the image without that rotation, turned as the labels are.",
            image=image.path,
            labels=labels.path,
        )
