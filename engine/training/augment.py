"""From raw crops to the tensors that the network sees."""

from __future__ import annotations

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ..arrays.scaling import Scaling, normalise
from .crops import Batch

# Standard deviations of the random changes, in standard scores.
_CONTRAST, _BRIGHTNESS, _TINT = 0.08, 0.12, 0.03
_ZOOM, _STRETCH = 0.25, 0.1  # the largest logarithms of these changes
_WARPED_SHARE = 0.7  # resampling blurs, so some crops keep their pixels as they are


def warp_margin(side: int) -> int:
    """The ground to read around a crop. The little that a warp needs beyond it is mirrored."""
    return side // 8


def plain(batch: Batch, scaling: Scaling, device: str) -> Tensor:
    pixels = torch.from_numpy(batch.pixels.astype(np.float32)).to(device)
    mean, std = (torch.from_numpy(array).to(device) for array in scaling.as_arrays())
    image: Tensor = normalise(pixels, torch.from_numpy(batch.valid).to(device), mean, std)
    return image.contiguous(memory_format=torch.channels_last)


def augmented(
    batch: Batch, scaling: Scaling, side: int, random: np.random.Generator, device: str
) -> tuple[Tensor, Tensor]:
    """The middle `side` of the crops and their labels: recoloured, turned, zoomed and stretched."""
    count, bands, given_side = batch.pixels.shape[:3]

    def change(mean: float, overall: float) -> Tensor:
        values = random.normal(mean, overall, (count, 1)) + random.normal(0, _TINT, (count, bands))
        return torch.tensor(values[:, :, None, None], dtype=torch.float32, device=device)

    image = plain(batch, scaling, device) * change(1, _CONTRAST) + change(0, _BRIGHTNESS)
    image *= torch.from_numpy(batch.valid).to(device)[:, None]
    labels = torch.from_numpy(batch.labels).to(device)[:, None].float()
    warps = torch.from_numpy(_warps(count, random) * side / given_side).float().to(device)
    grid = functional.affine_grid(warps, [count, 1, side, side], align_corners=False)
    smooth = "bilinear" if device == "mps" else "bicubic"  # MPS lacks the sharper one
    image, labels = (
        functional.grid_sample(layer, grid, mode, "reflection", align_corners=False)
        for layer, mode in ((image, smooth), (labels, "nearest"))
    )
    return image.contiguous(memory_format=torch.channels_last), labels


def _warps(count: int, rng: np.random.Generator) -> np.ndarray:
    """A 2 by 3 matrix for each crop. Quarter turns and mirrors are left to `Crops`."""
    amounts = rng.uniform(-1, 1, (3, count)) * (rng.random(count) < _WARPED_SHARE)
    angle, zoom, stretch = amounts * np.array([[np.pi / 4], [_ZOOM], [_STRETCH]])
    across, down = np.exp(zoom + stretch + 1j * angle), 1j * np.exp(zoom - stretch + 1j * angle)
    columns = np.stack([across, down, np.zeros(count)], axis=1)
    return np.stack([columns.real, columns.imag], axis=1)
