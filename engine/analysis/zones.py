"""The zones of a summary: their names, their shapes on the map, and their ground beyond it."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import shapely

from ..contract.classes import require_decoded
from ..contract.errors import DcamError
from ..contract.feedback import Feedback
from ..contract.jobs import Vector
from ..geo.features import FeatureReader
from ..geo.grid import Grid
from ..geo.projection import differ, is_on_earth, moved
from ..geo.shapes import onto_grid

WHOLE_MAP = "all"
_EQUAL_AREA = "EPSG:6933"
_PIECES = 200  # across all the zones, so that long edges bend as they are projected


@dataclass(frozen=True)
class Zones:
    names: list[str]
    shapes: np.ndarray  # in pixels; None where far from the map
    whole_areas: np.ndarray  # in m², of those that reach beyond the map; else 0

    @classmethod
    def of(cls, vector: Vector | None, field: str, grid: Grid, feedback: Feedback) -> Zones:
        """Without a field, zones go by one called "name", or else are numbered from 1."""
        frame = shapely.box(*grid.window.bounds)
        if vector is None:
            return cls([WHOLE_MAP], np.array([frame]), np.zeros(1))
        reader = FeatureReader(vector)
        field = field or "name" * reader.has_field("name")
        batches = list(reader.batches([field]))
        shapes = np.concatenate([np.empty(0, object), *(batch.shapes for batch in batches)])
        values = (
            [v for b in batches for v in b.fields[field]] if field else range(1, len(shapes) + 1)
        )
        kept = np.flatnonzero(shapely.area(shapes) > 0)
        if not len(kept):
            raise DcamError("{layer} has no polygons.", layer=reader.title)
        if len(kept) < len(shapes):
            feedback.warn(
                "{count} zones have no area and were skipped.", count=len(shapes) - len(kept)
            )
        names, shapes = [_text(values[index], reader.title) for index in kept], shapes[kept]
        longest = np.hypot(*np.ptp(shapely.total_bounds(shapes).reshape(2, 2), axis=0)) / _PIECES
        crs = reader.crs or grid.crs
        placed = onto_grid(
            shapely.segmentize(shapes, longest) if differ(crs, grid.crs) else shapes,
            reader.crs,
            grid,
        )
        is_broken = ~shapely.is_valid(placed)
        placed[is_broken] = shapely.make_valid(
            placed[is_broken], method="structure", keep_collapsed=False
        )
        if not shapely.intersects(frame, placed).any():
            raise DcamError(
                "No zone of {layer} lies on the map. Check that the CRS of each is right.",
                layer=reader.title,
            )
        reaches_out, areas = ~shapely.covers(frame.buffer(1e-6), placed), np.zeros(len(shapes))
        if is_on_earth(crs) and is_on_earth(grid.crs):
            outer = shapely.segmentize(shapes[reaches_out], longest)
            areas[reaches_out] = shapely.area(moved(outer, crs, _EQUAL_AREA))
        else:
            areas[reaches_out] = (
                np.nan_to_num(shapely.area(placed[reaches_out])) * grid.centre_pixel[2]
            )
        return cls(names, placed, areas)


def _text(value: object, source: str) -> str:
    if isinstance(value, (str, bytes)):
        require_decoded(value, source)
    return "" if value is None else f"{value:.15g}" if isinstance(value, float) else str(value)
