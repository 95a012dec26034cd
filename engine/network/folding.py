"""A network for prediction only, with each batch norm folded into the convolution before it."""

from __future__ import annotations

import copy
from itertools import pairwise
from typing import TypeVar

from torch import nn

Network = TypeVar("Network", bound=nn.Module)


def folded(network: Network) -> Network:
    """A copy. In all our networks, a norm that is declared after a convolution follows it."""
    network = copy.deepcopy(network).eval()
    for parent in list(network.modules()):
        for (first, convolution), (second, norm) in pairwise(list(parent.named_children())):
            if isinstance(convolution, nn.Conv2d) and isinstance(norm, nn.BatchNorm2d):
                setattr(parent, first, nn.utils.fuse_conv_bn_eval(convolution, norm))
                setattr(parent, second, getattr(norm, "act", nn.Identity()))
    return network
