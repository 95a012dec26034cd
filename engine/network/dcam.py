"""DCAM: a U-Net with a colour encoder under CBAM and a grey encoder under self-attention.

Jiang, Feng and Huang, doi:10.21203/rs.3.rs-3006101/v1.
"""

from __future__ import annotations

from functools import reduce

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..contract.sizes import Size
from .attention import attention
from .decoder import Decoder
from .design import CELL, VARIANTS, Design
from .encoders import Encoder, PlainEncoder, PretrainedEncoder


class Branch(nn.Module):
    """An encoder whose features pass through attention on their way to the decoder."""

    def __init__(self, encoder: Encoder, kind: str, size: Size) -> None:
        super().__init__()
        self.encoder = encoder
        self.attention = nn.ModuleList(
            attention(kind if stride >= size.attention_from else "none", width, CELL // stride)
            for stride, width in encoder.widths.items()
        )

    def forward(self, image: Tensor) -> dict[int, Tensor]:
        levels = zip(self.encoder.widths, self.attention, self.encoder(image), strict=True)
        return {stride: attend(features) for stride, attend, features in levels}


class DCAM(nn.Module):
    """Takes standard scores whose sides are multiples of CELL, and gives logits."""

    def __init__(self, design: Design, encoder_weights: str = "") -> None:
        super().__init__()
        size, variant, bands = design.size, VARIANTS[design.architecture], design.bands
        self.strides, self.visible = size.strides, design.visible
        encoder = (
            PlainEncoder(bands, size)
            if size.is_classic
            else PretrainedEncoder(bands, size, encoder_weights)
        )
        self.colour = Branch(encoder, variant.colour_attention, size)
        self.grey = Branch(PlainEncoder(1, size), "self", size) if variant.has_grey else None
        widths = [branch.encoder.widths for branch in (self.colour, self.grey) if branch]
        self.decoder = Decoder([sum(w.get(s, 0) for w in widths) for s in size.strides], size)
        self.head = nn.Conv2d(size.decoder[0], design.classes, 1)

    def coarse(self, image: Tensor) -> Tensor:
        """The logits at the decoder's finest stride."""
        branches = [self.colour(image)]
        if self.grey:
            # ONNX Runtime adds slices several times as fast as it takes a mean over bands.
            total = reduce(torch.add, (image[:, band : band + 1] for band in self.visible))
            branches.append(self.grey(total / len(self.visible)))
        skips = [[levels[s] for levels in branches if s in levels] for s in self.strides]
        logits: Tensor = self.head(self.decoder(skips))
        return logits

    def forward(self, image: Tensor) -> Tensor:
        scale = float(self.strides[0])
        return functional.interpolate(self.coarse(image), scale_factor=scale, mode="bilinear")
