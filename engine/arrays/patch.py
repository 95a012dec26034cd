"""Pixels and their validity, which travel together."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..contract.window import Window


@dataclass(frozen=True)
class Patch:
    window: Window
    pixels: np.ndarray  # bands, rows, columns
    valid: np.ndarray  # rows, columns

    def over(self, window: Window) -> Patch:
        """The part inside `window`, mirrored outwards where `window` reaches further."""
        inside = window & self.window
        rows, columns = inside.within(self.window)
        pixels, valid = self.pixels[:, rows, columns], self.valid[rows, columns]
        if inside == window:
            return Patch(window, pixels, valid)
        padding = (
            (inside.top - window.top, window.bottom - inside.bottom),
            (inside.left - window.left, window.right - inside.right),
        )
        return Patch(
            window,
            np.pad(pixels, ((0, 0), *padding), mode="symmetric"),
            np.pad(valid, padding, mode="symmetric"),
        )
