"""The decoder, which joins the encoders' features from coarse to fine."""

from __future__ import annotations

from itertools import pairwise

import torch
from torch import Tensor, nn

from ..contract.sizes import Size
from .layers import convolution


class Level(nn.Sequential):
    """Its layers take any coarser features, enlarged, beside the encoders' own."""

    def __init__(self, widths: list[int], layers: list[nn.Sequential]) -> None:
        super().__init__(*layers)
        self.widths = widths  # of those parts
        self.is_pointwise = layers[0][0].kernel_size == (1, 1)  # the layer that joins them

    def forward(self, parts: list[Tensor], enlarge: nn.Module | None = None) -> Tensor:
        if enlarge:
            parts = [enlarge(parts[0]), *parts[1:]]
        features: Tensor = super().forward(torch.cat(parts, 1))  # type: ignore[no-untyped-call]
        return features


class Decoder(nn.Module):
    def __init__(self, skip_widths: list[list[int]], size: Size) -> None:
        super().__init__()
        widths = size.decoder
        self.narrow = nn.ModuleList(
            convolution(coarser, finer, 1) for finer, coarser in pairwise(widths)
        )
        self.enlarge = nn.Upsample(scale_factor=2, mode="bilinear")
        self.levels = nn.ModuleList()
        for level, (skips, width) in enumerate(zip(skip_widths, widths, strict=True)):
            parts = [width, *skips] if level < len(widths) - 1 else skips
            layers = [convolution(sum(parts), width, 3 if size.is_classic else 1)]
            if level or size.is_classic:  # the finest level is the dearest
                layers.append(convolution(width, width))
            self.levels.append(Level(parts, layers))

    def forward(self, skips: list[list[Tensor]]) -> Tensor:
        features: Tensor = self.levels[-1](skips[-1])
        for level in reversed(range(len(skips) - 1)):
            parts = [self.narrow[level](features), *skips[level]]
            features = self.levels[level](parts, self.enlarge)
        return features
