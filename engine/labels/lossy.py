"""Label rasters that lossy compression has blurred."""

from __future__ import annotations

import numpy as np

from ..contract.errors import DcamError
from ..geo.source import Source

_NOISE = 24  # how far from black or white a whole JPEG block may stray
_CELL = 4  # pixels; ringing is finer


def require_two_tones(source: Source) -> None:
    """Only black and white can be told apart again. Any other class leaves a flat patch of its own."""
    tones: set[int] = set()
    is_blurred, brightest = False, 0
    for window in source.native.window.blocks(4096, 512):
        pixels = source.stored(window, source.bands, source.native.window).astype(np.int16)
        grey = pixels.mean(axis=0).round()
        is_blurred |= bool((np.ptp(pixels, axis=0) > 2 * _NOISE).any())
        brightest = max(brightest, int(grey.max()))
        is_blurred |= bool(
            _cells((grey > _NOISE) & (grey < 255 - _NOISE), _CELL).all(axis=-1).any()
        )
        blocks = _cells(grey, 16)
        tones |= set(blocks[np.ptp(blocks, axis=-1) == 0, 0].tolist())
    if is_blurred or len({tone > 127 for tone in tones}) < len(tones) or 0 < brightest < 128:
        raise DcamError(
            "The label raster {path} is a JPEG, whose compression mixes its classes. Only black and "
            "white survive that. Save the labels again from their source, as PNG or GeoTIFF.",
            path=source.path,
        )


def _cells(values: np.ndarray, side: int) -> np.ndarray:
    rows, columns = np.floor_divide(values.shape, side)
    whole = values[: rows * side, : columns * side].reshape(rows, side, columns, side)
    return whole.swapaxes(1, 2).reshape(rows, columns, side * side)
