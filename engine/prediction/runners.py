"""What the predictor needs of a network, and the runner that gives it on the CPU."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Protocol

import numpy as np

from ..arrays.patch import Patch
from ..arrays.scaling import Scaling, normalise
from ..model.file import Weights
from ..runtime.cores import core_count
from .sessions import OnnxSession, OpenVinoSession, has_openvino
from .tiling import Tiling

_MOST_TILES_AT_ONCE = 16  # each holds about 80 MB


class Runner(Protocol):
    """Arrays stay on the runner's device until `to_host`. `xp` is their library."""

    xp: Any
    threads: int
    batch: int

    def logits(self, tiles: Sequence[Patch]) -> Sequence[Any]:
        """For each pixel or, in numpy arrays, for each two by two."""

    def best(self, logits: Any) -> Any:
        """The index of the largest logit, as bytes."""

    def from_host(self, array: np.ndarray) -> Any: ...

    def to_host(self, array: Any) -> np.ndarray: ...


class OnnxRunner:
    """One tile a core, which keeps the cores busier than sharing each tile between them."""

    xp: Any = np
    batch = 1

    def __init__(
        self,
        session: Callable[[np.ndarray], np.ndarray],
        scaling: Scaling,
        flips: bool,
        threads: int,
    ) -> None:
        self.threads, self._session = threads, session
        self._mean, self._std = scaling.as_arrays()
        self._flips = flips

    @classmethod
    def of(
        cls,
        graph: bytes,
        scaling: Scaling,
        flips: bool = False,
        cores: int | None = None,
        is_long: bool = True,
        ranges: Weights | None = None,
    ) -> OnnxRunner:
        threads, side = (
            min(cores or core_count(), _MOST_TILES_AT_ONCE),
            Tiling.stride + Tiling.overlap,
        )
        if is_long and has_openvino():
            session = OpenVinoSession(graph, ranges or {}, cores, threads, side)
            return cls(session, scaling, flips, threads)
        return cls(OnnxSession(graph, cores, threads), scaling, flips, threads)

    def logits(self, tiles: Sequence[Patch]) -> list[np.ndarray]:
        images = (
            normalise(t.pixels.astype(np.float32), t.valid, self._mean, self._std) for t in tiles
        )
        return [flip_averaged(self.run, image[None], np, self._flips)[0] for image in images]

    def run(self, image: np.ndarray) -> np.ndarray:
        return self._session(image)

    def best(self, logits: np.ndarray) -> np.ndarray:
        """Several times as fast as argmax over the first axis."""
        peak, best = logits[0].copy(), np.zeros(logits.shape[1:], np.uint8)
        for index in range(1, len(logits)):
            np.maximum(best, (logits[index] > peak).view(np.uint8) * np.uint8(index), out=best)
            np.maximum(peak, logits[index], out=peak)
        return best

    def from_host(self, array: np.ndarray) -> np.ndarray:
        return array

    to_host = from_host


def flip_averaged(network: Any, images: Any, xp: Any, flips: bool) -> Any:
    logits = network(images)
    if not flips:
        return logits
    for axes in ((2,), (3,), (2, 3)):
        logits = logits + xp.flip(network(xp.flip(images, axes)), axes)
    return logits / 4
