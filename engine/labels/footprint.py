"""Where a model's labels lay, so that nothing is ever scored on them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy as np
import shapely

from ..imagery.gdal_setup import spatial_reference
from ..imagery.shapes import Region, onto_grid
from ..imagery.source import Source
from ..model.card import Place
from .label_map import BLOCK, LabelMap

_MOST_BOXES = 30_000


def record_places(
    scenes: Sequence[Source], trained: LabelMap, held_out: LabelMap, is_label: np.ndarray
) -> list[Place]:
    """Boxes that cover every labelled pixel, as tightly as a bounded number of them can."""
    allowance = max(_MOST_BOXES // (len(trained.counts) + len(held_out.counts)), 1)
    boxes: dict[tuple[int, bool], list[int]] = {}
    for label_map in (trained, held_out):
        for block in label_map.counts:
            found = _cover(is_label[label_map.read(block)], allowance)
            found += (block.window.left, block.window.top) * 2
            found = np.minimum(found, block.window.bounds[2:] * 2)
            boxes.setdefault((block.scene, label_map is held_out), []).extend(
                found.ravel().tolist()
            )
    return [_place(scenes[scene], found, is_held) for (scene, is_held), found in boxes.items()]


def places_on(places: Iterable[Place], scene: Source) -> list[Place]:
    """The places that can be located on the scene: by CRS, or by being the very same image."""
    return [
        place
        for place in places
        if (place.crs and scene.grid.crs) or place.fingerprint == scene.fingerprint
    ]


def region_of(places: Iterable[Place], scene: Source) -> Region:
    parts = [np.empty(0, object)]
    for place in places:
        x, a, b, y, c, d = place.transform
        matrix, origin = np.array([[a, c], [b, d]]), np.array([x, y])
        boxes = shapely.box(*np.reshape(place.boxes, (-1, 4)).T)
        on_ground = shapely.set_coordinates(boxes, shapely.get_coordinates(boxes) @ matrix + origin)
        parts.append(onto_grid(on_ground, place.crs, scene.grid))
    shapes = np.concatenate(parts)
    return Region(shapes[shapely.intersects(shapes, shapely.box(*scene.grid.window.bounds))])


def _place(scene: Source, boxes: list[int], is_held_out: bool) -> Place:
    grid = scene.grid
    origin, right, below = grid.to_world(np.array([[0.0, 0], [grid.width, 0], [0, grid.height]]))
    axes = np.column_stack([origin, (right - origin) / grid.width, (below - origin) / grid.height])
    reference = spatial_reference(grid.crs)
    has_code = reference is not None and reference.GetAuthorityName(None) == "EPSG"
    crs = f"EPSG:{reference.GetAuthorityCode(None)}" if reference and has_code else grid.crs
    return Place(crs, scene.fingerprint, tuple(axes.ravel().tolist()), tuple(boxes), is_held_out)


def _cover(mask: np.ndarray, allowance: int) -> np.ndarray:
    """At most `allowance` boxes (left, top, right, bottom) that cover a block's mask."""
    cells, size = np.zeros((BLOCK, BLOCK), bool), 1
    cells[: mask.shape[0], : mask.shape[1]] = mask
    while True:
        tops = np.flatnonzero(np.r_[True, (cells[1:] != cells[:-1]).any(axis=1)])
        bottoms = np.r_[tops[1:], len(cells)]
        rows, edges = np.nonzero(np.diff(cells[tops], axis=1, prepend=False, append=False))
        if len(edges) <= 2 * allowance:
            boxes = edges[::2], tops[rows[::2]], edges[1::2], bottoms[rows[::2]]
            return np.column_stack(boxes) * size
        cells = cells[::2] | cells[1::2]
        cells, size = cells[:, ::2] | cells[:, 1::2], size * 2
