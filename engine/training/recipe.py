"""How each size of network is trained, and for how long when nobody says."""

from __future__ import annotations

from dataclasses import dataclass, replace

from ..jobs import Device
from ..model.card import StoredSize


@dataclass(frozen=True)
class Recipe:
    crop: int
    batch: int
    rate: float
    encoder_rate: float  # as a share of `rate`
    passes: int  # over the labelled blocks, when no length is given
    most_minutes: float  # when no length is given
    cpu_steps_per_core_second: float  # rough; only for estimates
    frozen: tuple[str, ...] = ()  # parts of the pretrained encoder that are left as they are

    def steps_for(self, labelled_area: int) -> int:
        return max(self.passes * labelled_area // (self.batch * self.crop**2), 800)

    def cpu_seconds(self, labelled_area: int, cores: int) -> float:
        """A rough guess at the length of a run with no options."""
        rate = self.cpu_steps_per_core_second * min(cores, 4)
        return min(self.steps_for(labelled_area) / rate + 10, 60 * self.most_minutes)


_FIRST_LAYERS = ("conv_stem", "bn1", "blocks.0", "blocks.1")
_RECIPES: dict[StoredSize, Recipe] = {
    "fast": Recipe(96, 16, 6e-3, 0.2, 15, 10, 5.0, _FIRST_LAYERS),
    "accurate": Recipe(160, 12, 6e-3, 0.2, 15, 60, 1.4, _FIRST_LAYERS),
    "convnext": Recipe(128, 8, 6e-3, 0.05, 15, 60, 1.0, ("stem", "stages.0")),
    "paper": Recipe(256, 4, 1e-3, 1.0, 100, 120, 0.03),
}


def recipe_for(size: StoredSize, device: Device, bands: int) -> Recipe:
    """The first layers are the dearest to train, and already suit grey and colour photographs."""
    recipe = _RECIPES[size] if bands in (1, 3) else replace(_RECIPES[size], frozen=())
    if device == "cpu" or size == "paper":
        return recipe
    return replace(recipe, crop=256, batch=16, passes=100, frozen=())
