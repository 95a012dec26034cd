"""From raw crops to the tensors that the network sees."""

from __future__ import annotations

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ..imagery.scaling import Scaling, normalise
from .crops import Batch

# Standard deviations of the random changes, in standard scores.
_CONTRAST, _BRIGHTNESS, _TINT = 0.08, 0.12, 0.03


def plain(batch: Batch, scaling: Scaling, device: str) -> Tensor:
    pixels = torch.from_numpy(batch.pixels.astype(np.float32)).to(device)
    mean, std = (torch.from_numpy(array).to(device) for array in scaling.as_arrays())
    image: Tensor = normalise(pixels, torch.from_numpy(batch.valid).to(device), mean, std)
    return image.contiguous(memory_format=torch.channels_last)


def augmented(
    batch: Batch, scaling: Scaling, side: int, random: np.random.Generator, device: str
) -> tuple[Tensor, Tensor]:
    """The crops with their colours changed, and their labels, all resized to `side`."""
    count, bands = batch.pixels.shape[:2]

    def change(mean: float, overall: float) -> Tensor:
        values = random.normal(mean, overall, (count, 1)) + random.normal(0, _TINT, (count, bands))
        return torch.tensor(values[:, :, None, None], dtype=torch.float32, device=device)

    image = plain(batch, scaling, device) * change(1, _CONTRAST) + change(0, _BRIGHTNESS)
    image *= torch.from_numpy(batch.valid).to(device)[:, None]
    image = functional.interpolate(image, (side, side), mode="bilinear")
    labels = torch.from_numpy(batch.labels).to(device)[:, None].float()
    labels = functional.interpolate(labels, (side, side), mode="nearest-exact")
    return image.contiguous(memory_format=torch.channels_last), labels
