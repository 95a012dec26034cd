"""The imagery that a network expects."""

from __future__ import annotations

from dataclasses import dataclass

from .scaling import Scaling


@dataclass(frozen=True)
class Expectation:
    scaling: Scaling
    visible: tuple[int, ...] = ()  # the inputs from which grey is made
    bands: tuple[int, ...] = ()  # each input's place in the imagery, unless they come in order
    roles: tuple[str, ...] = ()  # of each input, empty where unknown; none before format 3
    reads_stored_values: bool = False  # whatever a file's scale and offset
    resolution: float | None = None

    @property
    def band_count(self) -> int:
        return len(self.scaling.mean)


def rounded(resolution: float) -> float:
    """More digits of a true resolution would tell where on its projection a site lies."""
    return float(f"{resolution:.3g}")
