"""Whether a device trains the real network as the CPU does. Some go wrong only in the backward pass."""

from __future__ import annotations

import copy
from functools import cache

import torch
from torch import Tensor

from ..contract.sizes import DEFAULT_SIZE, SIZES
from ..runtime.transfer import laid_out, placed
from .dcam import DCAM
from .design import Design

_MOST_ERROR = 0.2  # of the gradient's length; CUDA's shortened floats give a few hundredths


def fault_of(device: str) -> str:
    """Empty if it works."""
    try:
        image = laid_out(_trial()[1].to(device))
        error = float((_gradient(image) - _on_the_cpu()).norm() / _on_the_cpu().norm())
    except Exception as failure:  # torch raises several kinds, AssertionError among them
        return str(failure).partition("\n")[0] or type(failure).__name__
    return "" if error < _MOST_ERROR else "a step of training gave a wrong result"


@cache
def _trial() -> tuple[DCAM, Tensor]:
    with torch.random.fork_rng([]):
        torch.default_generator.manual_seed(0)
        return DCAM(Design("dcam", SIZES[DEFAULT_SIZE], 3, (0, 1, 2), 2)), torch.randn(2, 3, 64, 64)


@cache
def _on_the_cpu() -> Tensor:
    return _gradient(_trial()[1])


def _gradient(image: Tensor) -> Tensor:
    network = placed(copy.deepcopy(_trial()[0]), image.device.type)
    (network(image) - image[:, :2]).square().mean().backward()
    return torch.cat([w.grad.flatten() for w in network.parameters() if w.grad is not None]).cpu()
