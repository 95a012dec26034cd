"""The tile grid. It is anchored to the raster, so every way of splitting a job gives the same map.

Tile k starts at k strides and reaches one overlap into the next. Its cell is its first stride,
which only it and the tile before it cover.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..contract.window import Window


@dataclass(frozen=True)
class Tiling:
    stride: int = 512
    overlap: int = 32
    margin: int = 32  # mirrored pixels beyond the raster's edge, so that it looks like no edge
    multiple: int = 32  # of the sides that the network takes

    def count(self, length: int) -> int:
        return max(-(-(length - self.overlap) // self.stride), 1)

    def indices(self, window: Window, raster: Window) -> Window:
        """The columns and rows of the cells that the window touches."""
        last = self.count(raster.width) - 1, self.count(raster.height) - 1
        corners = np.array([window.bounds[:2], np.subtract(window.bounds[2:], 1)]) // self.stride
        (left, top), (right, bottom) = np.minimum(corners, last).tolist()
        return Window.between(left, top, right + 1, bottom + 1)

    def tiles(self, indices: Window, raster: Window) -> Window:
        """The pixels under these tiles."""
        left, top, right, bottom = (index * self.stride for index in indices.bounds)
        return Window.between(left, top, right + self.overlap, bottom + self.overlap) & raster

    def cells(self, indices: Window, raster: Window) -> Window:
        """The pixels of these cells. The last cell of a row or column runs to the raster's edge."""
        left, top, right, bottom = self.tiles(indices, raster).bounds
        right -= self.overlap * (right < raster.right)
        bottom -= self.overlap * (bottom < raster.bottom)
        return Window.between(left, top, right, bottom)

    def frame(self, tile: Window, raster: Window) -> Window:
        """What the network is shown of a tile."""
        left, top = (start - self.margin * (start == 0) for start in tile.bounds[:2])
        width = tile.right + self.margin * (tile.right == raster.right) - left
        height = tile.bottom + self.margin * (tile.bottom == raster.bottom) - top
        return Window(left, top, width + -width % self.multiple, height + -height % self.multiple)

    def ramp(self, scale: int = 1) -> np.ndarray:
        """A tile's weight across its overlap with the tile before it, which has the rest."""
        position = (np.arange(self.overlap // scale, dtype=np.float32) + 0.5) * scale / self.overlap
        return position * position * (3 - 2 * position)
