"""The toolbar button and the menu entry, which open the dock."""

from __future__ import annotations

from qgis.gui import QgisInterface
from qgis.PyQt import sip
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtWidgets import QAction

from ..assets import icon, tr
from .dock import Dock

_WIDTH = 40  # letters; some themes would squeeze the buttons


class Entry:
    def __init__(self, iface: QgisInterface) -> None:
        self._iface = iface
        self.dock: Dock | None = None
        self.action = QAction(icon("dcam"), tr("Map land cover (DCAM)"), iface.mainWindow())
        self.action.setCheckable(True)
        self.action.triggered.connect(self._show)
        iface.addToolBarIcon(self.action)
        iface.rasterMenu().addAction(self.action)

    def remove(self) -> None:
        if self.dock is not None:
            self.dock.shut_down()
            self._iface.removeDockWidget(self.dock)
            sip.delete(self.dock)
        self._iface.removeToolBarIcon(self.action)
        sip.delete(self.action)

    def _show(self, is_wanted: bool) -> None:
        if self.dock is None:
            self.dock = Dock(self._iface)
            self.dock.openedStateChanged.connect(self.action.setChecked)
            self._iface.addTabifiedDockWidget(
                Qt.DockWidgetArea.RightDockWidgetArea, self.dock, [], True
            )
            width = self.dock.fontMetrics().horizontalAdvance("n" * _WIDTH)
            self._iface.mainWindow().resizeDocks([self.dock], [width], Qt.Orientation.Horizontal)
        self.dock.setUserVisible(is_wanted)
