"""The part of a scene that a job maps."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import shapely

from ..contract.errors import DcamError
from ..contract.jobs import Segment
from ..contract.window import Window
from ..geo.features import FeatureReader
from ..geo.shapes import Region, onto_grid
from ..imagery.scene import Scene


@dataclass(frozen=True)
class Coverage:
    window: Window
    area: Region | None

    @classmethod
    def of(cls, job: Segment, scene: Scene, area: Region | None = None) -> Coverage:
        """`area` stands in for the job's area, where its file is out of reach."""
        window = scene.window
        if job.area and not area:
            reader = FeatureReader(job.area)
            shapes = [np.empty(0, object), *(batch.shapes for batch in reader.batches())]
            area = _region(np.concatenate(shapes), reader.crs, scene)
        if extent := job.extent:
            box = shapely.box(extent.xmin, extent.ymin, extent.xmax, extent.ymax)
            outline = shapely.segmentize(box, box.length / 64 or 1)
            window &= _region(np.array([outline]), extent.crs, scene).window
        if area:
            window &= area.window
        if not window.pixels:
            raise DcamError("The extent or area lies outside {path}.", path=scene.path)
        return cls(window, area)

    @property
    def wkb(self) -> bytes:
        """Of the area, in pixels; empty if there is none."""
        return bytes(shapely.geometrycollections(self.area.shapes).wkb) if self.area else b""

    def touches(self, tile: Window) -> bool:
        return bool((tile & self.window).pixels) and (not self.area or self.area.overlaps(tile))


def _region(shapes: np.ndarray, crs: str, scene: Scene) -> Region:
    shapes = onto_grid(shapes[shapely.get_dimensions(shapes) == 2], crs, scene.grid)
    return Region(shapes[shapely.intersects(shapes, shapely.box(*scene.window.bounds))])
