"""Launching a step's thousands of small CUDA kernels as one, which Python is too slow to do singly."""

from __future__ import annotations

from collections.abc import Callable, Hashable

import torch
from torch import Tensor

_REHEARSALS = 3  # in which the libraries choose their kernels, and the optimiser makes its state


class Replay:
    """`work` must do the same whenever the mode and the shapes are the same."""

    def __init__(self, work: Callable[[Tensor, Tensor], Tensor]) -> None:
        self._work = work
        self._mode: Hashable = None
        self._calls, self._fits = 0, True
        self._recording: tuple[torch.cuda.CUDAGraph, Tensor, Tensor, Tensor] | None = None

    def __call__(self, mode: Hashable, image: Tensor, labels: Tensor) -> Tensor:
        if (mode := (mode, image.shape, labels.shape)) != self._mode:
            self._mode, self._calls, self._recording = mode, 0, None
        self._calls += 1
        if image.is_cuda and self._fits and self._calls == _REHEARSALS + 1:
            self._record(image.clone(), labels.clone())
        if not self._recording:
            return self._work(image, labels)
        graph, own_image, own_labels, result = self._recording
        own_image.copy_(image)
        own_labels.copy_(labels)
        graph.replay()
        return result.clone()

    def _record(self, image: Tensor, labels: Tensor) -> None:
        graph = torch.cuda.CUDAGraph()
        try:
            with torch.cuda.graph(graph, capture_error_mode="thread_local"):
                result = self._work(image, labels)
            self._recording = graph, image, labels, result
        except torch.OutOfMemoryError:
            self._fits = False
