"""The features of an image at one scale, made tile by tile and kept for a while."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ..arrays.scaling import Scaling, valid_values
from ..contract.errors import DcamError
from ..contract.feedback import Feedback
from ..contract.window import Window
from ..imagery.scene import Scene
from ..labels.label_map import Spot
from ..network.encoders import Encoder
from ..runtime.recent import Recent
from ..teaching.features import COARSE_METRES, Reduction, sampled
from ..teaching.sight import Eyes, Sight, View, tile_side
from ..teaching.tour import random_tiles
from ..teaching.transformer import Transformer

_SAMPLED_PIXELS, _MOST_DRAWS = 16 * 256**2, 300  # of the tiles that stand for the whole image
_FEWEST_TILES, _POOL = 8, 5_000
MARGIN = 8  # on each side, as a divisor of the tile's side
_KEPT_TOKENS = 150  # tiles
# Shared by all levels. A cell's features take 256 bytes.
_CELLS: Recent[tuple[object, Spot, int], tuple[Tensor, Tensor]] = Recent(500_000)


class Level:
    """Call `start` before anything else.

    A tile is seen with a margin, since features change towards a picture's edge.
    """

    def __init__(
        self, scene: Scene, encoder: Encoder | None, transformer: Transformer | None
    ) -> None:
        self.scene, self.side = scene, tile_side(scene.grid.resolution)
        self._networks = encoder, transformer
        self._rng = np.random.default_rng(0)
        self._draws = random_tiles([scene.window], self.side, self._rng)
        self._key = object()
        self.random: list[Spot] = []  # tiles with data, taken at random
        self.pool = torch.empty(0)  # the features of random pixels
        self.examples: dict[bytes, tuple[np.ndarray, Tensor]] = {}  # places and features, by shape

    def start(self, near: Window, feedback: Feedback) -> None:
        """Fits the scaling and the reduction. In a corridor's raster, only `near` may have data."""
        if len(self.pool):
            return
        if not self.random:
            self.draw(max(_SAMPLED_PIXELS // self.side**2, _FEWEST_TILES))
            self.random = self.random or list(filter(self._has_data, self.tiles_over(near)))
            if not self.random:
                raise DcamError("{path} has no valid pixels to classify.", path=self.scene.path)
            patches = (self.scene.read(tile.window) for tile in self.random)
            scaling = Scaling.measure(valid_values(patches, self.scene.count))
            eyes = Eyes(scaling, self.scene.visible, *self._networks, zooms=(1,))
            self._sight = Sight([self.scene], eyes, kept=_KEPT_TOKENS)
        samples = []
        for done, tile in enumerate(self.random):
            feedback.progress("Studying the imagery", done / len(self.random))
            if view := self._view(tile):
                pixels = view.random_pixels(_POOL // len(self.random), self.side, self._rng)
                samples.append(self._at(view, pixels + 0.5))
                layout = view.features
        is_coarse = (self.scene.native.resolution or 0) >= COARSE_METRES
        self._reduction = Reduction(torch.cat(samples), layout, by_pixel=is_coarse)
        self.pool = self._reduction.of_samples(torch.cat(samples))

    def draw(self, count: int) -> None:
        self.random += islice(filter(self._has_data, islice(self._draws, _MOST_DRAWS)), count)

    def tiles_over(self, window: Window) -> list[Spot]:
        return [self.tile_at(part.bounds[:2]) for part in window.blocks(self.side, self.side)]

    def tile_at(self, pixel: Sequence[float]) -> Spot:
        left, top = (int(each // self.side) * self.side for each in pixel)
        return Spot(0, Window(left, top, self.side, self.side))

    def cells(self, tile: Spot, count: int) -> tuple[Tensor, Tensor]:
        """With `count` cells along a tile: the features of it and its margin, and its shares of data."""
        key = self._key, tile, count
        if (cells := _CELLS.get(key)) is None:
            valid, features = torch.zeros(self.side, self.side), torch.empty(0)
            if view := self._view(tile):
                valid[: len(view.valid), : view.valid.shape[1]] = torch.from_numpy(view.valid)
                features = self._reduction.of_tile(
                    view.features, count + 2 * count // MARGIN
                ).half()
            cells = features, functional.avg_pool2d(valid[None], self.side // count)[0]
            _CELLS.put(key, cells, len(features) + 1)
        return cells

    def features_at(self, tile: Spot, points: np.ndarray) -> tuple[np.ndarray, Tensor]:
        """Which of these points on the tile have data, and the features of those."""
        if not (view := self._view(tile)):
            return np.zeros(len(points), bool), torch.empty(0)
        own = points - tile.window.bounds[:2]
        has_data = view.valid[*own.astype(int).T[::-1]]
        return has_data, self._reduction.of_samples(self._at(view, own[has_data]))

    def _has_data(self, tile: Spot) -> bool:
        return not self.scene.may_have_gaps or bool(self.scene.read(tile.window).valid.any())

    def _view(self, tile: Spot) -> View | None:
        """Its features cover the margin too."""
        frame, whole = tile.window.grown(self.side // MARGIN), self.scene.window
        view = self._sight.view(Spot(0, frame))
        return view and replace(view, valid=view.valid[(tile.window & whole).within(frame & whole)])

    def _at(self, view: View, pixels: np.ndarray) -> Tensor:
        fractions = (pixels / self.side + 1 / MARGIN) / (1 + 2 / MARGIN)
        return sampled([each.values for each in view.features], torch.from_numpy(fractions))
