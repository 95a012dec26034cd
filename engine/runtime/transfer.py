"""Sending arrays and networks to a torch device."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor, nn

Network = TypeVar("Network", bound=nn.Module)


def layout_for(device: str) -> torch.memory_format:
    """Channels-last is faster, but MPS gets some of its gradients wrong."""
    return torch.contiguous_format if device == "mps" else torch.channels_last


def laid_out(images: Tensor) -> Tensor:
    return images.contiguous(memory_format=layout_for(images.device.type))


def placed(network: Network, device: str) -> Network:
    moved: Network = network.to(device, memory_format=layout_for(device))  # type: ignore[call-overload]
    return moved


def on_device(array: np.ndarray, device: str | torch.device) -> Tensor:
    """Bytes and truth values travel as they are, and other numbers as float32."""
    return stacked_on_device([array], device)[0]


def stacked_on_device(arrays: Sequence[np.ndarray], device: str | torch.device) -> Tensor:
    """From pinned memory, a copy to CUDA need not wait for the work that is queued there."""
    kinds = {np.dtype(np.uint8): torch.uint8, np.dtype(bool): torch.bool}
    is_cuda = torch.device(device).type == "cuda"
    stack = torch.empty(
        (len(arrays), *arrays[0].shape),
        dtype=kinds.get(arrays[0].dtype, torch.float32),
        pin_memory=is_cuda,
    )
    np.stack(arrays, out=stack.numpy(), casting="unsafe")
    return stack.to(device, non_blocking=is_cuda)
