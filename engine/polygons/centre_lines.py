"""Road centre lines: the skeleton of the road pixels, as a network with widths."""

from __future__ import annotations

from collections.abc import Callable, Iterator

import numpy as np
import shapely
from scipy.spatial import KDTree
from skimage.morphology import remove_small_holes, skeletonize

from ..contract.classes import LandClass
from ..contract.feedback import Feedback
from ..contract.window import Window
from ..geo.grid import Grid
from ..geo.shapes import onto_ground
from ..maps import styles
from ..maps.layer_writer import styled_layer
from ..outputs.files import StagedLayer
from ..runtime.ahead import map_ahead
from ..runtime.cores import core_count

_BLOCK = 2048
_HALO = 128  # blocks agree on the skeleton of roads up to about this many pixels wide
_HOLE = 64  # pixels; a car or a tree should not fork the road
_SMOOTHING = 1.5  # pixels
_MOST_THREADS = 4


def write_centre_lines(
    target: StagedLayer,
    roads: Callable[[Window], np.ndarray],
    grid: Grid,
    road: LandClass,
    feedback: Feedback,
) -> None:
    """Lines end only at junctions and dead ends. Until they are written, z is the half-width."""

    def masks() -> Iterator[tuple[Window, np.ndarray]]:
        for block in grid.window.blocks(_BLOCK, _BLOCK):
            feedback.progress("Tracing centre lines", block.top / grid.height)
            yield block, roads(block.grown(_HALO) & grid.window)

    threads = min(core_count(), _MOST_THREADS)
    pieces = list(
        map_ahead(lambda each: _skeleton_lines(*each, grid.window), masks(), threads, threads + 1)
    )
    lines = _without_spurs(_without_spurs(_merged(np.concatenate(pieces))))
    points, line = shapely.get_coordinates(lines, include_z=True, return_index=True)
    widths = (2 * np.bincount(line, points[:, 2]) / np.bincount(line) - 1) * np.sqrt(
        grid.centre_pixel[2]
    )
    lines = shapely.simplify(shapely.force_2d(lines), _SMOOTHING)
    lengths = shapely.length(shapely.transform(lines, lambda xy: xy * grid.centre_pixel[:2]))
    fields: dict[str, type] = {"width_m": float, "length_m": float}
    with styled_layer(target, grid, "LineString", fields, styles.line(road.color)) as layer:
        layer.add(onto_ground(lines, grid), widths.round(2).tolist(), lengths.round(2).tolist())


def _skeleton_lines(block: Window, mask: np.ndarray, raster: Window) -> np.ndarray:
    """The links from the block's skeleton pixels to their right and lower neighbours, joined."""
    frame = block.grown(_HALO)
    known = frame & raster
    if not mask.any():
        return np.empty(0, object)
    rows, columns = known.within(frame)
    padding = (rows.start, frame.height - rows.stop), (columns.start, frame.width - columns.stop)
    mask = remove_small_holes(np.pad(mask, padding, mode="edge"), max_size=_HOLE)
    skeleton = np.zeros_like(mask)
    skeleton[rows, columns] = skeletonize(mask)[rows, columns]
    half_widths = _half_widths(mask, skeleton)
    y, x = np.add(np.nonzero(skeleton[block.within(frame)]), _HALO)
    links = []
    for dy, dx in ((0, 1), (1, 0), (1, 1), (1, -1)):
        linked = skeleton[y + dy, x + dx]
        if dy and dx:  # a corner that is already joined needs no short cut
            linked &= ~(skeleton[y + dy, x] | skeleton[y, x + dx])
        ys, xs = y[linked, None] + (0, dy), x[linked, None] + (0, dx)
        links.append(
            np.stack([xs + frame.left + 0.5, ys + frame.top + 0.5, half_widths[ys, xs]], axis=-1)
        )
    return _merged(shapely.linestrings(np.concatenate(links)))


def _half_widths(mask: np.ndarray, skeleton: np.ndarray) -> np.ndarray:
    """On the skeleton, the distance to the nearest pixel that is no road."""
    beside = np.pad(mask, 1)
    verges = ~mask & (beside[:-2, 1:-1] | beside[2:, 1:-1] | beside[1:-1, :-2] | beside[1:-1, 2:])
    tree, widths = KDTree(np.argwhere(verges), balanced_tree=False), np.zeros(mask.shape)
    widths[skeleton] = tree.query(np.argwhere(skeleton))[0].clip(max=_HALO)
    return widths


def _merged(lines: np.ndarray) -> np.ndarray:
    return (
        shapely.get_parts(shapely.line_merge(shapely.multilinestrings(lines)))
        if len(lines)
        else lines
    )


def _without_spurs(lines: np.ndarray) -> np.ndarray:
    """Drop dead ends that are hardly longer than their road is wide."""
    if not len(lines):
        return lines
    ends = np.stack(
        [shapely.get_coordinates(shapely.get_point(lines, i), include_z=True) for i in (0, -1)],
        axis=1,
    )
    _, node, degree = np.unique(
        ends[..., :2].reshape(-1, 2), axis=0, return_inverse=True, return_counts=True
    )
    is_dead_end = (degree[node].reshape(-1, 2) == 1).any(axis=1)
    return _merged(lines[~(is_dead_end & (shapely.length(lines) < 2.5 * ends[..., 2].max(axis=1)))])
