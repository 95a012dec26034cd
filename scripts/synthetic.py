"""A synthetic town: an image of it, its true classes, and a few of its shapes as labels."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import shapely
from osgeo import gdal, gdal_array, ogr, osr
from scipy import ndimage
from shapely import affinity

from dcam.engine.contract.window import Window
from dcam.engine.geo.shapes import burn

NAMES = ("other", "vegetation", "building", "water", "road")
CRS = "EPSG:32633"
TRANSFORM = (500_000.0, 0.5, 0.0, 5_000_000.0, 0.0, -0.5)
_COLOURS = np.array([(176, 160, 126), (62, 108, 56), (178, 92, 72), (44, 84, 118), (104, 104, 110)])
_GRAIN = np.array([9, 17, 5, 2, 4])


@dataclass(frozen=True)
class Town:
    image: np.ndarray
    truth: np.ndarray
    shapes: list[tuple[shapely.Geometry, str]]  # on the ground, each with its class


def make_town(side: int, seed: int = 0) -> Town:
    random = np.random.default_rng(seed)
    frame, scale = shapely.box(0, 0, side, side), max(side / 256, 1)
    along = np.linspace(-20, side + 20, 60)

    def winding(position: float, sway: float) -> np.ndarray:
        return np.column_stack([along, position + sway * np.sin(along / 90 + random.uniform(0, 6))])

    streets = [winding(y, 6) for y in np.arange(50, side, 170)]
    streets += [winding(x, 6)[:, ::-1] for x in np.arange(70, side, 210)]
    roads = shapely.union_all([shapely.LineString(line).buffer(5) for line in streets])
    water = shapely.LineString(winding(side * 0.62, 22)).buffer(10 + 3 * scale) - roads
    taken, houses = shapely.union(roads, water).buffer(3), []
    for x, y in np.mgrid[20 : side - 20 : 38, 20 : side - 20 : 38].reshape(2, -1).T:
        width, height = random.uniform(7, 13, 2)
        house = affinity.rotate(
            shapely.box(x - width, y - height, x + width, y + height), random.normal(0, 12)
        )
        if random.random() < 0.55 and not house.intersects(taken):
            houses.append(house)
    buildings = shapely.union_all(houses)
    clumps = shapely.points(random.uniform(0, side, (int(14 * scale**2), 2)))
    trees = shapely.union_all(shapely.buffer(clumps, random.uniform(8, 26, len(clumps))))
    cover = [trees - taken - buildings.buffer(2), buildings, water, roads]
    cover = [frame - shapely.union_all(cover), *(shape & frame for shape in cover)]
    truth = np.zeros((side, side), np.uint8)
    burn([(shape.wkb, index) for index, shape in enumerate(cover)], Window(0, 0, side, side), truth)
    grain = ndimage.gaussian_filter(random.normal(0, 3, truth.shape), 1) * _GRAIN[truth]
    light = ndimage.gaussian_filter(random.normal(0, 500, truth.shape), 20)
    image = (
        _COLOURS[truth].transpose(2, 0, 1) + grain + light + random.normal(0, 3, (3, side, side))
    )
    image = ndimage.gaussian_filter(image, (0, 0.6, 0.6)).clip(1, 254).astype(np.uint8)
    return Town(
        image, truth, [(on_ground(shape), name) for shape, name in zip(cover, NAMES, strict=True)]
    )


def on_ground(shape: shapely.Geometry) -> shapely.Geometry:
    return shapely.transform(shape, lambda xy: xy * (TRANSFORM[1], TRANSFORM[5]) + TRANSFORM[::3])


def some_labels(town: Town, count: int) -> list[tuple[shapely.Geometry, str]]:
    """What lies in a few random squares, as an analyst might draw it."""
    corners = np.random.default_rng(1).uniform(0, len(town.truth) - 64, (count, 2))
    drawn = on_ground(shapely.union_all(shapely.box(*corners.T, *(corners + 64).T)))
    parts = [
        (part, name) for shape, name in town.shapes for part in shapely.get_parts(shape & drawn)
    ]
    return [(part, name) for part, name in parts if part.area > 1]


def write_raster(
    path, pixels, transform=TRANSFORM, crs=CRS, nodata=None, options=(), driver="GTiff"
) -> str:
    dataset = gdal.GetDriverByName("MEM").CreateCopy(
        "", gdal_array.OpenArray(np.ascontiguousarray(pixels))
    )
    if transform:
        dataset.SetGeoTransform(transform)
    if transform and crs:
        dataset.SetSpatialRef(_reference(crs))
    for number in range(dataset.RasterCount if nodata is not None else 0):
        dataset.GetRasterBand(number + 1).SetNoDataValue(nodata)
    gdal.GetDriverByName(driver).CreateCopy(str(path), dataset, options=list(options)).Close()
    return str(path)


def write_labels(path: Path, labels, crs=CRS, fields=("class",)) -> str:
    """Each label is a geometry, its WKT or None, followed by a value for each text field."""
    with gdal.GetDriverByName("GPKG").Create(str(path), 0, 0, 0, 0) as dataset:
        layer = dataset.CreateLayer("labels", _reference(crs) if crs else None)
        for field in fields:
            layer.CreateField(ogr.FieldDefn(field, ogr.OFTString))
        layer.StartTransaction()
        for shape, *values in labels:
            feature = ogr.Feature(layer.GetLayerDefn())
            if shape is not None:
                feature.SetGeometry(ogr.CreateGeometryFromWkt(getattr(shape, "wkt", shape)))
            for field, value in zip(fields, values, strict=True):
                feature.SetField(field, value)
            layer.CreateFeature(feature)
        layer.CommitTransaction()
    return str(path)


def _reference(crs: str) -> osr.SpatialReference:
    reference = osr.SpatialReference()
    reference.SetFromUserInput(crs)
    reference.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    return reference
