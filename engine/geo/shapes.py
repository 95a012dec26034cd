"""Shapely geometries in pixel coordinates: bringing them onto a grid, and burning them."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import shapely

from ..contract.jobs import Datums
from ..contract.window import Window
from .gdal_setup import gdal, ogr
from .grid import Grid
from .projection import FAR, differ, finite, moved, period, reproject, untorn

_LATTICE = 17
_SURROUNDINGS = 0.25  # of a grid's size, on each side


def onto_grid(shapes: np.ndarray, crs: str, grid: Grid) -> np.ndarray:
    """Shapes that cannot be projected, or lie far from the grid, become None."""
    if turn := period(crs or grid.crs):
        shapes, bounds = shapes.copy(), shapely.bounds(shapes)
        wide = bounds[:, 2] - bounds[:, 0] > turn / 2
        shapes[wide] = shapely.make_valid(untorn(shapes[wide], turn, widest=turn / 36))
    if differ(crs, grid.crs):
        if (near := _surroundings(grid, crs, grid.datums)) is not None:
            shapes = _clipped(shapes, near)
        shapes = _without_lost(moved(shapes, crs, grid.crs, grid.datums))
    if turn := period(grid.crs):
        shapes = _on_this_turn(shapes, turn, grid)
    return _without_lost(shapely.transform(shapes, lambda points: finite(grid.to_pixels(points))))


def onto_ground(shapes: np.ndarray, grid: Grid) -> np.ndarray:
    return shapely.transform(shapes, lambda points: finite(grid.to_world(points)))


def outline_on(grid: Grid, other: Grid) -> shapely.Geometry:
    """The part of `other` that `grid` covers, in the pixels of `other`."""
    frame = shapely.segmentize(shapely.box(*grid.window.bounds), max(grid.width, grid.height) / 32)
    outline = onto_grid(onto_ground(np.array([frame]), grid), grid.crs, other)[0]
    if (
        outline is None
        and differ(grid.crs, other.crs)
        and _surroundings(other, grid.crs, other.datums) is None
    ):
        return shapely.box(*other.window.bounds)  # neither can be drawn in the other's CRS
    valid = shapely.Polygon() if outline is None else shapely.make_valid(outline)
    return valid & shapely.box(*other.window.bounds)


@lru_cache(maxsize=16)
def _surroundings(grid: Grid, crs: str, datums: Datums) -> shapely.Geometry | None:
    """Boxes around the grid in another CRS; None if the grid reaches beyond that CRS's ground."""
    own = grid.to_world(grid.lattice(_LATTICE))
    there = reproject(own, grid.crs, crs, datums)
    with np.errstate(invalid="ignore"):
        miss = reproject(there, crs, grid.crs, datums) - own
        if turn := period(grid.crs):
            miss[:, 0] -= turn * np.round(miss[:, 0] / turn)
    if not (np.abs(miss) <= np.ptp(own, axis=0).max() / _LATTICE).all():
        return None
    low, high = there.min(axis=0), there.max(axis=0)
    if turn := period(crs):  # the grid lies between the ends of its widest gap
        x = np.sort(there[:, 0] % turn)
        gaps = np.diff(x, prepend=x[-1] - turn)
        low[0] = x[gaps.argmax()]
        high[0] = low[0] + turn - gaps.max()
    shifts = np.unique(turn * np.arange(-2, 2))
    (left, bottom), (right, top) = np.array([low, high]) + np.outer(
        [-1, 1], (high - low) * _SURROUNDINGS
    )
    return shapely.union_all(shapely.box(left + shifts, bottom, right + shifts, top))


def _clipped(shapes: np.ndarray, near: shapely.Geometry) -> np.ndarray:
    """Far from its own ground a projection tears and folds, and can lay a shape over anything."""
    shapely.prepare(near)
    shapes = np.where(shapely.intersects(near, shapes), shapes, np.array(None))
    crossing = shapely.is_geometry(shapes) & ~shapely.covers(near, shapes)
    height = near.bounds[3] - near.bounds[1]
    shapes[crossing] = shapely.segmentize(shapely.intersection(shapes[crossing], near), height / 64)
    return shapes


def _on_this_turn(shapes: np.ndarray, turn: float, grid: Grid) -> np.ndarray:
    """For a map that runs past 180°, or from 0° to 360°: the shapes where that map has them."""
    x = grid.to_world(grid.lattice(2))[:, 0]
    left, _, right, _ = shapely.bounds(shapes).T
    placed = np.where((left <= x.max()) & (right >= x.min()), shapes, np.array(None))
    for shift in (-turn, turn):
        for index in np.flatnonzero((left + shift < x.max()) & (right + shift > x.min())):
            copy = shapely.transform(
                shapes[index], lambda points, by=shift: points + np.array([by, 0])
            )
            both = shapely.make_valid([placed[index], copy])
            placed[index] = copy if placed[index] is None else shapely.union_all(both)
    return np.where(shapely.is_geometry(placed), placed, shapes)


def _without_lost(shapes: np.ndarray) -> np.ndarray:
    is_lost = np.abs(shapely.bounds(shapes)).max(axis=1, initial=0) >= FAR / 2
    return np.where(is_lost | shapely.is_empty(shapes), np.array(None), shapes)


def burn(shapes: Iterable[tuple[bytes, int]], window: Window, canvas: np.ndarray) -> None:
    """Paint (WKB, value) pairs in order onto `canvas`, which covers `window`."""
    vectors = ogr.GetDriverByName("MEM" if gdal.VersionInfo() >= "311" else "Memory")
    store = vectors.CreateDataSource("")
    layer = store.CreateLayer("shapes")
    layer.CreateField(ogr.FieldDefn("value", ogr.OFTInteger))
    definition = layer.GetLayerDefn()
    for wkb, value in shapes:
        feature = ogr.Feature(definition)
        feature.SetGeometryDirectly(ogr.CreateGeometryFromWkb(wkb))
        feature.SetField(0, value)
        layer.CreateFeature(feature)
    if layer.GetFeatureCount():
        raster = gdal.GetDriverByName("MEM").Create("", *canvas.shape[::-1], 1, gdal.GDT_UInt16)
        raster.SetGeoTransform((window.left, 1, 0, window.top, 0, 1))
        raster.WriteArray(canvas.astype(np.uint16))
        with gdal.quiet_errors():  # neither side has a CRS, which it would warn about
            gdal.RasterizeLayer(raster, [1], layer, options=["ATTRIBUTE=value"])
        canvas[:] = raster.ReadAsArray()


class Region:
    """A set of polygons on a grid, which may overlap."""

    def __init__(self, shapes: np.ndarray) -> None:
        self.shapes = shapely.get_parts(shapes)
        self._tree = shapely.STRtree(self.shapes)

    @property
    def window(self) -> Window:
        if not len(self.shapes):
            return Window(0, 0, 0, 0)
        # Rounding first keeps an edge that lies on a pixel border from gaining a pixel.
        bounds = shapely.total_bounds(self.shapes).round(3).clip(-(2**40), 2**40)
        return Window.between(*map(int, np.floor(bounds[:2])), *map(int, np.ceil(bounds[2:])))

    def overlaps(self, window: Window) -> bool:
        """Whether the region reaches into the window, rather than only to its edge."""
        inner = shapely.box(*np.add(window.bounds, (0.25, 0.25, -0.25, -0.25)))
        return bool(len(self._tree.query(inner, "intersects")))

    def mask(self, window: Window) -> np.ndarray:
        """The pixels whose centres lie in the region."""
        mask = np.zeros((window.height, window.width), bool)
        near = self.shapes[self._tree.query(shapely.box(*window.bounds))]
        burn(((wkb, 1) for wkb in shapely.to_wkb(near)), window, mask)
        return mask
