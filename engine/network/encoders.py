"""Encoders, which give a feature map for each of their strides, finest first."""

from __future__ import annotations

import timm
from torch import Tensor, nn

from ..contract.sizes import Size
from .layers import convolution


class Encoder(nn.Module):
    widths: dict[int, int]  # by stride


class PlainEncoder(Encoder):
    """U-Net's pooling and two convolutions a level if classic, else one strided convolution."""

    def __init__(self, bands: int, size: Size) -> None:
        super().__init__()
        self.widths = dict(zip(size.strides, size.grey, strict=True))
        self.levels = nn.ModuleList()
        for stride, width in self.widths.items():
            if size.is_classic:
                pool = nn.MaxPool2d(2) if stride > 1 else nn.Identity()
                level = nn.Sequential(pool, convolution(bands, width), convolution(width, width))
            else:
                level = convolution(bands, width, stride=2)
            self.levels.append(level)
            bands = width

    def forward(self, image: Tensor) -> list[Tensor]:
        features = [image]
        for level in self.levels:
            features.append(level(features[-1]))
        return features[1:]


class PretrainedEncoder(Encoder):
    """A timm network, cut off after the coarsest stride that is used."""

    def __init__(self, bands: int, size: Size, weights_file: str) -> None:
        super().__init__()
        self.body = timm.create_model(
            size.encoder,
            pretrained=bool(weights_file),
            in_chans=bands,
            drop_path_rate=size.drop_path,
            pretrained_cfg_overlay={"file": weights_file},
        )
        stages = timm.models.FeatureInfo(self.body.feature_info, ()).info
        used = [stage for stage in stages if stage["reduction"] in size.strides]
        self.widths = {stage["reduction"]: stage["num_chs"] for stage in used}
        self.indices = list(range(len(used)))
        self.body.prune_intermediate_layers(self.indices, prune_norm=True)
        self.body.head = nn.Identity()

    def forward(self, image: Tensor) -> list[Tensor]:
        features: list[Tensor] = self.body.forward_intermediates(
            image, indices=self.indices, stop_early=True, intermediates_only=True
        )
        return features
