"""The places of a model's labels, on the grid of an image or a map."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
import shapely

from ..geo.gdal_setup import spatial_reference
from ..geo.grid import Grid
from ..geo.shapes import Region, onto_grid
from ..geo.source import Source
from ..model.card import Place
from ..model.places import Whereabouts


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
