"""Other light, other air and other cameras, imitated on the raw values of photographs."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from ..arrays.expectation import Expectation
from ..geo.roles import VISIBLE
from ..runtime.transfer import on_device

# The ranges of the logarithms of these changes.
_GAMMA, _SATURATION, _EXPOSURE, _CAST = (-0.25, 0.25), (-0.3, 0.3), (-0.45, 0.3), (-0.16, 0.16)
_HAZE = (-0.35, 0.35)  # the share of the light that is haze; half the crops have none
_HAZE_BRIGHTNESS = (0.6, 0.95)  # of white
_REFLECTANCE_BELOW = 2.0
_OF_LIGHT = (*VISIBLE, "nir", "pan", "coastal", "yellow", "red edge")


@dataclass(frozen=True)
class Light:
    bands: tuple[int, ...]
    white: float
    share: float  # of the crops

    @classmethod
    def of(cls, imagery: Expectation, share: float) -> Light | None:
        """None for measurements: reflectance, heights, radar."""
        scaling, roles = imagery.scaling, imagery.roles or ("",) * imagery.band_count
        bands = [
            index for index in imagery.visible if roles[index] in _OF_LIGHT or not roles[index]
        ]
        bands += [i for i, role in enumerate(roles) if role in _OF_LIGHT and i not in bands]
        mean, std = (np.take(each, bands) for each in (scaling.mean, scaling.std))
        if not bands or (mean < std).any() or scaling.high < _REFLECTANCE_BELOW:
            return None
        if len(bands) < 3 and not scaling.eight_bit and not all(roles[index] for index in bands):
            return None
        return cls(
            tuple(bands), 255.0 if scaling.eight_bit else float((mean + 4 * std).max()), share
        )

    def change(self, pixels: Tensor, rng: np.random.Generator) -> None:
        is_changed = rng.random((len(pixels), 1)) < self.share

        def amount(limits: tuple[float, float], bands: int = 1) -> Tensor:
            values = rng.uniform(*limits, (len(pixels), bands)) * is_changed
            return on_device(values[:, :, None, None], pixels.device)

        bands = on_device(np.array(self.bands), pixels.device).long()
        light = (pixels[:, bands].clamp(min=0) / self.white) ** amount(_GAMMA).exp()
        light = torch.lerp(light.mean(1, keepdim=True), light, amount(_SATURATION).exp())
        light *= (amount(_EXPOSURE) + amount(_CAST, len(self.bands))).exp()
        light = torch.lerp(light, amount(_HAZE_BRIGHTNESS), amount(_HAZE).relu())
        pixels[:, bands] = light * self.white
