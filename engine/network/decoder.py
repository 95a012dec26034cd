"""The decoder, which joins the encoders' features from coarse to fine."""

from __future__ import annotations

from itertools import pairwise

import torch
from torch import Tensor, nn

from ..contract.sizes import Size
from .layers import convolution


class Decoder(nn.Module):
    def __init__(self, skip_widths: list[int], size: Size) -> None:
        super().__init__()
        widths = size.decoder
        self.narrow = nn.ModuleList(
            convolution(coarser, finer, 1) for finer, coarser in pairwise(widths)
        )
        self.enlarge = nn.Upsample(scale_factor=2, mode="bilinear")
        self.levels = nn.ModuleList()
        for level, (skip, width) in enumerate(zip(skip_widths, widths, strict=True)):
            inputs = skip + (width if level < len(widths) - 1 else 0)
            layers = [convolution(inputs, width, 3 if size.is_classic else 1)]
            if level or size.is_classic:  # the finest level is the dearest
                layers.append(convolution(width, width))
            self.levels.append(nn.Sequential(*layers))

    def forward(self, skips: list[list[Tensor]]) -> Tensor:
        features: Tensor = self.levels[-1](torch.cat(skips[-1], 1))
        for level in reversed(range(len(skips) - 1)):
            larger = self.enlarge(self.narrow[level](features))
            features = self.levels[level](torch.cat([larger, *skips[level]], 1))
        return features
