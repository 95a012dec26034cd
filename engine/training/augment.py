"""From raw crops to the tensors that the network sees."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ..arrays.scaling import Scaling, normalise
from ..runtime.transfer import laid_out, on_device
from .crops import Batch
from .light import Light

# Standard deviations of the random changes, in standard scores.
_CONTRAST, _BRIGHTNESS, _TINT = 0.08, 0.12, 0.03
_ZOOM, _STRETCH = 0.25, 0.1  # the largest logarithms of these changes
_WARPED_SHARE = 0.7  # resampling blurs, so some crops keep their pixels as they are
_MIXED_SHARE = 0.5
_MEASURED_STRENGTH = 0.3  # of the changes of colour


def warp_margin(side: int) -> int:
    """The ground to read around a crop. The little that a warp needs beyond it is mirrored."""
    return side // 8


@dataclass(frozen=True)
class Augmentation:
    light: Light | None = None
    keeps_pixels: bool = False  # sharp, and near their measured values
    mixes: bool = False  # parts of two crops, which makes edges where few were drawn


MILD = Augmentation()


def plain(batch: Batch, scaling: Scaling, device: str) -> Tensor:
    return laid_out(_normalised(on_device(batch.pixels, device).float(), batch, scaling))


def augmented(
    batch: Batch,
    scaling: Scaling,
    side: int,
    random: np.random.Generator,
    device: str,
    how: Augmentation = MILD,
) -> tuple[Tensor, Tensor]:
    """The middle `side` of the crops and their labels: recoloured, turned, zoomed and stretched.

    Any rims are the labels' second channel.
    """
    count, bands, given_side = batch.pixels.shape[:3]
    strength = _MEASURED_STRENGTH if how.keeps_pixels else 1

    def change(overall: float) -> Tensor:
        values = random.normal(0, overall, (count, 1)) + random.normal(0, _TINT, (count, bands))
        return on_device(strength * values[:, :, None, None], device)

    pixels = on_device(batch.pixels, device).float()
    if how.light:
        how.light.change(pixels, random)
    image = _normalised(pixels, batch, scaling) * (1 + change(_CONTRAST)) + change(_BRIGHTNESS)
    image *= on_device(batch.valid, device)[:, None]
    labels = on_device(np.stack(batch.arrays[2:], 1), device).float()
    warps = _warps(count, 0 if how.keeps_pixels else _WARPED_SHARE, random) * side / given_side
    grid = functional.affine_grid(
        on_device(warps, device), [count, 1, side, side], align_corners=False
    )
    smooth = "bilinear" if device == "mps" else "bicubic"  # MPS lacks the sharper one
    image, labels = (
        functional.grid_sample(layer, grid, mode, "reflection", align_corners=False)
        for layer, mode in ((image, smooth), (labels, "nearest"))
    )
    if how.mixes:
        pasted = _blobs(count, side, random, device)
        image, labels = (torch.where(pasted, each.roll(1, 0), each) for each in (image, labels))
    return laid_out(image), labels


def _normalised(pixels: Tensor, batch: Batch, scaling: Scaling) -> Tensor:
    valid, mean, std = (
        on_device(array, pixels.device) for array in (batch.valid, *scaling.as_arrays())
    )
    image: Tensor = normalise(pixels, valid, mean, std)
    return image


def _blobs(count: int, side: int, rng: np.random.Generator, device: str) -> Tensor:
    """Smooth masks over about a third of some crops."""
    heights = rng.normal(-0.3, 1, (count, 1, 3, 3)) * (rng.random((count, 1, 1, 1)) < _MIXED_SHARE)
    return functional.interpolate(on_device(heights, device), side, mode="bicubic") > 0


def _warps(count: int, share: float, rng: np.random.Generator) -> np.ndarray:
    """A 2 by 3 matrix for each crop. Quarter turns and mirrors are left to `Crops`."""
    amounts = rng.uniform(-1, 1, (3, count)) * (rng.random(count) < share)
    angle, zoom, stretch = amounts * np.array([[np.pi / 4], [_ZOOM], [_STRETCH]])
    across, down = np.exp(zoom + stretch + 1j * angle), 1j * np.exp(zoom - stretch + 1j * angle)
    columns = np.stack([across, down, np.zeros(count)], axis=1)
    return np.stack([columns.real, columns.imag], axis=1)
