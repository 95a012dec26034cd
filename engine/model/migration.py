"""Bringing the cards of earlier formats up to date. Nothing else knows how they differ."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from ..contract.sizes import SIZES, Recipe

FORMAT_VERSION = 6

# Sizes that no new model gets, though stored ones have them.
RETIRED_SIZES = {
    "convnext": replace(
        SIZES["accurate"],
        encoder="convnext_tiny.fb_in22k_ft_in1k",
        recipe=Recipe(128, 8, 6e-3, 0.05, ("stem", "stages.0")),
        steps_a_core_second=1.0,
        pixels_a_core_second=3e5,
    )
}


def migrated(card: Any, version: int) -> Any:
    """Takes and gives a card's JSON. What is no card passes, for the reader to refuse."""
    if not isinstance(card, dict):
        return card
    if version == 1 and card.get("size") == "accurate":
        card = card | {"size": "convnext"}
    if not card.get("roles"):  # before format 3; an ONNX export does not give its version
        card = card | {"reads_stored_values": True}
    return card
