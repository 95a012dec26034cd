"""What a model file says about itself."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass

from ..arrays.expectation import Expectation
from ..contract import limits
from ..contract.classes import LandClass, ObjectClass
from ..contract.jobs import Architecture
from ..contract.sizes import SIZES
from ..network.design import PLAIN, Design, Parts
from .migration import RETIRED_SIZES

LEDGER_NAME = "[0-9a-f]{32}"

_STORED_SIZES = SIZES | RETIRED_SIZES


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


@dataclass(frozen=True, kw_only=True)
class ModelCard(Expectation):
    architecture: Architecture
    size: str
    classes: tuple[LandClass, ...]
    scores: tuple[tuple[str, float], ...] = ()
    steps: int = 0
    parts: Parts = PLAIN  # none before format 4
    objects: tuple[ObjectClass, ...] = ()  # none before format 5
    places: tuple[Place, ...] = ()  # never written: see `places.concealed`
    ledgers: tuple[str, ...] = ()
    sealed: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        count, scaling = self.band_count, self.scaling
        positive = (*scaling.std, 1 if self.resolution is None else self.resolution)
        faults = {
            "size": self.size not in _STORED_SIZES,
            "classes": not 2 <= len({each.code for each in self.classes}) == len(self.classes)
            or len(self.classes) > limits.CLASSES,
            "bands": not 1 <= count == len(scaling.std) <= limits.BANDS
            or len(self.bands) not in (0, count)
            or len(self.roles) not in (0, count)
            or min(self.bands, default=1) < 1,
            "objects": not {each.code for each in self.objects} <= {c.code for c in self.classes},
            "ledgers": not all(re.fullmatch(LEDGER_NAME, name) for name in self.ledgers),
            "visible bands": not 0 < len(self.visible) <= count
            or not set(self.visible) <= set(range(count)),
            "scaling or resolution": not all(map(math.isfinite, (*scaling.mean, scaling.high)))
            or not all(0 < number < math.inf for number in positive),
        }
        if any(faults.values()):
            raise ValueError("bad " + ", ".join(part for part, bad in faults.items() if bad))

    @property
    def design(self) -> Design:
        size = _STORED_SIZES[self.size]
        shape = self.band_count, self.visible, len(self.classes), self.parts
        return Design(self.architecture, size, *shape, bool(self.objects))
