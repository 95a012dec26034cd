"""The same layers by other means, where torch's own are slow to train on a CPU."""

from __future__ import annotations

import copy
from functools import cache, partial
from typing import Any, cast

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..network.decoder import Level
from ..network.folding import activation_of, normed_convolutions

_LARGEST_PRODUCT = 48  # features a side, beyond which interpolating is the less work


def quickened(network: nn.Module) -> nn.Module:
    """A twin, which shares the network's weights. A norm that is not training is folded in."""
    shared = {id(each): each for each in (*network.parameters(), *network.buffers())}
    twin = copy.deepcopy(network, shared)
    norms = {
        getattr(parent, first): getattr(parent, second)
        for parent, first, second in normed_convolutions(twin)
        if type(getattr(parent, first)) is nn.Conv2d and getattr(parent, second).affine
    }
    for layer in twin.modules():
        if isinstance(layer, nn.Upsample):
            layer.forward = partial(_enlarged, layer)  # type: ignore[method-assign]
        elif isinstance(layer, Level) and layer.is_pointwise:
            layer.forward = partial(_joined, layer)  # type: ignore[method-assign]
        elif type(layer) is nn.Conv2d:
            layer.forward = partial(_convolved, layer, norms.get(layer))  # type: ignore[method-assign]
    for norm in norms.values():
        norm.forward = partial(_normed, norm, activation_of(norm))
    return twin


def _weights(layer: Any, norm: Any) -> tuple[Tensor, Tensor | None]:
    if norm is None or norm.training:
        return layer.weight, layer.bias
    scale = norm.weight * (norm.running_var + norm.eps).rsqrt()
    shift = norm.running_mean if layer.bias is None else norm.running_mean - layer.bias
    return layer.weight * scale[:, None, None, None], norm.bias - shift * scale


def _normed(norm: nn.Module, activation: nn.Module, features: Tensor) -> Tensor:
    result: Tensor = type(norm).forward(norm, features) if norm.training else activation(features)
    return result


def _convolved(layer: nn.Conv2d, norm: nn.Module | None, features: Tensor) -> Tensor:
    weight, bias = _weights(layer, norm)
    if layer.groups > 1 and weight.requires_grad:
        # A depthwise layer's gradient is several times as slow in bfloat16.
        with torch.autocast("cpu", enabled=False):
            return layer._conv_forward(features.to(weight.dtype), weight, bias).to(features.dtype)
    if layer.kernel_size == layer.stride == (1, 1) and weight.requires_grad:
        return functional.linear(features.movedim(1, -1), weight.flatten(1), bias).movedim(-1, 1)
    return layer._conv_forward(features, weight, bias)


def _joined(level: Level, parts: list[Tensor], enlarge: nn.Module | None = None) -> Tensor:
    """Part by part, so that the coarser is convolved while it is small, and none is copied."""
    (convolution, norm, activation), *rest = cast(Any, level)
    weight, bias = _weights(convolution, norm)
    first, *others = torch.split(weight.flatten(1), level.widths, 1)
    total = functional.linear(parts[0].movedim(1, -1), first, bias)
    total = enlarge(total.movedim(-1, 1)).movedim(1, -1) if enlarge else total
    rows = total.flatten(0, 2)
    for part, own in zip(parts[1:], others, strict=True):
        rows = torch.addmm(rows, part.movedim(1, -1).flatten(0, 2), own.T)
    features = rows.view(total.shape).movedim(-1, 1)
    for layer in (norm, activation, *rest):
        features = layer(features)
    return features


def _enlarged(layer: nn.Upsample, features: Tensor) -> Tensor:
    count, channels, rows, columns = features.shape
    if max(rows, columns) > _LARGEST_PRODUCT or layer.mode != "bilinear":
        return nn.Upsample.forward(layer, features)
    down, across = (_spreading(side, layer.scale_factor) for side in (rows, columns))
    wide = _by_each(across, features.movedim(1, -1).reshape(-1, columns, channels))
    large = _by_each(down, wide.view(count, rows, -1))
    return large.view(count, len(down), len(across), channels).movedim(-1, 1)


def _by_each(matrix: Tensor, stack: Tensor) -> Tensor:
    return torch.bmm(matrix.to(stack.dtype).expand(len(stack), -1, -1), stack)


@cache
def _spreading(side: int, scale: float) -> Tensor:
    spread: Tensor = functional.interpolate(torch.eye(side)[None], None, scale, "linear")
    return spread[0].T.contiguous()
