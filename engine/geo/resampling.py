"""Reading a window of a dataset as if the dataset had another size."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from osgeo import gdal_array

from ..contract.window import Window
from .gdal_setup import gdal

_Box = tuple[float, float, float, float]  # left, top, width and height
_STORED_SIDE = 2048  # of the pieces that are resampled around their voids


def resized(
    read: Callable[..., Any], stored: Window, size: Window, window: Window, smooth: bool = False
) -> np.ndarray:
    """`read` is the ReadAsArray of a dataset or band of the size `stored`. Gives bands first."""
    method, frame = gdal.GRIORA_NearestNeighbour, window
    if size != stored:
        # GDAL rounds a window to stored pixels. That refuses a narrow one, and can take the wrong
        # pixel for its edge, which only slightly shifts a smooth value.
        if not smooth or min(window.width, window.height) < 2 * _margin(stored, size):
            frame = window.grown(_margin(stored, size)) & size
        if smooth:
            method = gdal.GRIORA_Average if size.width < stored.width else gdal.GRIORA_Bilinear
    pixels = read(
        *_box(frame, stored, size),
        buf_xsize=frame.width,
        buf_ysize=frame.height,
        resample_alg=method,
    )
    if pixels is None:
        raise RuntimeError(gdal.GetLastErrorMsg())
    return pixels.reshape(-1, frame.height, frame.width)[(slice(None), *window.within(frame))]


def resized_around_voids(
    read: Callable[[Window], tuple[np.ndarray, Sequence[np.ndarray]]],
    stored: Window,
    size: Window,
    window: Window,
    out: np.ndarray,
) -> None:
    """Smoothly, for voids that GDAL does not know of and would blend into their neighbours.

    `read` gives stored pixels and each band's voids. Where nothing is known, `out` is kept.
    """
    side = max(_STORED_SIDE * min(size.width, stored.width) // stored.width, 1)
    for piece in window.blocks(side, side):
        frame = piece.grown(_margin(stored, size)) & size
        reach = frame.grown(_margin(stored, size))  # which `resized` may ask for
        part = Window(*map(int, _box(reach, stored, size))).grown(3) & stored
        pixels, voids = read(part)
        values = np.where(np.array(voids), np.float32("nan"), pixels.astype(np.float32))
        copy = gdal_array.OpenArray(values)
        for number in range(len(values)):
            copy.GetRasterBand(number + 1).SetNoDataValue(math.nan)
        smooth = resized(partial(_read_from, copy, part), stored, size, frame, smooth=True)
        smooth = smooth[(slice(None), *piece.within(frame))]
        with np.errstate(invalid="ignore"):
            values = smooth if out.dtype.kind == "f" else np.rint(smooth)
            np.copyto(
                out[(slice(None), *piece.within(window))], values, "unsafe", np.isfinite(smooth)
            )


def _read_from(
    copy: gdal.Dataset, part: Window, x: float, y: float, *size: float, **options: Any
) -> Any:
    return copy.ReadAsArray(x - part.left, y - part.top, *size, **options)


def _margin(stored: Window, size: Window) -> int:
    """More than one stored pixel."""
    return math.ceil(size.width / stored.width) + 1


def _box(window: Window, stored: Window, size: Window) -> _Box:
    left, right = (x * stored.width / size.width for x in window.bounds[::2])
    top, bottom = (y * stored.height / size.height for y in window.bounds[1::2])
    return left, top, _length(left, right), _length(top, bottom)


def _length(start: float, end: float) -> float:
    """GDAL rounds a start and a length, and two halves would add up to a pixel too many."""
    return end - start - 1e-7 * (abs(start % 1 - 0.5) < 1e-7)
