"""The same layers by other means, where torch's own are slow to train on a CPU."""

from __future__ import annotations

import copy
from functools import cache, partial

import torch
from torch import Tensor, nn
from torch.nn import functional

_LARGEST_PRODUCT = 48  # features a side, beyond which interpolating is the less work


def quickened(network: nn.Module) -> nn.Module:
    """A twin, which shares the network's weights."""
    shared = {id(each): each for each in (*network.parameters(), *network.buffers())}
    twin = copy.deepcopy(network, shared)
    for layer in twin.modules():
        if isinstance(layer, nn.Upsample):
            layer.forward = partial(_enlarged, layer)  # type: ignore[method-assign]
        elif type(layer) is nn.Conv2d and layer.groups > 1 and layer.weight.requires_grad:
            layer.forward = partial(_in_float32, layer)  # type: ignore[method-assign]
        elif type(layer) is nn.Conv2d and layer.kernel_size == layer.stride == (1, 1):
            layer.forward = partial(_pointwise, layer)  # type: ignore[method-assign]
    return twin


def _pointwise(layer: nn.Conv2d, features: Tensor) -> Tensor:
    weights = layer.weight.flatten(1)
    return functional.linear(features.movedim(1, -1), weights, layer.bias).movedim(-1, 1)


def _in_float32(layer: nn.Conv2d, features: Tensor) -> Tensor:
    """A depthwise layer's gradient is several times as slow in bfloat16."""
    with torch.autocast("cpu", enabled=False):
        return nn.Conv2d.forward(layer, features.float()).to(features.dtype)


def _enlarged(layer: nn.Upsample, features: Tensor) -> Tensor:
    count, channels, rows, columns = features.shape
    if max(rows, columns) > _LARGEST_PRODUCT or layer.mode != "bilinear":
        return nn.Upsample.forward(layer, features)
    down, across = (_spreading(side, layer.scale_factor) for side in (rows, columns))
    wide = _by_each(across, features.movedim(1, -1).reshape(-1, columns, channels))
    large = _by_each(down, wide.view(count, rows, -1))
    return large.view(count, len(down), len(across), channels).movedim(-1, 1)


def _by_each(matrix: Tensor, stack: Tensor) -> Tensor:
    return torch.bmm(matrix.expand(len(stack), -1, -1), stack)


@cache
def _spreading(side: int, scale: float) -> Tensor:
    spread: Tensor = functional.interpolate(torch.eye(side)[None], None, scale, "linear")
    return spread[0].T.contiguous()
