"""Running a torch network: on CUDA in mixed precision, on MPS, or in plain float32."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from itertools import groupby
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ..arrays.patch import Patch
from ..arrays.scaling import Scaling, normalise
from ..network.folding import folded
from ..runtime.devices import smaller_batch
from ..runtime.transfer import laid_out, on_device, placed, stacked_on_device
from .runners import flip_averaged


class TorchRunner:
    xp: Any = torch

    def __init__(
        self,
        network: nn.Module,
        scaling: Scaling,
        device: str,
        flips: bool = False,
        halves: bool = False,
    ) -> None:
        """CUDA always tries float16 first, and with `halves` so does any other device."""
        is_cuda = device == "cuda"
        # One batch is made ready while another is on the device.
        self.batch, self.threads = (16, 2) if is_cuda else (2, 1)
        self._device, self._flips = device, flips
        self._exact = placed(folded(network), device)
        self._half = copy.deepcopy(self._exact).half() if is_cuda or halves else None
        self._mean, self._std = map(self.from_host, scaling.as_arrays())

    def logits(self, tiles: Sequence[Patch]) -> list[Tensor]:
        logits: list[Tensor] = []
        for _, group in groupby(tiles, lambda tile: tile.valid.shape):
            waiting = list(group)
            while waiting:
                count = min(self.batch, len(waiting))
                try:
                    logits += self._run(waiting[:count])
                    del waiting[:count]
                except torch.OutOfMemoryError as error:
                    self.batch = smaller_batch(count, error)
        return logits

    def best(self, logits: Tensor) -> Tensor:
        return logits.max(0).indices.to(torch.uint8)

    def from_host(self, array: np.ndarray) -> Tensor:
        return on_device(array, self._device)

    def to_host(self, array: Tensor) -> np.ndarray:
        return array.cpu().numpy()

    @torch.no_grad()
    def _run(self, tiles: list[Patch]) -> list[Tensor]:
        pixels = stacked_on_device([tile.pixels for tile in tiles], self._device)
        valid = stacked_on_device([tile.valid for tile in tiles], self._device)
        images = laid_out(normalise(pixels.float(), valid, self._mean, self._std))
        logits = None
        if half := self._half:
            logits = flip_averaged(half, images.half(), torch, self._flips).float()
        if logits is None or not logits.sum().isfinite():
            self._half = None  # some cards overflow in float16, and so may some models
            logits = flip_averaged(self._exact, images, torch, self._flips)
        if logits.shape[2:] != images.shape[2:]:
            logits = functional.interpolate(logits.contiguous(), images.shape[2:], mode="bilinear")
        return list(logits)
