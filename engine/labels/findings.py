"""What was noticed about the labels while reading them."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from ..contract.feedback import Feedback
from ..contract.language import translated

_MOST_LOCATED = 5_000  # of each kind

MESSAGES = {
    "no class": "{count} features have no class and were skipped.",
    "empty": "{count} features have no geometry and were skipped.",
    "repaired": "{count} invalid geometries were repaired.",
    "curved": "{count} curved geometries were cut into straight segments.",
    "line": "{count} lines were widened.",
    "point": "{count} points were made into small discs.",
    "tiny": "{count} polygons hold no pixel's centre, so each labels the pixel that it lies in.",
    "off the image": "{count} features lie off the image.",
    "on no-data": "{count} labelled pixels lie on no-data and were left out.",
    "overlap": "{count} pixels lie under features of different classes.",
}
LACKING = "{count} labelled pixels lack band {band}."
_ROUTINE = ("curved", "line", "point", "tiny", "off the image")


@dataclass(frozen=True)
class Problem:
    kind: str
    layer: str
    detail: str
    shape: object  # a shapely geometry
    crs: str


class Findings:
    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.lacking: Counter[str] = Counter()  # labelled pixels, by the band that they lack
        self.problems: list[Problem] = []
        self._located: Counter[str] = Counter()

    def note(self, problem: Problem, count: int = 1) -> None:
        self.counts[problem.kind] += count
        if self._located[problem.kind] < _MOST_LOCATED:
            self._located[problem.kind] += 1
            self.problems.append(problem)

    def sentences(self) -> list[str]:
        found = [
            translated(text).format(count=self.counts[k])
            for k, text in MESSAGES.items()
            if self.counts[k]
        ]
        return found + [
            translated(LACKING).format(count=n, band=band) for band, n in self.lacking.items()
        ]

    def tell(self, feedback: Feedback) -> None:
        for kind, template in MESSAGES.items():
            if self.counts[kind]:
                say = feedback.info if kind in _ROUTINE else feedback.warn
                say(template, count=self.counts[kind])
        for band, count in self.lacking.items():
            feedback.warn(LACKING, count=count, band=band)
