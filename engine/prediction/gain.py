"""Bringing an image whose values have another range, such as 16 bits for 8, to the model's."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ..arrays.patch import Patch
from ..contract.feedback import Feedback
from ..contract.window import Window
from ..imagery.scene import Scene
from ..imagery.units import measure, require_suited_values
from .assurance import readings_of
from .mapper import Mapper
from .runners import Runner

_USUAL_RANGES = (1, 255, 1023, 2047, 4095, 10_000, 16_383, 65_535)
_ORDINARY_LIGHT = 1.7  # the factor between two images of one range
_SIDE = 128
_MOST_UNFAMILIAR, _CLEARLY_BETTER = 0.3, 0.2  # shares of the ground


def gain_for(
    mapper: Mapper, scene: Scene, area: Window, start: Callable[[], Runner], feedback: Feedback
) -> float:
    """The factor that makes the ground familiar. Without one, values that cannot suit are refused."""
    if candidates := _candidates(mapper, scene):
        patches = [scene.read(window) for window in scene.window.spread(4, _SIDE)]
        runner = start()
        to_beat = min(_MOST_UNFAMILIAR, _unfamiliar(runner, patches, 1) - _CLEARLY_BETTER)
        for gain in candidates:
            if _unfamiliar(runner, patches, gain) < to_beat:
                feedback.info(
                    "The values of {path} have another range than the training imagery's, and are "
                    "multiplied by {factor}.",
                    path=scene.path,
                    factor=f"{gain:.4g}",
                )
                return gain
    require_suited_values(mapper.expects, scene, area)
    return 1.0


def _candidates(mapper: Mapper, scene: Scene) -> list[float]:
    """The nearest ratio of two usual ranges, and then the ratio of the brightest values."""
    known = mapper.expects.scaling
    if not (mapper.card and mapper.is_gauged) or (known.eight_bit and scene.dtype == np.uint8):
        return []
    found = measure(scene, scene.window)
    if not found or min(known.high, found.high) <= 0 or (known.eight_bit and found.eight_bit):
        return []
    ratio = known.high / found.high
    # A satellite's measurements are rightly much brighter where there is snow or sand.
    is_measured = mapper.card.parts.detail and known.suits(found)
    if is_measured or 1 / _ORDINARY_LIGHT < ratio < _ORDINARY_LIGHT:
        return []
    tops = (255,) if known.eight_bit else _USUAL_RANGES
    usual = (top / other for top in tops for other in _USUAL_RANGES)
    return [min(usual, key=lambda gain: abs(np.log(gain / ratio))), ratio]


def amplified(patch: Patch, gain: float) -> Patch:
    return patch if gain == 1 else replace(patch, pixels=patch.pixels * np.float32(gain))


def _unfamiliar(runner: Runner, patches: list[Patch], gain: float) -> float:
    frames = [
        amplified(patch, gain).over(replace(patch.window, width=_SIDE, height=_SIDE))
        for patch in patches
        if patch.valid.mean() > 0.5
    ]
    shares = [float(readings_of(each, runner.xp)[1].mean()) for each in runner.logits(frames)]
    return float(np.mean(shares)) if shares else 1.0
