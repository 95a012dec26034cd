"""What a band measures, as its file says. Standard library only.

A role is a word such as "red", "nir" or "swir 2". A sensor's own band number, such as "B4",
is a role too, but says nothing about the words.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import PurePath

VISIBLE = ("red", "green", "blue")
HEIGHT = "height"

# The first that matches wins, so "near infra red" and "red edge" come before "red".
_WORDS = {
    "swir": r"swir|short ?wave infra ?red",
    "thermal": r"thermal|[tl]w?irs?|temperature",
    "nir": r"nir|near ?(?:infra ?red|ir)|infra ?red",
    "red edge": r"red ?edge",
    "coastal": r"coastal|ultra ?blue|deep ?blue",
    "pan": r"pan|panchromatic",
    HEIGHT: r"height|elevation|n?dsm|dtm|dem|chm",
    **{word: word for word in ("ndvi", "ndwi", "yellow", "vv", "vh", "hh", "hv", *VISIBLE)},
}
_LETTERS = {"r": "red", "g": "green", "b": "blue", "n": "nir", "ir": "nir"}
_NUMBERED = ("swir", "red edge", "thermal")


def role_in(text: str) -> str:
    """Empty if the text names no role, or several."""
    words = " ".join(re.findall(r"[^\W\d_]+|\d+", text.casefold()))
    found = []
    for role, pattern in _WORDS.items():
        if match := re.search(rf"\b(?:{pattern})\b( \d\b)?", words):
            found.append(role + (match[1] or "") * (role in _NUMBERED))
            words = re.sub(rf"\b(?:{pattern})\b", "", words)
    if "thermal" in [role.split()[0] for role in found]:  # as in "thermal infrared"
        found = [role for role in found if role != "nir"]
    if len(found) == 1:
        return found[0]
    number = re.search(r"(?<![a-z\d])b0?(\d\d?a?)(?![a-z\d])", text.casefold())
    return f"B{number[1].upper()}" if number and not found else ""


def roles_in(texts: Sequence[str]) -> list[str]:
    """For the bands of one image. Single letters count only if R, G and B are all there."""
    letters = [_LETTERS.get(text.strip().casefold(), "") for text in texts]
    if not set(VISIBLE) <= set(letters):
        letters = [""] * len(texts)
    return [letter or role_in(text) for letter, text in zip(letters, texts, strict=True)]


def roles_of_files(paths: Sequence[str]) -> list[str]:
    """For files of one band each, from the words in which their names differ."""
    names = [re.findall(r"[^\W_]+", PurePath(path).stem) for path in paths]
    common = set.intersection(*map(set, names)) if names else set()
    return roles_in([" ".join(word for word in name if word not in common) for name in names])


def are_comparable(one: str, other: str) -> bool:
    """Whether both are known in the same terms, so that a difference is a real one."""
    return bool(one and other) and one.startswith("B") == other.startswith("B")


def are_alike(one: str, other: str) -> bool:
    """Equal, but for a number that only one of them has."""
    plain, other_plain = (re.sub(r" \d$", "", role) for role in (one, other))
    return bool(one) and (one in (other, other_plain) or other == plain)
