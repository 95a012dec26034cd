"""A network for prediction only, with each batch norm folded into the convolution before it."""

from __future__ import annotations

import copy
from itertools import pairwise

from torch import nn

from ..runtime.transfer import Network


def folded(network: Network) -> Network:
    """A copy."""
    network = copy.deepcopy(network).eval()
    for parent, first, second in normed_convolutions(network):
        convolution, norm = getattr(parent, first), getattr(parent, second)
        setattr(parent, first, nn.utils.fuse_conv_bn_eval(convolution, norm))
        setattr(parent, second, activation_of(norm))
    return network


def normed_convolutions(network: nn.Module) -> list[tuple[nn.Module, str, str]]:
    """The parent and the two names. In all our networks, a norm that is declared after a
    convolution follows it."""
    return [
        (parent, first, second)
        for parent in network.modules()
        for (first, convolution), (second, norm) in pairwise(parent.named_children())
        if isinstance(convolution, nn.Conv2d) and isinstance(norm, nn.BatchNorm2d)
    ]


def activation_of(norm: nn.Module) -> nn.Module:
    """timm's norms hold theirs."""
    return getattr(norm, "act", nn.Identity())
