"""Replacing each pixel by its entry in a table."""

from __future__ import annotations

import numpy as np


def looked_up(table: np.ndarray, values: np.ndarray) -> np.ndarray:
    """`table[values]`, without widening bytes to eight-byte indices first."""
    if table.dtype == values.dtype == np.uint8:
        translated = bytearray(values.tobytes()).translate(table[:256].tobytes())
        return np.frombuffer(translated, np.uint8).reshape(values.shape)
    return table[values.astype(np.uint16)]
