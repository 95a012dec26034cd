"""What the panel asks of a worker that stays alive. Standard library only.

Each request says all that its answer depends on, so a new worker can take over at any time.
"""

from __future__ import annotations

from dataclasses import dataclass

from .jobs import Raster, Vector

LIVE = "live"  # the first line that such a worker reads


@dataclass(frozen=True)
class Screen:
    """The map canvas, which may be rotated."""

    corners: tuple[tuple[float, float], ...]  # top left, top right, bottom left
    crs: str
    width: int
    height: int


@dataclass(frozen=True)
class Click:
    x: float  # from 0 to 1 across the screen
    y: float
    is_inside: bool = True


@dataclass(frozen=True)
class Request:
    """A newer one cancels an older one of its kind. A kind that stands earlier here goes first."""


@dataclass(frozen=True)
class Greet(Request):
    """Load the libraries."""


@dataclass(frozen=True)
class Outline(Request):
    """The object under these clicks, as WKT in fractions of the screen."""

    image: Raster
    screen: Screen
    clicks: tuple[Click, ...]


@dataclass(frozen=True)
class NextPlace(Request):
    """Where a label would help most, in the image's CRS."""

    image: Raster
    labels: Vector
    classes: tuple[str, ...]
    visited: tuple[tuple[float, float], ...] = ()


@dataclass(frozen=True)
class Preview(Request):
    """A byte for each pixel of the screen: its place in `classes`, and the doubt about it."""

    image: Raster
    labels: Vector
    classes: tuple[str, ...]
    screen: Screen


@dataclass(frozen=True)
class PrepareOutlines(Request):
    image: Raster
    screen: Screen


@dataclass(frozen=True)
class PrepareZooms(Request):
    """Learn the labels at the scales next to that of a preview."""

    preview: Preview


REQUESTS = {kind.__name__: kind for kind in Request.__subclasses__()}
