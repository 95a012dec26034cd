"""The part of a scene that the screen shows."""

from __future__ import annotations

import math

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ..contract.requests import Screen
from ..contract.window import Window
from ..geo.grid import Grid

_LATTICE = 33  # points along a side, between which a projection is taken to be straight


class Viewport:
    def __init__(self, screen: Screen, grid: Grid) -> None:
        origin, right, below = np.array(screen.corners)
        steps = np.linspace(0, 1, _LATTICE)
        places = (
            origin + steps[:, None] * (right - origin) + steps[:, None, None] * (below - origin)
        )
        self._lattice = grid.to_pixels(places.reshape(-1, 2), screen.crs)
        known = self._lattice[np.isfinite(self._lattice).all(axis=1)]
        ends = np.r_[np.floor(known.min(0, initial=2**40)), np.ceil(known.max(0, initial=0))]
        self.window = Window.between(*map(int, ends)) & grid.window

    def middle(self, pixels: int) -> Window:
        """As much of the window as has at most so many pixels."""
        window, spare = self.window, 1 - math.sqrt(pixels / max(self.window.pixels, pixels))
        x, y = (math.ceil(side * spare / 2) for side in (window.width, window.height))
        return Window.between(window.left + x, window.top + y, window.right - x, window.bottom - y)

    def shown(self, values: Tensor, window: Window, size: tuple[int, int]) -> Tensor:
        """Channels that cover `window`, as the screen would show them at this height and width."""
        across = 2 * (self._lattice - window.bounds[:2]) / (window.width, window.height) - 1
        lattice = torch.from_numpy(np.nan_to_num(across, nan=1e6).clip(-1e6, 1e6)).float()
        lattice = lattice.T.reshape(1, 2, _LATTICE, _LATTICE)
        places = functional.interpolate(lattice, size, mode="bilinear", align_corners=True)
        return functional.grid_sample(values[None], places.movedim(1, -1), align_corners=False)[0]
