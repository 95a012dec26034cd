"""From raw pixel values to the network's input."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..contract.errors import DcamError
from .patch import Patch

_CLIP = 10.0  # standard deviations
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
        whole = bool(clipped.min() >= 0 and clipped.max() <= 255 and not (values % 1).any())
        # A floor, so that the noise of a flat band is not magnified. Each band has its own units.
        own_high = np.abs(clipped).max(axis=1)
        own_high = np.where(own_high > 0, own_high, np.abs(values).max(axis=1))
        floor = own_high / (100 if whole else 1000)
        std = np.maximum(clipped.std(axis=1), np.where(floor > 0, floor, 1.0))
        return cls(tuple(clipped.mean(axis=1).tolist()), tuple(std.tolist()), high, whole)

    def as_arrays(self) -> tuple[np.ndarray, np.ndarray]:
        mean, std = np.array([self.mean, self.std], np.float32)[:, :, None, None]
        return mean, std

    def converted(self, scales: Sequence[float], offsets: Sequence[float]) -> Scaling:
        """For the same imagery, read after each band's scale and offset."""
        mean, std = np.multiply(self.mean, scales) + offsets, np.abs(np.multiply(self.std, scales))
        return Scaling(
            tuple(mean.tolist()), tuple(std.tolist()), float((abs(mean) + 2 * std).max()), False
        )

    def band_in_other_units(self, other: Scaling) -> int | None:
        """The first input at which `other` is far larger or, where this is never near 0, smaller."""
        (mean, std), (other_mean, other_std) = (np.abs([s.mean, s.std]) for s in (self, other))
        ratio = (other_mean + 2 * other_std) / (mean + 2 * std)
        is_odd = (ratio > 30) | ((ratio < 0.01) & (mean > 2 * std))
        return int(is_odd.argmax()) if is_odd.any() and not self.eight_bit else None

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
    if not isinstance(pixels, np.ndarray):
        return pixels.clip(-_CLIP, _CLIP) * valid[..., None, :, :]
    pixels.clip(-_CLIP, _CLIP, out=pixels)
    return pixels if valid.all() else pixels * valid[..., None, :, :]


def valid_values(patches: Iterable[Patch], bands: int) -> np.ndarray:
    """A few thousand valid pixels of each patch, as (bands, n)."""
    samples = [np.empty((bands, 0), np.float32)]
    for patch in patches:
        valid = np.flatnonzero(patch.valid)
        samples.append(
            patch.pixels.reshape(bands, -1)[:, valid[:: len(valid) // _SAMPLE_PIXELS | 1]]
        )
    return np.hstack(samples)
