"""Working the panel with mouse and key events, as a user does."""

import time

from qgis.core import QgsLayerTreeModel, QgsPointXY, QgsProject
from qgis.gui import QgsLayerTreeMapCanvasBridge, QgsLayerTreeView, QgsMapCanvas
from qgis.PyQt.QtCore import QEvent, QEventLoop, Qt, QTimer
from qgis.PyQt.QtGui import QMouseEvent
from qgis.PyQt.QtTest import QTest
from qgis.PyQt.QtWidgets import QApplication, QMainWindow

from dcam.engine.contract.requests import REQUESTS

LEFT, RIGHT, NONE = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.MouseButton.NoButton
PLAIN = Qt.KeyboardModifier.NoModifier


class Window(QMainWindow):
    """A real canvas and layer tree, behind the few methods of QGIS's interface that the panel calls."""

    def __init__(self, width: int, height: int) -> None:
        super().__init__()
        root = QgsProject.instance().layerTreeRoot()
        self._canvas, self._tree = QgsMapCanvas(), QgsLayerTreeView()
        self._canvas.setFixedSize(width, height)
        self._tree.setModel(QgsLayerTreeModel(root, self._tree))
        self._bridge = QgsLayerTreeMapCanvasBridge(root, self._canvas, self)
        self.menu, self.toolbar = self.menuBar().addMenu("Raster"), self.addToolBar("Plugins")
        self.addToolBarIcon, self.removeToolBarIcon = (
            self.toolbar.addAction,
            self.toolbar.removeAction,
        )
        self.activeLayer, self.setActiveLayer = self._tree.currentLayer, self._tree.setCurrentLayer
        self.setCentralWidget(self._canvas)
        self.show()

    def mainWindow(self):
        return self

    def mapCanvas(self):
        return self._canvas

    def rasterMenu(self):
        return self.menu

    def addTabifiedDockWidget(self, area, dock, *_):
        self.addDockWidget(area, dock)


def pause(seconds: float) -> None:
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


def wait_for(condition, seconds: float = 120) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(condition)
        pause(0.01)


class Hands:
    """Places are x and y in the canvas's CRS."""

    def __init__(self, canvas: QgsMapCanvas, entry) -> None:
        self.canvas, self.entry = canvas, entry

    @property
    def dock(self):
        return self.entry.dock

    @property
    def page(self):
        return self.dock.paint

    def push(self, widget) -> None:
        QTest.mouseClick(widget, LEFT)

    def type(self, widget, text: str) -> None:
        widget.insert(text)
        QTest.keyClick(widget, Qt.Key.Key_Return)

    def key(self, key) -> None:
        QTest.keyClick(self.canvas, key)

    def click(self, place, button=LEFT, modifier=PLAIN) -> None:
        self._send(QEvent.Type.MouseButtonPress, place, button, button, modifier)
        self._send(QEvent.Type.MouseButtonRelease, place, button, NONE, modifier)

    def drag(self, *places, after_each=lambda: None) -> None:
        self._send(QEvent.Type.MouseButtonPress, places[0], LEFT, LEFT)
        for place in places[1:]:
            self._send(QEvent.Type.MouseMove, place, NONE, LEFT)
            after_each()
        self._send(QEvent.Type.MouseButtonRelease, places[-1], LEFT, NONE)

    def look_at(self, place, units_a_pixel: float) -> None:
        self.canvas.zoomByFactor(units_a_pixel / self.canvas.mapUnitsPerPixel(), QgsPointXY(*place))

    def settle(self, but=()) -> None:
        """Until any run has ended, and the worker has no requests left but of these kinds."""

        def is_idle() -> bool:
            owners = (self.page, self.page.preview) if self.page else ()
            is_waiting = any(
                isinstance(c, QTimer) and c.isActive() for o in owners for c in o.children()
            )
            is_asked = any(map(self.dock.worker.is_pending, set(REQUESTS.values()) - set(but)))
            return not (is_waiting or is_asked or self.dock.status.run)

        wait_for(is_idle)

    def _send(self, kind, place, button, buttons, modifier=PLAIN) -> None:
        point = self.canvas.getCoordinateTransform().transform(QgsPointXY(*place))
        event = QMouseEvent(kind, point.toQPointF(), button, buttons, modifier)
        QApplication.sendEvent(self.canvas.viewport(), event)
