"""Shapely geometries in pixel coordinates: bringing them onto a grid, and burning them."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np
import shapely

from .gdal_setup import gdal, ogr
from .grid import Grid
from .window import Window


def onto_grid(shapes: np.ndarray, crs: str, grid: Grid) -> np.ndarray:
    """Shapes that cannot be projected become None."""
    moved = shapely.transform(shapes, lambda points: _finite(grid.to_pixels(points, crs)))
    moved[np.abs(shapely.bounds(moved)).max(axis=1, initial=0) >= 1e30] = None
    return moved


def onto_ground(shapes: np.ndarray, grid: Grid, crs: str = "") -> np.ndarray:
    return shapely.transform(shapes, lambda points: _finite(grid.to_world(points, crs)))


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


def _finite(points: np.ndarray) -> np.ndarray:
    return np.nan_to_num(points, nan=1e30, posinf=1e30, neginf=1e30)
