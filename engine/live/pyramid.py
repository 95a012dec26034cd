"""An image at several scales, so that a wide view costs no more than a close one."""

from __future__ import annotations

from contextlib import suppress

from ..contract.errors import DcamError
from ..contract.feedback import Feedback
from ..contract.jobs import Raster, Training
from ..contract.requests import Screen
from ..contract.sizes import DEFAULT_SIZE, SIZES
from ..imagery.scene import Scene
from ..network.encoders import Encoder, PretrainedEncoder
from ..network.pretrained import encoder_weights
from ..runtime.cores import core_count
from ..runtime.devices import is_quick_in_bfloat16
from ..teaching.transformer import SIDE, Transformer, load_transformer
from ..training.scenes import open_scenes
from .level import Level
from .viewport import Viewport

MOST_PIXELS = 2_200_000  # of a view, at the scale at which it is read
_FACTORS = (1, 2, 4, 8)
_CORES_IN_FLOAT32, _SMALL_SIDE = 8, 112


class Pyramid:
    def __init__(self, image: Raster, feedback: Feedback) -> None:
        self.image = image
        self._scenes = {1: open_scenes([image], Training(), None, feedback)[0]}
        self._levels: dict[int, Level] = {}
        self._networks: tuple[Encoder | None, Transformer | None] | None = None

    def scene(self, factor: int) -> Scene:
        if factor not in self._scenes:
            self._scenes[factor] = scene = Scene(self.image)
            scene.chosen = self._scenes[1].chosen
            scene.resize(1 / factor)
        return self._scenes[factor]

    def factor_for(self, screen: Screen) -> int:
        return _factor_for(Viewport(screen, self.scene(1).grid).window.pixels)

    def factors_beside(self, screen: Screen) -> list[int]:
        """Those that a step of zoom can reach."""
        own, coarsest = self.factor_for(screen), _factor_for(self.scene(1).window.pixels)
        return [each for each in (own // 2, own * 2) if 1 <= each <= coarsest]

    def level(self, factor: int, feedback: Feedback) -> Level:
        self._networks = self._networks or _networks(self.scene(1).count, feedback)
        if factor not in self._levels:
            self._levels[factor] = Level(self.scene(factor), *self._networks)
        return self._levels[factor]


def _factor_for(pixels: int) -> int:
    return next((each for each in _FACTORS if pixels <= MOST_PIXELS * each**2), _FACTORS[-1])


def view_side() -> int:
    """The transformer's, for a new screen within a few seconds."""
    is_quick = core_count() >= (2 if is_quick_in_bfloat16("cpu") else _CORES_IN_FLOAT32)
    return SIDE if is_quick else _SMALL_SIDE


def _networks(bands: int, feedback: Feedback) -> tuple[Encoder | None, Transformer | None]:
    """The preview does without what cannot be had."""
    size = SIZES[DEFAULT_SIZE]
    with suppress(DcamError):
        weights = encoder_weights(size.encoder, "", feedback)
        encoder = PretrainedEncoder(bands, size, weights, fixed_gates=True).eval()
        return encoder, load_transformer("", "cpu", feedback, view_side())
    feedback.warn(
        "The pretrained encoder could not be downloaded, so the preview goes by colour and texture alone."
    )
    return None, None
