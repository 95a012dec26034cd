"""Land-cover classes, and the rules that give them codes and colours. Standard library only."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from . import limits
from .colours import colour_for, colour_of_code
from .errors import DcamError, listing

# Class indices in label arrays, beyond those of the classes.
UNLABELLED = 255
HIDDEN = 254  # held out: training sees neither the label nor the pixel

RIM, CORE = 1, 2  # the parts of an object that was outlined

POINT_RADIUS = 1.5  # pixels that a point or a click labels

COLOR = re.compile(r"#[0-9A-Fa-f]{6}")


@dataclass(frozen=True)
class LandClass:
    code: int
    name: str  # empty for a bare number
    color: str

    def __post_init__(self) -> None:
        if not (0 <= self.code <= limits.CLASS_CODE and COLOR.fullmatch(self.color)):
            raise ValueError(f"not a class: {self}")
        self.name.encode()  # a lone surrogate raises ValueError

    @property
    def title(self) -> str:
        return self.name or str(self.code)

    @property
    def key(self) -> int | str:
        """What two sets of classes are matched by."""
        return _singular(fold(self.name)) or self.code

    @property
    def rgb(self) -> tuple[int, ...]:
        return tuple(bytes.fromhex(self.color[1:]))


@dataclass(frozen=True)
class ObjectClass:
    """A class that is mapped one object at a time. Sizes are in pixels."""

    code: int
    rim: float  # the width of the band inside an object's outline
    least: float  # the area below which an object is a speck

    def __post_init__(self) -> None:
        if not (0 < self.rim < 1e3 and 0 <= self.least < 1e12):
            raise ValueError(f"not a class of objects: {self}")

    def zoomed(self, factor: float) -> ObjectClass:
        return ObjectClass(self.code, self.rim * factor, self.least * factor**2)


STANDARD = (
    LandClass(0, "other", "#D9D9D9"),
    LandClass(1, "vegetation", "#3FA34D"),
    LandClass(2, "building", "#F2C91F"),
    LandClass(3, "water", "#2F7FD6"),
    LandClass(4, "road", "#8B5A2B"),
)
_STANDARD_BY_NAME = {standard.name: standard for standard in STANDARD}
_BUILDINGS = (
    *("building", "house", "roof", "rooftop", "footprint"),
    *("edificio", "bâtiment", "gebäude", "建筑", "建筑物"),
)
_FEATURES = (
    *_BUILDINGS,
    *("street", "highway", "tree", "lake", "river", "pond"),
    *("agua", "carretera", "calle", "vegetación", "eau", "route"),
    *("wasser", "strasse", "strassen", "水体", "道路", "植被"),
)


@dataclass(frozen=True)
class Meaning:
    """The class that a label value stands for: a name or a bare number."""

    title: str
    color: str = ""
    is_implied: bool = False  # the "other" of undrawn ground, which may join bare numbers

    @property
    def key(self) -> int | str:
        return key_of(self.title)


def fold(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def key_of(text: str) -> int | str:
    """A whole number however it was written, or else the text without its case and padding."""
    folded = fold(text)
    whole = re.fullmatch(r"([-+]?\d{1,18})(?:[.,]0{1,2}|\.0*)?", folded)
    return int(whole[1]) if whole else _singular(folded)


def is_standard(key: int | str) -> bool:
    return key in _STANDARD_BY_NAME


def is_a_building(key: int | str) -> bool:
    return key in _BUILDINGS or str(key)[:-1] in _BUILDINGS


def is_a_feature(key: int | str) -> bool:
    """Whether this names a thing that lies on the ground, and never the ground between things."""
    return key != "other" and (is_standard(key) or key in _FEATURES or str(key)[:-1] in _FEATURES)


def require_decoded(text: str | bytes, source: str) -> None:
    """GDAL passes on bytes that are not UTF-8, and QGIS makes them all one character."""
    if isinstance(text, bytes) or re.search("[\\ufffd\\udc80-\\udcff]", text):
        raise DcamError(
            "The names in {source} are not in the encoding that they are read in. Set the "
            "layer's encoding in its properties, or put it in a .cpg file beside a shapefile (such "
            "as 1252 or 1251), or save the file as UTF-8.",
            source=source,
        )


def number_classes(meanings: Iterable[Meaning], base: Sequence[LandClass] = ()) -> list[LandClass]:
    """The base's classes in their order, then the new ones in the order of their codes."""
    meanings = sorted(meanings, key=lambda m: (not m.color, m.title.strip(), m.color))
    require_one_kind(meanings, base)
    new: dict[int | str, Meaning] = {}
    for meaning in meanings:
        if index_of(meaning, base) is None:
            new.setdefault(meaning.key, meaning)
    codes = {key: key for key in new if isinstance(key, int)}
    if bad := [code for code in codes if not 0 <= code <= limits.CLASS_CODE]:
        raise DcamError(
            "Class codes run from 0 to {limit}, but the labels hold {values}. Give these a class, "
            "or the class “unlabelled”, in a legend.",
            limit=limits.CLASS_CODE,
            values=listing(bad),
        )
    taken = {known.code for known in base} | set(codes)
    if "other" in new and 0 in taken:
        raise DcamError(
            "Undrawn ground would become “other”, but the code 0 is in use and has no name. "
            "Name the classes with a legend."
        )
    limits.require_at_most(len(base) + len(new), limits.CLASSES, "The label set", "classes")
    classes = []
    free_codes = (code for code in range(len(STANDARD), limits.CLASS_CODE) if code not in taken)
    colors = [each.color for each in base] + [each.color for each in new.values() if each.color]
    colors += [each.color for each in STANDARD if each.name in new and not new[each.name].color]
    for key in sorted(new, key=_alphabetical):
        title, color = unicodedata.normalize("NFC", new[key].title.strip()), new[key].color
        if isinstance(key, int):
            classes.append(LandClass(key, "", color or colour_of_code(key)))
        elif standard := _STANDARD_BY_NAME.get(key):
            code = next(free_codes) if standard.code in taken else standard.code
            classes.append(LandClass(code, key, color or standard.color))
        else:
            colors.append(color or colour_for(key, colors))
            classes.append(LandClass(next(free_codes), title, colors[-1]))
    return [*base, *sorted(classes, key=lambda land_class: land_class.code)]


def index_of(meaning: Meaning, classes: Sequence[LandClass]) -> int | None:
    """Among bare numbers, 0 and the "other" of undrawn ground are one class."""
    keys = [land_class.key for land_class in classes]
    key = meaning.key
    if key == 0 and "other" in keys and any(isinstance(each, int) for each in keys):
        key = "other"
    return keys.index(key) if key in keys else None


def require_one_kind(meanings: Sequence[Meaning], classes: Sequence[LandClass]) -> None:
    keys = {meaning.key for meaning in meanings if not meaning.is_implied}
    keys |= {land_class.key for land_class in classes if land_class.key != "other"}
    numbers = sorted(key for key in keys if isinstance(key, int))
    names = sorted(key for key in keys if isinstance(key, str))
    if numbers and set(names) - {"other"}:
        raise DcamError(
            "Bare numbers ({numbers}) cannot be matched with class names ({names}). "
            "Give a legend that names the numbers.",
            numbers=listing(numbers),
            names=listing(names),
        )


def _singular(name: str) -> str:
    return name[:-1] if name.endswith("s") and name[:-1] in _STANDARD_BY_NAME else name


def _alphabetical(key: int | str) -> str:
    return unicodedata.normalize("NFD", str(key))
