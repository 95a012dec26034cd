"""What decides the shape of a network."""

from __future__ import annotations

from dataclasses import dataclass

from ..contract.jobs import Architecture
from ..contract.sizes import Size

# Inputs are multiples of this many pixels, and attention pools over cells of this side.
CELL = 32


@dataclass(frozen=True)
class Variant:
    colour_attention: str
    has_grey: bool


VARIANTS: dict[Architecture, Variant] = {
    "dcam": Variant("cbam", has_grey=True),
    "dcam-dam": Variant("dam", has_grey=True),
    "unet-cbam": Variant("cbam", has_grey=False),
    "unet-sam": Variant("self", has_grey=False),
    "unet": Variant("none", has_grey=False),
}


@dataclass(frozen=True)
class Parts:
    """What the training data decides."""

    detail: bool = False  # a branch that sees single pixels
    fixed_gates: bool = False  # in place of the encoder's squeeze-excitation
    gauge: bool = False  # which calibrates the confidence


PLAIN = Parts()


@dataclass(frozen=True)
class Design:
    architecture: Architecture
    size: Size
    bands: int
    visible: tuple[int, ...]  # the inputs from which grey is made
    classes: int
    parts: Parts = PLAIN
    has_rims: bool = False  # a head that finds the rims of objects
