"""Where a model's labels lay, so that nothing is ever scored on them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
import shapely

from ..imagery.gdal_setup import spatial_reference
from ..imagery.grid import Grid
from ..imagery.scene import Scene
from ..imagery.shapes import Region, onto_grid
from ..imagery.source import Source
from ..model.card import Place
from ..model.places import Whereabouts
from .label_map import BLOCK, LabelMap

_MOST_BOXES = 30_000


def record_places(
    scenes: Sequence[Scene], trained: LabelMap, held_out: LabelMap, is_label: np.ndarray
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
    return [
        place_of(scenes[scene].grid, scenes[scene].fingerprint, found, is_held)
        for (scene, is_held), found in boxes.items()
    ]


def places_on(whereabouts: Whereabouts, image: Source) -> tuple[list[Place], bool]:
    """The places that can be located on the image, and whether no others can lie on it."""
    origin = image.native.to_world(np.zeros((1, 2)))[0]
    return whereabouts.on(image.native.crs, image.fingerprint, origin.tolist())


def boxes_on(places: Iterable[Place], grid: Grid) -> np.ndarray:
    """The places' boxes, as boxes of whole pixels within the grid."""
    by_crs = defaultdict(list)
    for place in places:
        x, a, b, y, c, d = place.transform
        boxes = shapely.box(*np.reshape(place.boxes, (-1, 4)).T)
        corners = shapely.get_coordinates(boxes) @ np.array([[a, c], [b, d]]) + (x, y)
        by_crs[place.crs].append(shapely.set_coordinates(boxes, corners))
    shapes = [onto_grid(np.concatenate(parts), crs, grid) for crs, parts in by_crs.items()]
    bounds = np.nan_to_num(shapely.bounds(np.concatenate([np.empty(0, object), *shapes]))).round(3)
    boxes = np.hstack([np.floor(bounds[:, :2]), np.ceil(bounds[:, 2:])])
    boxes = boxes.clip(0, grid.window.bounds[2:] * 2).astype(int)
    return boxes[(boxes[:, 2:] > boxes[:, :2]).all(axis=1)]


def region_of(boxes: np.ndarray) -> Region:
    return Region(shapely.box(*boxes.T))


def place_of(
    grid: Grid, fingerprint: str, boxes: Sequence[int], is_held_out: bool = False
) -> Place:
    origin, right, below = grid.to_world(np.array([[0.0, 0], [grid.width, 0], [0, grid.height]]))
    axes = np.column_stack([origin, (right - origin) / grid.width, (below - origin) / grid.height])
    reference = spatial_reference(grid.crs)
    has_code = reference is not None and reference.GetAuthorityName(None) == "EPSG"
    crs = f"EPSG:{reference.GetAuthorityCode(None)}" if reference and has_code else grid.crs
    return Place(crs, fingerprint, tuple(axes.ravel().tolist()), tuple(boxes), is_held_out)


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
