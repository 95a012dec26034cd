"""From raw pixel values to the network's input."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..errors import DcamError
from .patch import Patch
from .window import Window

_CLIP = 10.0  # standard deviations
_SAMPLE_SIDE = 96
_SAMPLE_PIXELS = 2_000


@dataclass(frozen=True)
class Scaling:
    """Each band's mean and spread, and how high the values ran."""

    mean: tuple[float, ...]
    std: tuple[float, ...]
    high: float  # the 99th percentile of magnitude
    eight_bit: bool  # whole numbers from 0 to 255, in whatever data type

    @classmethod
    def measure(cls, values: np.ndarray) -> Scaling:
        """From valid pixels, as (bands, n). The extremes are clipped so that none dominates."""
        values = values.astype(np.float64)
        clipped = values.clip(*np.percentile(values, [0.1, 99.9], axis=1, keepdims=True))
        high = float(np.percentile(np.abs(values), 99))
        std = np.maximum(clipped.std(axis=1), high / 100 or 1.0)
        whole = bool(clipped.min() >= 0 and clipped.max() <= 255 and not (values % 1).any())
        return cls(tuple(clipped.mean(axis=1).tolist()), tuple(std.tolist()), high, whole)

    def as_arrays(self) -> tuple[np.ndarray, np.ndarray]:
        mean, std = np.array([self.mean, self.std], np.float32)[:, :, None, None]
        return mean, std

    def suits(self, other: Scaling) -> bool:
        """Whether `other`'s values could be this kind of imagery, lighter or darker."""
        if self.eight_bit:
            return other.eight_bit or 2 < other.high < 300
        if other.eight_bit and other.high > 1 and self.high > 400:
            return False
        return self.high / 12 <= other.high <= self.high * 5

    def require_suited(self, other: Scaling, path: str) -> None:
        if not self.suits(other):
            raise DcamError(
                "The values of {path} reach {found}, but those of the training imagery reach "
                "{expected}. Rescale it to that range (Raster ► Conversion ► Translate, with "
                "-scale), or train a model on imagery of its kind.",
                path=path,
                found=f"{other.high:.5g}",
                expected=f"{self.high:.5g}",
            )


def normalise(pixels: Any, valid: Any, mean: Any, std: Any) -> Any:
    """Standard scores, and zero where there is no data. Changes `pixels`: float, numpy or torch."""
    pixels -= mean
    pixels /= std
    return pixels.clip(-_CLIP, _CLIP) * valid[..., None, :, :]


def valid_values(patches: Iterable[Patch], bands: int) -> np.ndarray:
    """A few thousand valid pixels of each patch, as (bands, n)."""
    samples = [np.empty((bands, 0), np.float32)]
    for patch in patches:
        valid = np.flatnonzero(patch.valid)
        samples.append(
            patch.pixels.reshape(bands, -1)[:, valid[:: len(valid) // _SAMPLE_PIXELS | 1]]
        )
    return np.hstack(samples)


def spread_windows(area: Window, per_side: int) -> list[Window]:
    """Small windows spread over an area, from the top down."""

    def starts(start: int, length: int) -> list[int]:
        count = min(per_side, -(-length // _SAMPLE_SIDE))
        return [
            start + (2 * i + 1) * length // (2 * count) - _SAMPLE_SIDE // 2 for i in range(count)
        ]

    return [
        Window(left, top, _SAMPLE_SIDE, _SAMPLE_SIDE) & area
        for top in starts(area.top, area.height)
        for left in starts(area.left, area.width)
    ]
