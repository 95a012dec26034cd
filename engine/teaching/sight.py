"""A tile of the imagery, as the teacher sees it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ..arrays.scaling import Scaling, normalise
from ..imagery.scene import Scene
from ..labels.label_map import BLOCK, Spot
from ..network.dcam import DCAM
from ..network.encoders import Encoder
from ..runtime.recent import Recent
from ..runtime.transfer import laid_out
from .features import Feature, features_of
from .transformer import Transformer

_FINEST_METRES = 0.2  # finer imagery gets larger tiles, so that they hold whole things
_MOST_DOUBLINGS = 2
_LARGEST_SEEN = 512


def tile_side(resolution: float | None) -> int:
    doublings = round(math.log2(_FINEST_METRES / (resolution or _FINEST_METRES)))
    return BLOCK << min(max(doublings, 0), _MOST_DOUBLINGS)


@dataclass(frozen=True)
class Eyes:
    """The networks must be on the device, and ready to predict."""

    scaling: Scaling
    visible: tuple[int, ...]
    encoder: Encoder | None
    transformer: Transformer | None
    zooms: tuple[int, ...]
    device: str = "cpu"


@dataclass(frozen=True)
class View:
    features: list[Feature]
    prior: Tensor  # the base model's probabilities, or equal ones
    valid: np.ndarray  # of the tile's part on the scene

    def random_pixels(self, count: int, side: int, rng: np.random.Generator) -> np.ndarray:
        """Columns and rows with data: `count` of them if the whole tile has data."""
        valid = np.flatnonzero(self.valid)
        chosen = rng.choice(valid, -(-count * len(valid) // side**2))
        return np.column_stack(np.unravel_index(chosen, self.valid.shape)[::-1])


class Sight:
    """The transformer's features are kept, for `kept` tiles. The rest are cheaper to make again."""

    def __init__(
        self,
        scenes: Sequence[Scene],
        eyes: Eyes,
        classes: int = 1,
        base: DCAM | None = None,
        kept: float = math.inf,
    ) -> None:
        self._scenes, self._eyes, self._classes, self._base = scenes, eyes, classes, base
        self._tokens: Recent[Spot, list[Tensor]] = Recent(kept)

    def view(self, tile: Spot) -> View | None:
        """None where there is no data."""
        eyes, patch = self._eyes, self._scenes[tile.scene].read(tile.window)
        if not patch.valid.any():
            return None
        whole = patch.over(tile.window)
        scores = normalise(whole.pixels.astype(np.float32), whole.valid, *eyes.scaling.as_arrays())
        given = laid_out(torch.from_numpy(scores)[None].to(eyes.device))
        image = functional.avg_pool2d(given, max(tile.window.width // _LARGEST_SEEN, 1))
        tokens = self._tokens.get(tile) or []
        if eyes.transformer and not tokens:
            colours = image[:, list(eyes.visible * 3)[:3]].contiguous()
            self._tokens.put(tile, tokens := eyes.transformer.features(colours, eyes.zooms))
        return View(features_of(image, eyes.encoder, tokens), self._prior(given), patch.valid)

    def _prior(self, image: Tensor) -> Tensor:
        if not self._base:
            return torch.full((1, self._classes, 1, 1), 1 / self._classes, device=image.device)
        known = self._base(image).softmax(1)  # its gauge evens them out on strange ground
        return functional.pad(known, (0, 0, 0, 0, 0, self._classes - known.shape[1]))
