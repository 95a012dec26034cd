"""The attention modules. `cell` is the side, in features, of the cells that they pool over."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional

from .layers import convolution

_REACH = 5  # cells, about a training crop


class ChannelAttention(nn.Module):
    """Mc(F) = sigmoid(MLP(AvgPool F) + MLP(MaxPool F)); equation 1 of the paper.

    The pooling spans the neighbouring cells rather than the whole input, so that a large
    prediction tile gives the same statistics as a small training crop.
    """

    def __init__(self, width: int, cell: int) -> None:
        super().__init__()
        hidden = max(width // 8, 8)
        self.cell = cell
        self.mlp = nn.Sequential(nn.Conv2d(width, hidden, 1), nn.ReLU(), _gate(hidden, width, 1))

    def forward(self, features: Tensor) -> Tensor:
        mean = functional.avg_pool2d(features, self.cell)
        mean = functional.avg_pool2d(mean, _REACH, 1, _REACH // 2, count_include_pad=False)
        peak = functional.max_pool2d(features, self.cell)
        peak = functional.max_pool2d(peak, _REACH, 1, _REACH // 2)
        weights = torch.sigmoid(self.mlp(mean) + self.mlp(peak))
        return functional.interpolate(weights, scale_factor=float(self.cell))


class SpatialAttention(nn.Module):
    """Ms(F) = sigmoid(conv([mean over channels; max over channels])); equation 2."""

    def __init__(self) -> None:
        super().__init__()
        self.conv = _gate(2, 1, 7)

    def forward(self, features: Tensor) -> Tensor:
        pooled = torch.cat([features.mean(1, keepdim=True), features.amax(1, keepdim=True)], 1)
        return torch.sigmoid(self.conv(pooled))


class CBAM(nn.Module):
    """F' = Mc(F) F, then F'' = Ms(F') F'."""

    def __init__(self, width: int, cell: int) -> None:
        super().__init__()
        self.channel, self.spatial = ChannelAttention(width, cell), SpatialAttention()

    def forward(self, features: Tensor) -> Tensor:
        features = features * self.channel(features)
        attended: Tensor = features * self.spatial(features)
        return attended


class DAM(nn.Module):
    """F' = F + conv([F Mc(F); F Ms(F)]), after a first convolution (IJGI 2021, 10, 736)."""

    def __init__(self, width: int, cell: int) -> None:
        super().__init__()
        self.first = convolution(width, width, 1)
        self.channel, self.spatial = ChannelAttention(width, cell), SpatialAttention()
        self.merge = nn.Conv2d(2 * width, width, 1)

    def forward(self, features: Tensor) -> Tensor:
        features = self.first(features)
        both = torch.cat([features * self.channel(features), features * self.spatial(features)], 1)
        attended: Tensor = features + self.merge(both)
        return attended


class SelfAttention(nn.Module):
    """Z = X + V softmax(KᵀQ / √d); equations 3 to 5, with one key and value for each cell."""

    def __init__(self, width: int, cell: int) -> None:
        super().__init__()
        self.cell, self.depth = cell, max(width // 8, 16)
        self.key_step = 1  # in cells
        self.query, self.key = nn.Conv2d(width, self.depth, 1), nn.Conv2d(width, self.depth, 1)
        self.value = nn.Conv2d(width, width, 1)
        for parameter in self.value.parameters():  # starts as the identity
            nn.init.zeros_(parameter)

    def forward(self, features: Tensor) -> Tensor:
        cells = functional.avg_pool2d(features, self.cell, self.cell * self.key_step)
        queries = self.query(features).flatten(2).transpose(1, 2)
        keys = self.key(cells).flatten(2) * self.depth**-0.5
        values = self.value(cells).flatten(2).transpose(1, 2)
        gathered: Tensor = (queries @ keys).softmax(-1) @ values
        return features + gathered.transpose(1, 2).reshape(features.shape)


def attention(kind: str, width: int, cell: int) -> nn.Module:
    if kind == "none":
        return nn.Identity()
    module: nn.Module = {"cbam": CBAM, "dam": DAM, "self": SelfAttention}[kind](width, cell)
    return module


def _gate(inputs: int, outputs: int, size: int) -> nn.Conv2d:
    """Starts evenly open, so that pretrained features pass undistorted."""
    gate = nn.Conv2d(inputs, outputs, size, padding=size // 2)
    for name, parameter in gate.named_parameters():
        nn.init.constant_(parameter, 1.0 if name == "bias" else 0.0)
    return gate
