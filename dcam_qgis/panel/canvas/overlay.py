"""A see-through picture over the canvas, which stays on its ground as the view moves."""

from __future__ import annotations

from qgis.core import QgsPointXY
from qgis.gui import QgsMapCanvas, QgsMapCanvasItem
from qgis.PyQt.QtCore import QRectF
from qgis.PyQt.QtGui import QImage, QPainter, QTransform

from ....engine.contract.requests import Screen


class Overlay(QgsMapCanvasItem):
    def __init__(self, canvas: QgsMapCanvas) -> None:
        super().__init__(canvas)
        self.picture = QImage()
        self._screen: Screen | None = None
        self._placing = QTransform()
        self.setZValue(-1)  # over the map, and under what the tools draw

    def show_picture(self, picture: QImage, screen: Screen | None) -> None:
        self.prepareGeometryChange()
        self.picture, self._screen = picture, screen
        self.updatePosition()

    def updatePosition(self) -> None:
        self.prepareGeometryChange()
        if screen := self._screen:
            origin, right, below = (
                self.toCanvasCoordinates(QgsPointXY(*c)) for c in screen.corners
            )
            across, down = (right - origin) / screen.width, (below - origin) / screen.height
            self._placing = QTransform(
                across.x(), across.y(), down.x(), down.y(), origin.x(), origin.y()
            )
        self.update()

    def boundingRect(self) -> QRectF:
        return self._placing.mapRect(QRectF(self.picture.rect()))

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setTransform(self._placing, True)
        painter.drawImage(0, 0, self.picture)
