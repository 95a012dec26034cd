"""A size's recipe for the device and the bands at hand, and how long it runs when nobody says."""

from __future__ import annotations

from dataclasses import replace

from ..contract.jobs import Device
from ..contract.sizes import Recipe, Size


def recipe_for(size: Size, device: Device, bands: int) -> Recipe:
    """The first layers are the dearest to train, and already suit grey and colour photographs."""
    recipe = size.recipe if bands in (1, 3) else replace(size.recipe, frozen=())
    if device == "cpu" or size.is_classic:
        return recipe
    return replace(recipe, crop=256, batch=16, passes=100, frozen=())


def default_steps(recipe: Recipe, labelled_area: int) -> int:
    return max(recipe.passes * labelled_area // (recipe.batch * recipe.crop**2), 800)


def cpu_seconds(size: Size, labelled_area: int, cores: int) -> float:
    """A rough guess at the length of a run with no options."""
    rate = size.steps_a_core_second * min(cores, 4)
    return min(default_steps(size.recipe, labelled_area) / rate + 10, 60 * size.minutes[0])
