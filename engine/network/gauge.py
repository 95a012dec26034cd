"""How strange the ground looks to a network, and how sure it may therefore be."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional

STRIDES = (4, 8, 16)  # of the colour encoder's features that it reads
_MOST_AXES = 192
_NEAR, _AROUND = 3, 5  # cells, over which the features and then their distances are averaged
_DOUBT_FROM, _DOUBT = 0.7, 3.0  # the strangeness at which confidence starts to fall, and how fast


class Gauge(nn.Module):
    """Strangeness is the Mahalanobis distance of the features from those of the training ground,
    and is 1 at the edge of what that ground holds.

    It leaves the network as the mean of the logits, which no probability depends on.
    """

    whitening: Tensor
    offset: Tensor
    sharpness: Tensor

    def __init__(self, widths: dict[int, int]) -> None:
        super().__init__()
        width = sum(widths[stride] for stride in STRIDES)
        self.register_buffer("whitening", torch.zeros(min(width, _MOST_AXES), width, 1, 1))
        self.register_buffer("offset", torch.zeros(len(self.whitening)))
        self.register_buffer("sharpness", torch.ones(1))

    def summary(self, levels: dict[int, Tensor], has_data: Tensor) -> Tensor:
        cells = [functional.avg_pool2d(levels[s], STRIDES[-1] // s) for s in STRIDES[:-1]]
        return _smoothed(torch.cat([*cells, levels[STRIDES[-1]]], 1), has_data, _NEAR)

    def strangeness(self, summary: Tensor, has_data: Tensor) -> Tensor:
        white = functional.conv2d(summary, self.whitening, self.offset)
        distance = (white * white).sum(1, keepdim=True).clamp(max=25).sqrt()
        return _smoothed(distance, has_data, _AROUND)

    def forward(self, logits: Tensor, levels: dict[int, Tensor], image: Tensor) -> Tensor:
        """`logits` must have a mean of 0 at each pixel."""
        has_data = cells_with_data(image)
        strangeness = self.strangeness(self.summary(levels, has_data), has_data)
        doubt = _DOUBT * (strangeness - _DOUBT_FROM).relu()
        down, across = map(_spreading, strangeness.shape[2:], logits.shape[2:], (logits, logits))
        scale, shift = (
            down.T @ each @ across for each in (self.sharpness / (1 + doubt * doubt), strangeness)
        )
        return logits * scale + shift


def cells_with_data(image: Tensor) -> Tensor:
    """Those clear of no-data, which is 0 in every band and would make the ground beside it strange."""
    side = STRIDES[-1]
    middles = image[..., side // 2 :: side, side // 2 :: side]
    is_void = (middles.abs().sum(1, keepdim=True) < 1e-4).to(image.dtype)
    # OpenVINO in bytes would take `1 - ...` for a zero point, and move it past padded pools.
    return (functional.max_pool2d(is_void, _NEAR, 1, _NEAR // 2) < 0.5).to(image.dtype)


def _spreading(cells: int, side: int, like: Tensor) -> Tensor:
    """Linear interpolation as a matrix. The runtimes interpolate a single channel slowly."""
    steps = torch.arange(cells, device=like.device)
    places = (torch.arange(side, device=like.device) + 0.5) * cells / side - 0.5
    nearness = 1 - (places.clamp(min=0).minimum(steps[-1]) - steps[:, None]).abs()
    return nearness.relu().to(like.dtype)


def _smoothed(cells: Tensor, has_data: Tensor, side: int) -> Tensor:
    total, share = (
        functional.avg_pool2d(each, side, 1, side // 2) for each in (cells * has_data, has_data)
    )
    return total / share.clamp(min=1e-2)
