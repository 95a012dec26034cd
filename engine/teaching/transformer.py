"""DINOv2 (Oquab et al., 2023), whose features tell kinds of ground apart without training."""

from __future__ import annotations

import time

import timm
import torch
from torch import Tensor
from torch.nn import functional

from ..contract.feedback import Feedback
from ..contract.sizes import TEACHER
from ..network.pretrained import teacher_weights, weights_of
from ..runtime.devices import is_quick_in_bfloat16

SIDE, _PATCH = 224, 14


class Transformer:
    """It sees a tile whole, and each quarter enlarged. Each of those is a view, of `side` pixels."""

    def __init__(self, name: str, weights_file: str, device: str, side: int = SIDE) -> None:
        network = timm.create_model(
            name, pretrained=True, img_size=side, pretrained_cfg_overlay={"file": weights_file}
        )
        self._device, self._side = device, side
        self._type = torch.bfloat16 if is_quick_in_bfloat16(device) else torch.float32
        self._network = network.eval().to(device, self._type)

    def seconds_a_view(self) -> float:
        image, times = torch.zeros(1, 3, self._side, self._side), []
        for _ in range(2):  # the first call also sets things up
            start = time.monotonic()
            self.features(image, (2,))
            times.append(time.monotonic() - start)
        return min(times) / 4

    def features(self, image: Tensor, zooms: tuple[int, ...]) -> list[Tensor]:
        """Of one tile of three bands, at each zoom. They wait in the host's memory."""
        views = [
            functional.interpolate(image.cpu(), self._side * zoom, mode="bicubic", antialias=True)
            .reshape(3, zoom, self._side, zoom, self._side)
            .permute(1, 3, 0, 2, 4)
            .flatten(0, 1)
            for zoom in zooms
        ]
        tokens = self._network.forward_features(torch.cat(views).to(self._device, self._type))
        tokens, side = (
            tokens[:, self._network.num_prefix_tokens :].half().cpu(),
            self._side // _PATCH,
        )
        return [
            part.view(zoom, zoom, side, side, -1)
            .permute(4, 0, 2, 1, 3)
            .reshape(1, -1, zoom * side, zoom * side)
            for zoom, part in zip(zooms, tokens.split([zoom**2 for zoom in zooms]), strict=True)
        ]


def load_transformer(
    encoder_file: str, device: str, feedback: Feedback, side: int = SIDE
) -> Transformer | None:
    if not (weights := teacher_weights(encoder_file, feedback)):
        return None
    with weights_of(TEACHER, weights):
        return Transformer(TEACHER, weights, device, side)
