"""The sizes and variants of the network. Model files name these, so a change needs a migration."""

from __future__ import annotations

from dataclasses import dataclass

from ..jobs import Architecture
from ..model.card import StoredSize

# Inputs are multiples of this many pixels, and attention pools over cells of this side.
CELL = 32


@dataclass(frozen=True)
class Size:
    """Widths are given for each level, finest first."""

    encoder: str  # a timm name; empty for the classic U-Net encoder
    strides: tuple[int, ...]
    grey: tuple[int, ...]
    decoder: tuple[int, ...]
    attention_from: int  # the finest stride that has attention
    drop_path: float = 0.0  # in training, the chance that a crop skips the encoder's last block

    @property
    def is_classic(self) -> bool:
        return not self.encoder


@dataclass(frozen=True)
class Variant:
    colour_attention: str
    has_grey: bool


_CLASSIC = (64, 128, 256, 512, 1024)

SIZES: dict[StoredSize, Size] = {
    "fast": Size(
        "mobilenetv3_large_100.ra_in1k", (2, 4, 8, 16), (8, 16, 32, 48), (24, 48, 64, 96), 8
    ),
    "accurate": Size(
        "efficientnet_b2.ra_in1k", (2, 4, 8, 16), (16, 32, 48, 64), (32, 48, 96, 128), 8, 0.25
    ),
    "convnext": Size(
        "convnext_tiny.fb_in22k_ft_in1k",
        (2, 4, 8, 16),
        (16, 32, 48, 64),
        (32, 48, 96, 128),
        8,
        0.25,
    ),
    "paper": Size("", (1, 2, 4, 8, 16), _CLASSIC, _CLASSIC, 1),
}

VARIANTS: dict[Architecture, Variant] = {
    "dcam": Variant("cbam", has_grey=True),
    "dcam-dam": Variant("dam", has_grey=True),
    "unet-cbam": Variant("cbam", has_grey=False),
    "unet-sam": Variant("self", has_grey=False),
    "unet": Variant("none", has_grey=False),
}
