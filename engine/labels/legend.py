"""Legends: which class each label value stands for."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ..contract import limits
from ..contract.classes import COLOR, LandClass, Meaning, fold, is_standard, key_of
from ..contract.errors import DcamError, listing
from ..contract.jobs import Labels, LegendRow

_PRESETS = {
    "ccf": ("other", "vegetation", "building", "water", "road"),
    "ccf-preliminary": ("other", "vegetation", "road", "building", "water"),
}
_IGNORED = ("unlabelled", "unlabeled")


@dataclass(frozen=True)
class LabelValue:
    """One value found in the labels, with what its own file says about it."""

    text: str
    color: str = ""  # of its pixels or palette entry, by which a legend may also know it
    name: str = ""  # from an attribute table
    is_pixel_colour: bool = False  # of three bands, which for a grey also spell a number


class Legend:
    def __init__(self, labels: Labels) -> None:
        if labels.legend != "none" and labels.legend_file:
            raise DcamError("Give LEGEND or LEGEND_FILE, not both.")
        rows = read_legend(labels.legend_file) if labels.legend_file else _preset(labels.legend)
        self._is_complete = bool(rows)
        self._rows = _by_value(rows) | _by_value(labels.legend_rows)
        self._names = {key_of(row.name): row for row in self._rows.values()}
        self._style = {key_of(row.value): row for row in labels.style_rows}

    def meanings(self, values: Sequence[LabelValue]) -> list[Meaning | None]:
        """None stands for "unlabelled"."""
        has_colours = any(value.is_pixel_colour and value.text == value.color for value in values)
        if has_colours:  # then black and grey are colours too
            values = [
                replace(v, text=v.color)
                if v.is_pixel_colour and v.color and not self._row(v)
                else v
                for v in values
            ]
        missing = {value.text for value in values if self._is_complete and not self._row(value)}
        if missing:
            raise DcamError(
                "The legend lacks these label values: {values}. Add them, with the class "
                "“unlabelled” for any that should be ignored.",
                values=listing(sorted(missing), 30),
            )
        meanings = [self._meaning(value) for value in values]
        return [None if meaning.key in _IGNORED else meaning for meaning in meanings]

    def names(self, value: LabelValue) -> bool:
        return self._row(value) is not None

    def named(self, classes: Sequence[LandClass]) -> list[LandClass]:
        """A map's or a model's bare numbers with their names, if each gets one of its own."""
        rows = [self._rows.get(each.code) for each in classes]
        named = [
            replace(each, name=each.name or (row.name if row else ""))
            for each, row in zip(classes, rows, strict=True)
        ]
        keys = {key_of(each.title) for each in named}
        is_clear = len(keys) == len(named) and all(isinstance(key, str) for key in keys)
        return named if is_clear else list(classes)

    def _row(self, value: LabelValue) -> LegendRow | None:
        """A text that is already one of the legend's class names stands for itself."""
        key = key_of(value.text)
        by_name = self._names.get(key) if isinstance(key, str) else None
        return self._rows.get(key) or self._rows.get(key_of(value.color)) or by_name

    def _meaning(self, value: LabelValue) -> Meaning:
        if row := self._row(value):
            return Meaning(row.name, row.color.upper())
        row = self._style.get(key_of(value.text), LegendRow(value.text, value.name, value.color))
        title = row.name.strip() or value.text
        is_grey = len(set(bytes.fromhex(row.color[1:]))) == 1 and row.color == value.color
        return Meaning(title, "" if is_standard(key_of(title)) or is_grey else row.color.upper())


def read_legend(path: str) -> list[LegendRow]:
    """A delimited text table whose header, on any line, names the columns value and class."""
    limits.require_at_most(Path(path).stat().st_size, limits.LEGEND_BYTES, path, "bytes")
    try:
        text = Path(path).read_text(encoding="utf-8-sig")
        for delimiter in ",;\t|":
            table = list(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True))
            for number, cells in enumerate(table):
                header = [fold(cell).replace("colour", "color") for cell in cells]
                if {"value", "class"} <= set(header):
                    return _rows_under(header, table, number, path)
    except (UnicodeDecodeError, csv.Error) as error:
        raise DcamError(
            "The legend {path} is not UTF-8 text. Save it as “CSV UTF-8”.", path=path
        ) from error
    raise DcamError("The legend {path} has no header with the columns value and class.", path=path)


def _rows_under(
    header: list[str], table: list[list[str]], start: int, path: str
) -> list[LegendRow]:
    rows = []
    for line, cells in enumerate(table[start + 1 :], start + 2):
        record = dict(zip(header, (cell.strip() for cell in cells), strict=False))
        row = LegendRow(*(record.get(column, "") for column in ("value", "class", "color")))
        if (fold(row.value), fold(row.name)) == ("value", "class"):
            continue
        if row.value and row.name:
            rows.append(row)
        elif row.name:
            raise DcamError("Line {line} of the legend {path} has no value.", line=line, path=path)
    if not rows:
        raise DcamError("The legend {path} has no rows under its header.", path=path)
    return rows


def _preset(name: str) -> list[LegendRow]:
    """The competition also ships its labels times 60, to make them visible."""
    return [
        LegendRow(str(code * factor), title)
        for code, title in enumerate(_PRESETS.get(name, ()))
        for factor in (1, 60)
    ]


def _by_value(rows: Iterable[LegendRow]) -> dict[int | str, LegendRow]:
    by_value: dict[int | str, LegendRow] = {}
    for row in rows:
        if row.color and not COLOR.fullmatch(row.color):
            raise DcamError(
                "The legend's colour {color} is not of the form #RRGGBB.", color=row.color
            )
        first = by_value.setdefault(key_of(row.value), row)
        if key_of(first.name) != key_of(row.name):
            raise DcamError(
                "The legend gives the value {value} two classes: {first} and {second}.",
                value=row.value,
                first=first.name,
                second=row.name,
            )
    return by_value
