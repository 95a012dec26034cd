"""The six networks of the paper's Table 2, on ImageNet encoders.

FCN's and DeepLabV3's heads are torchvision's; the rest follow their papers' descriptions.
"""

from collections.abc import Callable

import timm
import torch
from torch import Tensor, nn
from torch.nn import functional
from torchvision.models.segmentation.deeplabv3 import DeepLabHead
from torchvision.models.segmentation.fcn import FCNHead
from torchvision.ops import Conv2dNormActivation

_FEATURES, _WIDTH = 2048, 512


class OnResNet(nn.Module):
    """A head on a ResNet-50 that is dilated to keep stride 16."""

    def __init__(self, head: nn.Module, bands: int, pretrained: bool) -> None:
        super().__init__()
        self.body = timm.create_model(
            "resnet50.a1_in1k", pretrained, in_chans=bands, output_stride=16, num_classes=0
        )
        self.context = head

    def forward(self, image: Tensor) -> Tensor:
        logits = self.context(self.body.forward_features(image))
        return functional.interpolate(logits, scale_factor=16.0, mode="bilinear")


class PositionAttention(nn.Module):
    """Each position gathers from all (Fu et al., 2019)."""

    def __init__(self) -> None:
        super().__init__()
        self.query, self.key = (nn.Conv2d(_WIDTH, _WIDTH // 8, 1) for _ in range(2))
        self.value = nn.Conv2d(_WIDTH, _WIDTH, 1)
        self.gain = nn.Parameter(torch.zeros(1))

    def gather(self, query: Tensor, key: Tensor, value: Tensor) -> Tensor:
        return _gathered(query, key, value)

    def forward(self, features: Tensor) -> Tensor:
        parts = self.query(features), self.key(features), self.value(features)
        return features + self.gain * self.gather(*parts)


class CrissCrossAttention(PositionAttention):
    """Each position gathers from its row and its column (Huang et al., 2019)."""

    def gather(self, query: Tensor, key: Tensor, value: Tensor) -> Tensor:
        rows = torch.arange(query.shape[2], device=query.device)
        itself = (rows[:, None] == rows)[:, None]  # it is already counted in its row
        down = torch.einsum("bcyx,bcvx->byxv", query, key).masked_fill(itself, -1e4)
        across = torch.einsum("bcyx,bcyu->byxu", query, key)
        weights = torch.cat([down, across], -1).softmax(-1)
        down, across = weights[..., : query.shape[2]], weights[..., query.shape[2] :]
        from_column = torch.einsum("byxv,bcvx->bcyx", down, value)
        return from_column + torch.einsum("byxu,bcyu->bcyx", across, value)


class ChannelAttention(nn.Module):
    """Each channel gathers from all (Fu et al., 2019)."""

    def __init__(self) -> None:
        super().__init__()
        self.gain = nn.Parameter(torch.zeros(1))

    def forward(self, features: Tensor) -> Tensor:
        flat = features.flatten(2)
        gathered = (flat @ flat.transpose(1, 2)).softmax(-1) @ flat
        return features + self.gain * gathered.reshape(features.shape)


class ObjectContext(nn.Module):
    """Self-attention whose queries are its keys (Yuan and Wang, 2018)."""

    def __init__(self) -> None:
        super().__init__()
        self.key = Conv2dNormActivation(_WIDTH, _WIDTH // 2, 1)
        self.value, self.out = nn.Conv2d(_WIDTH, _WIDTH // 2, 1), nn.Conv2d(_WIDTH // 2, _WIDTH, 1)

    def forward(self, features: Tensor) -> Tensor:
        key = self.key(features)
        return self.out(_gathered(key * (_WIDTH // 2) ** -0.5, key, self.value(features)))


class DualHead(nn.Module):
    """DANet's sum of a position branch and a channel branch."""

    def __init__(self, classes: int) -> None:
        super().__init__()
        self.branches = nn.ModuleList(
            nn.Sequential(
                Conv2dNormActivation(_FEATURES, _WIDTH), each, Conv2dNormActivation(_WIDTH, _WIDTH)
            )
            for each in (PositionAttention(), ChannelAttention())
        )
        self.out = nn.Conv2d(_WIDTH, classes, 1)

    def forward(self, features: Tensor) -> Tensor:
        return self.out(self.branches[0](features) + self.branches[1](features))


class ContextHead(nn.Module):
    """Classifies the features beside their context, as CCNet and OCNet do."""

    def __init__(self, classes: int, *context: nn.Module) -> None:
        super().__init__()
        self.narrow, self.context = Conv2dNormActivation(_FEATURES, _WIDTH), nn.Sequential(*context)
        self.out = nn.Sequential(
            Conv2dNormActivation(2 * _WIDTH, _WIDTH, 1), nn.Conv2d(_WIDTH, classes, 1)
        )

    def forward(self, features: Tensor) -> Tensor:
        features = self.narrow(features)
        return self.out(torch.cat([features, self.context(features)], 1))


class SegNet(nn.Module):
    """VGG-16 and its mirror image, which unpools to where each maximum lay (Badrinarayanan, 2017)."""

    def __init__(self, bands: int, classes: int, pretrained: bool) -> None:
        super().__init__()
        vgg = timm.create_model("vgg16.tv_in1k", pretrained, in_chans=bands).features
        self.down = nn.ModuleList([nn.Sequential()])
        for layer in vgg[:-1]:
            if isinstance(layer, nn.Conv2d):
                self.down[-1].extend([layer, nn.BatchNorm2d(layer.out_channels), nn.ReLU(True)])
            elif isinstance(layer, nn.MaxPool2d):
                self.down.append(nn.Sequential())
        widths = [(512,) * 4, (512, 512, 512, 256), (256, 256, 256, 128), (128, 128, 64), (64, 64)]
        self.up = nn.ModuleList(
            nn.Sequential(*map(Conv2dNormActivation, level, level[1:])) for level in widths
        )
        self.out = nn.Conv2d(64, classes, 3, padding=1)

    def forward(self, features: Tensor) -> Tensor:
        maxima = []
        for level in self.down:
            features, mask = pooled(level(features))
            maxima.append(mask)
        for level, mask in zip(self.up, reversed(maxima), strict=True):
            features = level(_doubled(features) * mask)
        return self.out(features)


def pooled(features: Tensor) -> tuple[Tensor, Tensor]:
    """The maxima, and a mask of where they lay, since ONNX export lacks max_unpool2d."""
    rows, columns = features.shape[2:]
    places = torch.arange(rows * columns, device=features.device).reshape(rows, columns)
    peaks, chosen = functional.max_pool2d(features, 2, return_indices=True)
    return peaks, _doubled(chosen.float()) == places


def _doubled(features: Tensor) -> Tensor:
    return functional.interpolate(features, scale_factor=2.0)


def _gathered(query: Tensor, key: Tensor, value: Tensor) -> Tensor:
    weights = (query.flatten(2).transpose(1, 2) @ key.flatten(2)).softmax(-1)
    return (value.flatten(2) @ weights.transpose(1, 2)).reshape(value.shape)


_HEADS: dict[str, Callable[[int], nn.Module]] = {
    "FCN": lambda classes: FCNHead(_FEATURES, classes),
    "DeepLabV3": lambda classes: DeepLabHead(_FEATURES, classes, (6, 12, 18)),
    "DANet": DualHead,
    "CCNet": lambda classes: ContextHead(classes, *[CrissCrossAttention()] * 2),
    "OCNet": lambda classes: ContextHead(classes, ObjectContext()),
}
RIVALS = ("FCN", "SegNet", "DeepLabV3", "DANet", "CCNet", "OCNet")


def new_rival(name: str, bands: int, classes: int, pretrained: bool = True) -> nn.Module:
    if name == "SegNet":
        return SegNet(bands, classes, pretrained)
    return OnResNet(_HEADS[name](classes), bands, pretrained)
