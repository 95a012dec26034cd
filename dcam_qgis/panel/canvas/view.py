"""What the canvas shows, and moving it."""

from __future__ import annotations

import math

from qgis.core import (
    QgsCoordinateTransform,
    QgsPointXY,
    QgsProject,
    QgsRasterLayer,
    QgsRectangle,
    QgsReferencedPointXY,
)
from qgis.gui import QgsMapCanvas, QgsVertexMarker
from qgis.PyQt.QtGui import QColor

from ....engine.contract.requests import Screen
from ....engine.maps.styles import ALERT
from ...layers.state import wkt

_MOST_PIXELS = 2_100_000  # of a picture; a larger canvas stretches it


def screen_of(canvas: QgsMapCanvas) -> Screen:
    settings = canvas.mapSettings()
    width, height = max(settings.outputSize().width(), 2), max(settings.outputSize().height(), 2)
    places = (
        settings.mapToPixel().toMapCoordinates(x, y) for x, y in ((0, 0), (width, 0), (0, height))
    )
    scale = min(math.sqrt(_MOST_PIXELS / (width * height)), 1)
    corners = tuple((place.x(), place.y()) for place in places)
    return Screen(
        corners, wkt(settings.destinationCrs()), round(width * scale), round(height * scale)
    )


def magnification(canvas: QgsMapCanvas, image: QgsRasterLayer) -> float:
    """Pixels of the screen across a pixel of the image."""
    side = image.rasterUnitsPerPixelX()
    pixel = QgsRectangle.fromCenterAndSize(image.extent().center(), side, side)
    return (
        canvas.mapSettings().layerToMapCoordinates(image, pixel).width() / canvas.mapUnitsPerPixel()
    )


class Pointer:
    """A ring around the place to which the canvas was moved."""

    def __init__(self, canvas: QgsMapCanvas) -> None:
        self._canvas = canvas
        self._rings: list[QgsVertexMarker] = []

    def go_to(self, place: QgsReferencedPointXY, size: int, zoom: float = 1) -> None:
        canvas = self._canvas
        crs = canvas.mapSettings().destinationCrs()
        point = QgsCoordinateTransform(place.crs(), crs, QgsProject.instance()).transform(
            QgsPointXY(place)
        )
        canvas.zoomByFactor(1 / zoom, point)
        self.clear()
        for colour, width in (("white", 5), (ALERT, 2)):
            self._rings.append(ring := QgsVertexMarker(canvas))
            ring.setIconType(QgsVertexMarker.IconType.ICON_CIRCLE)
            ring.setIconSize(size)
            ring.setColor(QColor(colour))
            ring.setPenWidth(width)
            ring.setCenter(point)

    def clear(self) -> None:
        while self._rings:
            self._canvas.scene().removeItem(self._rings.pop())
