"""The convolution that every part of the network is built from."""

from __future__ import annotations

from torch import nn

# Batch norm undoes the weights' scale, so small ones simply turn faster in the first steps.
_STARTING_SCALE = 0.15


def convolution(inputs: int, outputs: int, size: int = 3, stride: int = 1) -> nn.Sequential:
    layer = nn.Conv2d(inputs, outputs, size, stride, size // 2, bias=False)
    layer.weight.data *= _STARTING_SCALE
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))
