"""Painting the synthetic town, and reading what the panel has made of it."""

import numpy as np
import shapely
from qgis.core import QgsCoordinateTransform, QgsPointXY, QgsProject
from scipy import ndimage

from dcam.engine.contract.classes import STANDARD
from scripts.hands import pause
from scripts.synthetic import TRANSFORM
from tests.helpers import features


def show(hands, layer, crs=None):
    pause(0.01)  # the first layer sets the canvas's CRS and extent
    hands.canvas.setRotation(0)
    hands.canvas.setDestinationCrs(crs or layer.crs())
    hands.canvas.setExtent(
        hands.canvas.mapSettings().layerExtentToOutputExtent(layer, layer.extent())
    )


def place(hands, column, row):
    """A pixel of the town, on the canvas."""
    point = QgsPointXY(*(np.add((column, row), 0.5) * TRANSFORM[1::4] + TRANSFORM[::3]))
    [town] = QgsProject.instance().mapLayersByName("town")
    crs = hands.canvas.mapSettings().destinationCrs()
    return tuple(QgsCoordinateTransform(town.crs(), crs, QgsProject.instance()).transform(point))


def deep_in(town, index, count=1):
    """Pixels well inside a class."""
    inside = np.argwhere(
        ndimage.distance_transform_edt(np.pad(town.truth == index, 1))[1:-1, 1:-1] > 4.5
    )
    return np.random.default_rng(index).permutation(inside)[:count, ::-1].tolist()


def paint_town(hands, town, count=4):
    hands.page.tools.size.setValue(6)
    for index in range(5):
        hands.key(str(index + 1))
        for column, row in deep_in(town, index, count):
            hands.drag(place(hands, column, row), place(hands, column + 1, row))
    hands.settle()


def previewed(hands, column, row):
    overlay = hands.page.preview.overlay
    point = hands.canvas.getCoordinateTransform().transform(QgsPointXY(*place(hands, column, row)))
    return overlay.picture.pixelColor(point.toQPointF().toPoint())


def share_right(hands, town):
    pixels = np.random.default_rng(0).integers(110, 400, (300, 2)).tolist()
    return np.mean(
        [
            previewed(hands, x, y).name().upper() == STANDARD[town.truth[y, x]].color
            for x, y in pixels
        ]
    )


def on_disk(hands):
    """The area of each class in the GeoPackage, in pixels of the town."""
    shapes, columns = features(hands.dock.workspace.labels.vector.path)
    names = np.array(columns["class"])
    return {name: round(4 * shapely.area(shapes[names == name]).sum()) for name in columns["class"]}


def class_names(hands):
    pause(0.01)
    return [each.name for each in hands.page.classes.list.classes]
