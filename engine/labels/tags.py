"""Tags: provisional numbers for label values, handed out before the classes are known."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ..contract import limits
from ..contract.classes import HIDDEN, UNLABELLED, LandClass, Meaning, index_of, key_of
from ..contract.errors import DcamError
from .legend import LabelValue, Legend

# The tags that every survey has.
UNDRAWN, IGNORED, HELD_OUT, IMPLIED_OTHER = range(4)


@dataclass(frozen=True)
class Tag:
    """One value of one source of labels."""

    source: int
    value: LabelValue
    is_class_name: bool = False  # not subject to the legend


class Tags:
    def __init__(self) -> None:
        self._ids: dict[Tag, int] = {}

    def __len__(self) -> int:
        return IMPLIED_OTHER + 1 + len(self._ids)

    def id_of(self, tag: Tag) -> int:
        self.require_room(len(self._ids))
        return self._ids.setdefault(tag, len(self))

    @staticmethod
    def require_room(count: int) -> None:
        if count > limits.LABEL_VALUES:
            raise DcamError(
                "The labels hold more than {limit} different values. Check the class field; "
                "a label raster must not be a photograph, a JPEG or smoothly resampled.",
                limit=limits.LABEL_VALUES,
            )

    def has_numbers(self) -> bool:
        return any(isinstance(key_of(tag.value.text), int) for tag in self._ids)

    def sources(self) -> list[int]:
        return [-1] * (IMPLIED_OTHER + 1) + [tag.source for tag in self._ids]

    def meanings(self, legend: Legend, used: Iterable[int]) -> dict[int, Meaning]:
        """The meaning of each used tag, but for those that stand for no class."""
        used = set(used)
        found = {number: tag for tag, number in self._ids.items() if number in used}
        looked_up = {n: each.value for n, each in found.items() if not each.is_class_name}
        unnamed = [value for value in looked_up.values() if not legend.names(value)]
        _require_one_palette(unnamed)
        _require_no_ringing(value.text for value in unnamed if value.color and not value.name)
        meanings = dict(zip(looked_up, legend.meanings(list(looked_up.values())), strict=True))
        meanings |= {n: Meaning(each.value.text) for n, each in found.items() if each.is_class_name}
        if IMPLIED_OTHER in used:
            meanings[IMPLIED_OTHER] = Meaning("other", is_implied=True)
        return {number: meaning for number, meaning in meanings.items() if meaning}

    def lookup(self, meanings: dict[int, Meaning], classes: list[LandClass]) -> np.ndarray:
        """The class index of each tag."""
        table = np.full(len(self), UNLABELLED, np.uint8)
        table[HELD_OUT] = HIDDEN
        for number, meaning in meanings.items():
            if (index := index_of(meaning, classes)) is not None:
                table[number] = index
        return table


def _require_no_ringing(texts: Iterable[str]) -> None:
    """A black and white JPEG that was then saved as something else."""
    values = set(map(key_of, texts))
    if all(len(values & set(near)) >= 4 for near in (range(6), range(250, 256))):
        raise DcamError(
            "The labels hold many values near 0 and near 255, as a mask does that was once saved as "
            "a JPEG. Save it again from its source, or give each value a class in a legend."
        )


def _require_one_palette(values: list[LabelValue]) -> None:
    colors: dict[str, str] = {}
    for value in values:
        if colors.setdefault(value.text, value.color) != value.color:
            raise DcamError(
                "The label files give the value {value} different colours. Give a legend, "
                "of colours or of numbers, to say which of the two marks the class.",
                value=value.text,
            )
