"""A twin of the network that maps with less work, and the ranges of what its convolutions take."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

import torch
from torch import Tensor, nn

from .attention import SelfAttention
from .dcam import DCAM, Scorer
from .decoder import Level
from .folding import folded

_NARROWEST = 24  # inputs and outputs of a convolution that is quicker in bytes
_DELICATE = {"se", "attention", "detail"}


class _SplitLevel(nn.Module):
    """Convolves each part alone, and the coarser one before it is enlarged. The sum is the same."""

    def __init__(self, level: Level) -> None:
        super().__init__()
        whole, self.parts = level.get_submodule("0.0"), nn.ModuleList()
        for weight in torch.split(whole.get_parameter("weight"), level.widths, 1):
            part = nn.Conv2d(weight.shape[1], len(weight), 1, device="meta")
            part.weight = nn.Parameter(weight.clone())
            part.bias = None if self.parts else whole.get_parameter("bias")
            self.parts.append(part)
        self.rest = nn.Sequential(nn.ReLU(), *list(level)[1:])

    def forward(self, parts: list[Tensor], enlarge: nn.Module) -> Tensor:
        total, *others = (convolve(part) for convolve, part in zip(self.parts, parts, strict=True))
        total = enlarge(total)
        for other in others:
            total = other + total
        features: Tensor = self.rest(total)
        return features


def streamlined(network: DCAM) -> Scorer:
    """A tile has many times the keys of a training crop, so a quarter of them serve."""
    twin = folded(network)
    for part in twin.modules():
        if isinstance(part, SelfAttention):
            part.key_step = 2
    levels = twin.decoder.levels
    for number, level in enumerate(levels[:-1]):
        if isinstance(level, Level) and level.is_pointwise:
            levels[number] = _SplitLevel(level)
    return Scorer(twin)


@torch.no_grad()
def input_ranges(network: DCAM, images: Iterable[Tensor]) -> dict[str, Tensor]:
    """The least, mean and greatest input of each channel, by the name of the twin's weights.

    Only convolutions that gain from working in bytes, and lose little, have any.
    """
    twin = streamlined(network)
    seen: dict[str, list[Tensor]] = {}

    def note(name: str, _: nn.Module, inputs: tuple[Tensor]) -> None:
        values = inputs[0].movedim(1, -1).flatten(0, 2)
        seen.setdefault(name, []).append(
            torch.stack([values.amin(0), values.mean(0), values.amax(0)])
        )

    for name, layer in twin.named_modules():
        is_wide = isinstance(layer, nn.Conv2d) and min(layer.weight.shape[:2]) >= _NARROWEST
        if is_wide and not _DELICATE & set(name.split(".")):
            layer.register_forward_pre_hook(partial(note, f"{name}.weight"))
    for image in images:
        twin(image)
    columns = {name: torch.stack(rows, 1) for name, rows in seen.items()}
    return {
        name: torch.stack([least.amin(0), mean.mean(0), greatest.amax(0)])
        for name, (least, mean, greatest) in columns.items()
    }
