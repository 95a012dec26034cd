"""Polygons that each outline one whole object, such as a building."""

from __future__ import annotations

import numpy as np
import shapely

from ..contract.classes import CORE, RIM, ObjectClass
from ..geo.shapes import burn
from .label_map import BLOCK, LabelMap, Spot
from .survey import Survey

_RIM_SHARE = 0.07  # of a typical object's side
_RIM_PIXELS = 1.0, 8.0
_SMALL = 10  # the percentile of the areas that is a small object
_SPECK = 0.5  # of that
_SAMPLED_BLOCKS = 100
_PROBES = (np.arange(32) + 0.5) / 32  # along an outline


class Footprints:
    """Of one class."""

    def __init__(self, survey: Survey, labels: LabelMap, index: int) -> None:
        self._survey, self._labels, self._index = survey, labels, index
        self._blocks = survey.blocks_of(labels, index)
        self._sample = {
            block: _centred_in(block, survey.polygons(block, index))
            for block in self._blocks[:: 1 + len(self._blocks) // _SAMPLED_BLOCKS]
        }
        self.areas = np.concatenate([[], *map(shapely.area, self._sample.values())])  # of some

    @property
    def side(self) -> float:
        """Of a typical one, in pixels."""
        return float(np.sqrt(np.median(self.areas)))

    @property
    def object_class(self) -> ObjectClass:
        rim = float(np.clip(_RIM_SHARE * self.side, *_RIM_PIXELS))
        least = _SPECK * float(np.percentile(self.areas, _SMALL))
        return ObjectClass(self._survey.classes[self._index].code, round(rim, 1), round(least))

    def contrast(self) -> float:
        """How many times as much the image changes across an outline as just inside it."""
        ratios, width = [], self.object_class.rim
        for block, shapes in self._sample.items():
            patch = self._survey.scenes[block.scene].read(block.window.grown(BLOCK // 2))
            for ring in shapely.get_exterior_ring(shapely.orient_polygons(shapes)):
                on, ahead = (
                    shapely.get_coordinates(ring.interpolate(at, normalized=True)) @ (1, 1j)
                    for at in (_PROBES, _PROBES + 1e-3)
                )
                places = on - 1j * np.sign(ahead - on) * width * np.array([[-3], [-1], [1]])
                rows = (places.imag.astype(int) - patch.window.top).clip(0, patch.window.height - 1)
                columns = (places.real.astype(int) - patch.window.left).clip(
                    0, patch.window.width - 1
                )
                values = np.nan_to_num(patch.pixels[:, rows, columns].astype(np.float32))
                inside, across = np.abs(np.diff(values, axis=1)).mean((0, 2), float)
                ratios.append(across / (inside + 1e-9))
        return float(np.median(ratios))

    def paint(self, rims: LabelMap) -> None:
        """Where two overlap, the rims of both stay. A narrow one has a narrow rim."""
        width = self.object_class.rim
        for block in self._blocks:
            shapes = self._survey.polygons(block, self._index)
            widths = np.minimum(width, shapely.area(shapes) / shapely.length(shapes))
            edges = shapes - shapely.buffer(shapes, -widths, join_style="mitre")
            parts = np.zeros((block.window.height, block.window.width), np.uint16)
            drawn = [(wkb, CORE) for wkb in shapely.to_wkb(shapes)]
            burn(drawn + [(wkb, RIM) for wkb in shapely.to_wkb(edges)], block.window, parts)
            is_own = self._survey.lookup.take(self._labels.read(block)) == self._index
            rims.put(block, np.where(is_own, parts, rims.read(block)))


def _centred_in(block: Spot, shapes: np.ndarray) -> np.ndarray:
    return shapes[
        shapely.intersects(shapely.box(*block.window.bounds), shapely.point_on_surface(shapes))
    ]
