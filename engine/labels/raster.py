"""A label raster, decoded and aligned with a scene by nearest neighbour."""

from __future__ import annotations

import numpy as np

from ..errors import DcamError
from ..imagery.class_raster import attribute_table
from ..imagery.grid import Grid
from ..imagery.source import Source
from ..imagery.window import Window
from ..jobs import Raster
from .legend import LabelValue
from .strata import UNDRAWN, Strata, Stratum

_SOURCE = -2  # vector layers count from 0
_LATTICE = 16  # pixels between the points that are reprojected exactly


class RasterLabels:
    def __init__(self, raster: Raster, scene: Source, strata: Strata) -> None:
        self.source = Source(raster, indexed=True)
        self._grid, self._strata = scene.grid, strata
        own, image = self.source.native, scene.native
        if self.source.count not in (1, 3):
            raise DcamError(
                "The label raster {path} has {count} bands; it needs one, or three colours.",
                path=raster.path,
                count=self.source.count,
            )
        if not (own.is_referenced and image.is_referenced) and own.window != image.window:
            raise DcamError(
                "{labels} and {image} differ in size, and there is no georeference to align them.",
                labels=raster.path,
                image=scene.path,
            )
        self._is_aligned = own == image or not (own.is_referenced and image.is_referenced)
        if self._is_aligned:
            self.source.grid = own.resized(scene.grid.width, scene.grid.height)
        self._table = attribute_table(self.source)

    def read(self, window: Window) -> np.ndarray:
        """The strata over a window of the scene."""
        if self._is_aligned:
            patch = self.source.read(window, nearest=True)
            return self._decode(patch.pixels, patch.valid)
        columns, rows = _locate(self._grid, window, self.source.grid)
        inside = (columns >= 0) & (columns < self.source.grid.width)
        inside &= (rows >= 0) & (rows < self.source.grid.height)
        strata = np.full(inside.shape, UNDRAWN, np.uint16)
        if inside.any():
            columns, rows = columns[inside].astype(int), rows[inside].astype(int)
            corners = columns.min(), rows.min(), columns.max() + 1, rows.max() + 1
            patch = self.source.read(Window.between(*map(int, corners)))
            rows, columns = rows - patch.window.top, columns - patch.window.left
            strata[inside] = self._decode(
                patch.pixels[:, rows, columns], patch.valid[rows, columns]
            )
        return strata

    def _decode(self, pixels: np.ndarray, valid: np.ndarray) -> np.ndarray:
        """Only the first pixel of each run is looked up, since labels are mostly long runs."""
        flat, known = pixels.reshape(len(pixels), -1), valid.ravel()
        changes = (flat[:, 1:] != flat[:, :-1]).any(axis=0) | (known[1:] != known[:-1])
        starts = np.concatenate([[0], np.flatnonzero(changes) + 1])
        firsts = flat[:, starts[known[starts]]].T
        packed = firsts @ (65536.0 ** np.arange(len(pixels)))
        _, examples, inverse = np.unique(packed, return_index=True, return_inverse=True)
        self._strata.require_room(len(examples))
        ids = [
            self._strata.id_of(Stratum(_SOURCE, self._value(v))) for v in firsts[examples].tolist()
        ]
        runs = np.full(len(starts), UNDRAWN, np.uint16)
        runs[known[starts]] = np.array(ids, np.uint16)[inverse]
        return np.repeat(runs, np.diff(starts, append=len(known))).reshape(valid.shape)

    def _value(self, pixel: list[float]) -> LabelValue:
        number, palette = pixel[0], self.source.palette
        if len(set(pixel)) > 1:
            return LabelValue(_hex(pixel) or str(pixel), _hex(pixel))
        name, color = self._table.get(number, ("", ""))
        if palette is not None and 0 <= number < len(palette):
            color = _hex(palette[int(number), :3].tolist())
        return LabelValue(f"{number:.15g}", color or _hex([number] * 3), name)


def _hex(rgb: list[float]) -> str:
    if all(part == int(part) and 0 <= part < 256 for part in rgb):
        return "#" + bytes(map(int, rgb)).hex().upper()
    if all(part % 257 == 0 and 0 <= part < 65536 for part in rgb):  # 8-bit colours in 16 bits
        return _hex([part // 257 for part in rgb])
    return ""


def _locate(grid: Grid, window: Window, other: Grid) -> np.ndarray:
    """The column and row on `other` of each pixel centre in the window."""

    def weights(length: int) -> np.ndarray:
        knots = np.arange(length // _LATTICE + 2)
        return np.maximum(1 - np.abs((np.arange(length)[:, None] + 0.5) / _LATTICE - knots), 0)

    across, down = weights(window.width), weights(window.height)
    knots = np.stack(np.meshgrid(np.arange(across.shape[1]), np.arange(down.shape[1])), axis=-1)
    points = knots.reshape(-1, 2) * float(_LATTICE) + (window.left, window.top)
    located = other.to_pixels(grid.to_world(points), grid.crs)
    lattice = np.nan_to_num(located, nan=-1e12, posinf=-1e12).T.reshape(2, *knots.shape[:2])
    return np.floor(down @ lattice @ across.T + 1e-6)
