"""DCAM: a U-Net with a colour encoder under CBAM and a grey encoder under self-attention.

Jiang, Feng and Huang, doi:10.21203/rs.3.rs-3006101/v1.
"""

from __future__ import annotations

from collections import OrderedDict
from functools import reduce

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..contract.sizes import Size
from .attention import attention
from .decoder import Decoder
from .design import CELL, VARIANTS, Design
from .encoders import Encoder, PlainEncoder, PretrainedEncoder
from .gauge import Gauge
from .layers import convolution

_DETAIL_WIDTH = 24

Levels = dict[int, Tensor]  # features, by stride


class Branch(nn.Module):
    """An encoder whose features pass through attention on their way to the decoder."""

    def __init__(self, encoder: Encoder, kind: str, size: Size) -> None:
        super().__init__()
        self.encoder = encoder
        self.attention = nn.ModuleList(
            attention(kind if stride >= size.attention_from else "none", width, CELL // stride)
            for stride, width in encoder.widths.items()
        )

    def forward(self, image: Tensor) -> tuple[Levels, Levels]:
        """The features before and after attention."""
        plain = dict(zip(self.encoder.widths, self.encoder(image), strict=True))
        pairs = zip(plain, self.attention, strict=True)
        return plain, {stride: attend(plain[stride]) for stride, attend in pairs}


class DCAM(nn.Module):
    """Takes standard scores whose sides are multiples of CELL, and gives logits."""

    def __init__(self, design: Design, encoder_weights: str = "") -> None:
        super().__init__()
        size, variant, bands = design.size, VARIANTS[design.architecture], design.bands
        self.strides, self.visible = size.strides, design.visible
        encoder = (
            PlainEncoder(bands, size)
            if size.is_classic
            else PretrainedEncoder(bands, size, encoder_weights, design.parts.fixed_gates)
        )
        self.colour = Branch(encoder, variant.colour_attention, size)
        self.grey = Branch(PlainEncoder(1, size), "self", size) if variant.has_grey else None
        widths = [branch.encoder.widths for branch in (self.colour, self.grey) if branch]
        self.decoder = Decoder([[w[s] for w in widths if s in w] for s in size.strides], size)
        self.head = nn.Conv2d(size.decoder[0], design.classes, 1)
        self.detail = _pixel_network(bands, design.classes) if design.parts.detail else None
        self.gauge = Gauge(encoder.widths) if design.parts.gauge else None
        self.rims = nn.Conv2d(size.decoder[0], 1, 1) if design.has_rims else None

    def outputs(self, image: Tensor) -> tuple[Tensor, Tensor | None, Levels]:
        """The logits of the classes and of any rims, at the finest stride that the network works
        at, and the colour features."""
        colour, attended = self.colour(image)
        branches = [attended]
        if self.grey:
            # ONNX Runtime adds slices several times as fast as it takes a mean over bands.
            total = reduce(torch.add, (image[:, band : band + 1] for band in self.visible))
            branches.append(self.grey(total / len(self.visible))[1])
        skips = [[levels[s] for levels in branches if s in levels] for s in self.strides]
        features = self.decoder(skips)
        logits, rims = self.head(features), self.rims(features) if self.rims else None
        if self.detail:
            logits = self._enlarged(logits) + self.detail(image)
            rims = None if rims is None else self._enlarged(rims)
        return logits, rims, colour

    def raw_logits(self, image: Tensor) -> tuple[Tensor, Tensor | None]:
        return self.outputs(image)[:2]

    def scores(self, image: Tensor) -> Tensor:
        """The gauged logits, and then that of any rims, at the design's stride."""
        logits, rims, colour = self.outputs(image)
        if self.gauge:
            logits = self.gauge(logits, colour, image)
        return logits if rims is None else torch.cat([logits, rims], 1)

    def forward(self, image: Tensor, with_rims: bool = False) -> Tensor:
        scores = self.scores(image)
        if self.rims and not with_rims:
            scores = scores[:, :-1]
        return scores if self.detail else self._enlarged(scores)

    @property
    def heads(self) -> list[nn.Module]:
        """The layers that have a row for each class."""
        return [self.head, self.detail[-1]] if self.detail else [self.head]

    def _enlarged(self, logits: Tensor) -> Tensor:
        return functional.interpolate(logits, scale_factor=float(self.strides[0]), mode="bilinear")


class Scorer(nn.Module):
    """The network as it maps."""

    def __init__(self, network: DCAM) -> None:
        super().__init__()
        self.network = network

    def forward(self, image: Tensor) -> Tensor:
        return self.network.scores(image)


def _pixel_network(bands: int, classes: int) -> nn.Sequential:
    """It starts by adding nothing, so that a trained network can be given one."""
    head = nn.Conv2d(_DETAIL_WIDTH, classes, 1, bias=False)
    nn.init.zeros_(head.weight)
    first, second = (convolution(width, _DETAIL_WIDTH, 1) for width in (bands, _DETAIL_WIDTH))
    return nn.Sequential(OrderedDict(first=first, second=second, head=head))
