"""What a model file says about itself."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass
from typing import Literal

from .. import limits
from ..imagery.scaling import Scaling
from ..jobs import Architecture, ModelSize
from ..labels.classes import LandClass

StoredSize = Literal[ModelSize, "convnext"]  # the last is format 1's "accurate"
LEDGER_NAME = "[0-9a-f]{32}"


@dataclass(frozen=True)
class Place:
    """Boxes over the labels of one scene, in that scene's pixels."""

    crs: str
    fingerprint: str
    transform: tuple[float, ...]
    boxes: tuple[int, ...]  # left, top, right, bottom, left, ...
    is_held_out: bool

    def __post_init__(self) -> None:
        numbers = (*self.transform, *self.boxes)
        if (
            len(self.transform) != 6
            or len(self.boxes) % 4
            or not all(abs(n) < 1e15 for n in numbers)
        ):
            raise ValueError("a place is malformed")


@dataclass(frozen=True)
class ModelCard:
    architecture: Architecture
    size: StoredSize
    classes: tuple[LandClass, ...]
    scaling: Scaling
    visible: tuple[int, ...]  # the inputs from which grey is made
    bands: tuple[int, ...] = ()  # each input's place in the imagery, unless they come in order
    resolution: float | None = None
    scores: tuple[tuple[str, float], ...] = ()
    steps: int = 0
    roles: tuple[str, ...] = ()  # of each input, empty where unknown; none before format 3
    reads_stored_values: bool = False  # as formats 1 and 2 do, whatever a file's scale and offset
    places: tuple[Place, ...] = ()  # never written: see `places.concealed`
    ledgers: tuple[str, ...] = ()
    sealed: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        count, scaling = self.band_count, self.scaling
        positive = (*scaling.std, 1 if self.resolution is None else self.resolution)
        faults = {
            "classes": not 2 <= len({each.code for each in self.classes}) == len(self.classes)
            or len(self.classes) > limits.CLASSES,
            "bands": not 1 <= count == len(scaling.std) <= limits.BANDS
            or len(self.bands) not in (0, count)
            or len(self.roles) not in (0, count)
            or min(self.bands, default=1) < 1,
            "ledgers": not all(re.fullmatch(LEDGER_NAME, name) for name in self.ledgers),
            "visible bands": not 0 < len(self.visible) <= count
            or not set(self.visible) <= set(range(count)),
            "scaling or resolution": not all(map(math.isfinite, (*scaling.mean, scaling.high)))
            or not all(0 < number < math.inf for number in positive),
        }
        if any(faults.values()):
            raise ValueError("bad " + ", ".join(part for part, bad in faults.items() if bad))

    @property
    def band_count(self) -> int:
        return len(self.scaling.mean)


def rounded(resolution: float) -> float:
    """More digits of a true resolution would tell where on its projection a site lies."""
    return float(f"{resolution:.3g}")
