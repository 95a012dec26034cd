"""Shapes that the analyst drew on a map, which win over the model."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ..contract.classes import UNLABELLED, LandClass, number_classes
from ..contract.errors import listing
from ..contract.feedback import Feedback
from ..contract.jobs import Labels, Vector
from ..contract.window import Window
from ..geo.grid import Grid
from .findings import Findings
from .label_map import Spot, blocks_over
from .legend import Legend
from .places import MOST_BOXES, cover
from .tags import UNDRAWN, Tags
from .vector import VectorLabels


class Corrections:
    """On the map's grid. A class that the map lacks is added to `classes`."""

    def __init__(
        self, vector: Vector | None, grid: Grid, classes: Sequence[LandClass], feedback: Feedback
    ) -> None:
        if vector and not vector.class_name:
            vector = replace(vector, class_field=vector.class_field or "class")
        labels, tags, findings = Labels((vector,) if vector else ()), Tags(), Findings()
        self._whole, self._shapes = grid.window, VectorLabels(labels, [grid], tags, findings)
        by_tag = self._shapes.blocks_by_tag()
        meanings = tags.meanings(Legend(labels), by_tag)
        self.classes = number_classes(meanings.values(), classes) if meanings else list(classes)
        self._lookup = tags.lookup(meanings, self.classes)
        self._blocks = {block for tag in meanings for block in by_tag[tag]}
        findings.tell(feedback)
        if added := self.classes[len(classes) :]:
            feedback.warn(
                "The corrections add classes that the model lacks: {classes}.",
                classes=listing(each.title for each in added),
            )

    def __bool__(self) -> bool:
        return bool(self._blocks)

    def close(self) -> None:
        self._shapes.close()

    def apply(self, window: Window, indices: np.ndarray) -> np.ndarray:
        """Corrects the class indices of `window`, but for no-data, and gives where it did."""
        is_corrected = np.zeros(indices.shape, bool)
        for block, drawn in self._drawn(window):
            part = block & window
            drawn, own = drawn[part.within(block)], indices[part.within(window)]
            is_corrected[part.within(window)] = wins = (drawn != UNLABELLED) & (own != UNLABELLED)
            own[wins] = drawn[wins]
        return is_corrected

    def mask(self, window: Window) -> np.ndarray:
        return self.apply(window, np.zeros((window.height, window.width), np.uint8))

    def boxes(self, window: Window, is_corrected: np.ndarray) -> list[int]:
        """That cover what `apply` gave: left, top, right, bottom, left and so on."""
        allowance = max(MOST_BOXES // len(self._blocks), 1)
        parts = (block.window & window for block in self._blocks_over(window))
        found = (cover(is_corrected[part.within(window)], part, allowance) for part in parts)
        return [side for boxes in found for side in boxes.ravel().tolist()]

    def _blocks_over(self, window: Window) -> list[Spot]:
        return [block for block in blocks_over(0, window, self._whole) if block in self._blocks]

    def _drawn(self, window: Window) -> Iterator[tuple[Window, np.ndarray]]:
        for block in self._blocks_over(window):
            tags = np.full((block.window.height, block.window.width), UNDRAWN, np.uint16)
            self._shapes.paint(block, tags)
            yield block.window, self._lookup.take(tags)
