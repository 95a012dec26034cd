"""The panel's labels, as a few points in each shape."""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from ..contract.jobs import Vector
from ..geo.features import FeatureReader
from ..geo.grid import Grid
from ..geo.shapes import onto_grid

_NEWEST, _OLDER = 30, 50  # shapes of a class that count
_FEWEST_POINTS, _MOST_POINTS, _TRIES = 6, 200, 20_000


@dataclass(frozen=True)
class Stroke:
    shape: shapely.Geometry  # in the image's own pixels
    index: int  # of its class
    key: bytes

    def points(self) -> np.ndarray:
        """At random, but always the same for one shape. A larger shape gives more."""
        rng, bounds = np.random.default_rng(zlib.crc32(self.key)), self.shape.bounds
        count = int(np.clip(2 * self.shape.area**0.5, _FEWEST_POINTS, _MOST_POINTS))
        share = self.shape.area / shapely.box(*bounds).area
        tries = rng.uniform(bounds[:2], bounds[2:], (int(min(2 * count / share, _TRIES)), 2))
        inside = tries[shapely.contains_xy(self.shape, *tries.T)][:count]
        return inside if len(inside) else shapely.get_coordinates(self.shape.point_on_surface())


def read_strokes(labels: Vector, classes: Sequence[str], grid: Grid) -> list[Stroke]:
    """Of very many shapes: the newest of each class, and some others."""
    reader, indices = FeatureReader(labels), {name: n for n, name in enumerate(classes)}
    by_class: dict[int, list[Stroke]] = {}
    for features in reader.batches([labels.class_field]):
        shapes = shapely.clip_by_rect(
            onto_grid(features.shapes, reader.crs, grid), *grid.window.bounds
        )
        for shape, name in zip(shapes, features.fields[labels.class_field], strict=True):
            if name in indices and shapely.area(shape) > 0:
                by_class.setdefault(indices[name], []).append(
                    Stroke(shape, indices[name], shape.wkb)
                )
    return [
        stroke
        for own in by_class.values()
        for stroke in sorted(own[:-_NEWEST], key=lambda s: zlib.crc32(s.key))[:_OLDER]
        + own[-_NEWEST:]
    ]
