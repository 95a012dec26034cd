"""Doubling an array's rows and columns. numpy is quick only along unbroken rows, so until the
values are bytes, each pixel of a two by two stays in a plane of its own."""

from __future__ import annotations

import numpy as np


def doubled(planes: np.ndarray) -> np.ndarray:
    """Bilinearly: from (n, rows, columns) to (n, 2, 2, rows, columns)."""
    count, rows, columns = planes.shape
    padded = np.pad(planes / 16, ((0, 0), (1, 1), (1, 1)), "edge")
    wide = np.empty((2, rows + 2, columns), planes.dtype)
    phases = np.empty((count, 2, 2, rows, columns), planes.dtype)
    for plane, (upper, lower) in zip(padded, phases, strict=True):
        near = 3 * plane[:, 1:-1]
        np.add(near, plane[:, :-2], out=wide[0])
        np.add(near, plane[:, 2:], out=wide[1])
        np.multiply(wide[:, 1:-1], 3, out=lower)
        np.add(lower, wide[:, :-2], out=upper)
        lower += wide[:, 2:]
    return phases


def interleaved(phases: np.ndarray) -> np.ndarray:
    count, _, _, rows, columns = phases.shape
    pixels = np.empty((count, 2 * rows, 2 * columns), phases.dtype)
    for row, column in np.ndindex(2, 2):
        pixels[:, row::2, column::2] = phases[:, row, column]
    return pixels
