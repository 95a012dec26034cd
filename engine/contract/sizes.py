"""The sizes of the network: the shape of each, how it is trained, and what it costs.

Model files name their size, so a change of shape needs a new format and a migration.
"""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    """On a CPU."""

    crop: int
    batch: int
    rate: float
    encoder_rate: float = 1.0  # as a share of `rate`
    frozen: tuple[str, ...] = ()  # parts of the pretrained encoder that are left as they are
    passes: int = 15  # over the labelled blocks, when no length is given


@dataclass(frozen=True)
class Size:
    """Widths are given for each level, finest first. The rates are rough, and only for estimates."""

    encoder: str  # a timm name; empty for the classic U-Net encoder
    strides: tuple[int, ...]
    grey: tuple[int, ...]
    decoder: tuple[int, ...]
    attention_from: int  # the finest stride that has attention
    recipe: Recipe
    minutes: tuple[float, float]  # the cap when no length is given: anew, and from a base model
    reserve_seconds: float  # of MINUTES, for starting QGIS and for writing the model and the report
    steps_a_core_second: float
    pixels_a_core_second: float
    drop_path: float = 0.0  # timm's rate of skipping blocks in training

    @property
    def is_classic(self) -> bool:
        return not self.encoder


_FIRST_LAYERS = ("conv_stem", "bn1", "blocks.0", "blocks.1")
_CLASSIC = (64, 128, 256, 512, 1024)

# The first is the default.
SIZES = {
    "fast": Size(
        encoder="mobilenetv3_large_100.ra_in1k",
        strides=(2, 4, 8, 16),
        grey=(8, 16, 32, 48),
        decoder=(24, 48, 64, 96),
        attention_from=8,
        recipe=Recipe(96, 16, 6e-3, 0.2, _FIRST_LAYERS),
        minutes=(10, 2),
        reserve_seconds=8,
        steps_a_core_second=5.0,
        pixels_a_core_second=4e6,
    ),
    "accurate": Size(
        encoder="efficientnet_b2.ra_in1k",
        strides=(2, 4, 8, 16),
        grey=(16, 32, 48, 64),
        decoder=(32, 48, 96, 128),
        attention_from=8,
        recipe=Recipe(160, 12, 6e-3, 0.2, _FIRST_LAYERS),
        minutes=(60, 60),
        reserve_seconds=17,
        steps_a_core_second=1.4,
        pixels_a_core_second=1.2e6,
        drop_path=0.25,
    ),
    "paper": Size(
        encoder="",
        strides=(1, 2, 4, 8, 16),
        grey=_CLASSIC,
        decoder=_CLASSIC,
        attention_from=1,
        recipe=Recipe(256, 4, 1e-3, passes=100),
        minutes=(120, 120),
        reserve_seconds=25,
        steps_a_core_second=0.03,
        pixels_a_core_second=3e4,
    ),
}
DEFAULT_SIZE = next(iter(SIZES))
TEACHER = "vit_small_patch14_reg4_dinov2.lvd142m"  # a timm name
OUTLINER = "facebook/sam2.1-hiera-tiny"
