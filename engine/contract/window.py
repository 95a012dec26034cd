"""Rectangles of pixels."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Window:
    left: int
    top: int
    width: int
    height: int

    @classmethod
    def between(cls, left: int, top: int, right: int, bottom: int) -> Window:
        return cls(left, top, max(right - left, 0), max(bottom - top, 0))

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    @property
    def pixels(self) -> int:
        return self.width * self.height

    @property
    def bounds(self) -> tuple[int, int, int, int]:
        return self.left, self.top, self.right, self.bottom

    def __and__(self, other: Window) -> Window:
        return Window.between(
            max(self.left, other.left),
            max(self.top, other.top),
            min(self.right, other.right),
            min(self.bottom, other.bottom),
        )

    def grown(self, margin: int) -> Window:
        return Window.between(
            self.left - margin, self.top - margin, self.right + margin, self.bottom + margin
        )

    def within(self, outer: Window) -> tuple[slice, slice]:
        """The rows and columns of this window in an array that covers `outer`."""
        top, left = self.top - outer.top, self.left - outer.left
        return slice(top, top + self.height), slice(left, left + self.width)

    def blocks(self, width: int, height: int) -> Iterator[Window]:
        """This window cut along a grid that is anchored at the origin, row by row."""
        for top in range(self.top - self.top % height, self.bottom, height):
            for left in range(self.left - self.left % width, self.right, width):
                yield Window(left, top, width, height) & self

    def spread(self, per_side: int, side: int = 96) -> list[Window]:
        """Small windows spread over this one, from the top down."""

        def starts(start: int, length: int) -> list[int]:
            count = min(per_side, -(-length // side))
            return [start + (2 * i + 1) * length // (2 * count) - side // 2 for i in range(count)]

        return [
            Window(left, top, side, side) & self
            for top in starts(self.top, self.height)
            for left in starts(self.left, self.width)
        ]
