"""The map tools that draw a shape. What becomes of it is not their concern."""

from __future__ import annotations

from qgis.core import (
    Qgis,
    QgsGeometry,
    QgsPointXY,
    QgsRasterLayer,
    QgsReferencedGeometry,
)
from qgis.gui import QgsMapCanvas, QgsMapMouseEvent, QgsMapTool, QgsRubberBand
from qgis.PyQt.QtCore import Qt, pyqtSignal
from qgis.PyQt.QtGui import QColor, QKeyEvent

from ....engine.contract.classes import POINT_RADIUS

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton


class Tool(QgsMapTool):
    drawn = pyqtSignal(QgsReferencedGeometry)

    def __init__(self, canvas: QgsMapCanvas) -> None:
        super().__init__(canvas)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.points: list[QgsPointXY] = []
        self._band = QgsRubberBand(canvas, Qgis.GeometryType.Polygon)
        self._band.setStrokeColor(QColor("white"))
        self._band.setSecondaryStrokeColor(QColor(0, 0, 0, 130))
        self.set_colour("#FFFFFF")

    def set_colour(self, colour: str) -> None:
        fill = QColor(colour)
        fill.setAlpha(150)
        self._band.setFillColor(fill)

    def deactivate(self) -> None:
        self.forget()
        super().deactivate()

    def forget(self) -> None:
        self.points = []
        self._band.reset(Qgis.GeometryType.Polygon)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.forget()

    def close(self) -> None:
        self.canvas().unsetMapTool(self)
        self.canvas().scene().removeItem(self._band)
        self.deleteLater()

    def sketch(self, shape: QgsGeometry) -> None:
        self._band.setToGeometry(shape, None)

    def finish(self, shape: QgsGeometry) -> None:
        self.forget()
        self.drawn.emit(QgsReferencedGeometry(shape, self.canvas().mapSettings().destinationCrs()))


class Brush(Tool):
    size = 16  # pixels of the screen

    def canvasPressEvent(self, event: QgsMapMouseEvent) -> None:
        if event.button() == LEFT:
            self.points = [event.mapPoint()]

    def canvasMoveEvent(self, event: QgsMapMouseEvent) -> None:
        self.points += [event.mapPoint()] if self.points else []
        self.sketch(self._swept(self.points or [event.mapPoint()]))

    def canvasReleaseEvent(self, event: QgsMapMouseEvent) -> None:
        if event.button() == LEFT and self.points:
            self.finish(self._swept([*self.points, event.mapPoint()]))

    def _swept(self, points: list[QgsPointXY]) -> QgsGeometry:
        pixel = self.canvas().mapUnitsPerPixel()
        line = QgsGeometry.fromPolylineXY([points[0], *points]).simplify(pixel / 2)
        return line.buffer(self.size * pixel / 2, 6)


class Polygon(Tool):
    """The right button, a double click or Enter ends it."""

    _was_double = False

    def canvasReleaseEvent(self, event: QgsMapMouseEvent) -> None:
        if event.button() == LEFT and not self._was_double:
            self.points.append(event.mapPoint())
            self.canvasMoveEvent(event)
        else:
            self._close_ring()
        self._was_double = False

    def canvasDoubleClickEvent(self, event: QgsMapMouseEvent) -> None:
        self._was_double = True

    def canvasMoveEvent(self, event: QgsMapMouseEvent) -> None:
        if self.points:
            self.sketch(QgsGeometry.fromPolygonXY([[*self.points, event.mapPoint()]]))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._close_ring()
        elif event.key() == Qt.Key.Key_Backspace and self.points:
            self.points.pop()
            self.sketch(QgsGeometry.fromPolygonXY([self.points]))
            event.ignore()  # or QGIS would delete the selected features
        else:
            super().keyPressEvent(event)

    def _close_ring(self) -> None:
        if len(self.points) > 2:
            self.finish(QgsGeometry.fromPolygonXY([self.points]))
        self.forget()


class Dot(Tool):
    """A few pixels of the image, at any scale."""

    def __init__(self, canvas: QgsMapCanvas, image: QgsRasterLayer) -> None:
        super().__init__(canvas)
        self._image = image

    def canvasReleaseEvent(self, event: QgsMapMouseEvent) -> None:
        if event.button() == LEFT:
            point = QgsGeometry.fromPointXY(self.toLayerCoordinates(self._image, event.mapPoint()))
            disc = point.buffer(POINT_RADIUS * self._image.rasterUnitsPerPixelX(), 3)
            self.drawn.emit(QgsReferencedGeometry(disc, self._image.crs()))
