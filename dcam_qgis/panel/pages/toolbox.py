"""The row of drawing tools, which paints what they draw."""

from __future__ import annotations

from functools import partial

from qgis.core import QgsReferencedGeometry
from qgis.gui import QgisInterface
from qgis.PyQt.QtCore import QSize, Qt
from qgis.PyQt.QtWidgets import QHBoxLayout, QLabel, QSizePolicy, QSlider, QToolButton, QWidget

from ....engine.contract.classes import LandClass
from ...assets import icon, tr
from ...process.live import LiveWorker
from ..canvas.object_tool import ObjectTool
from ..canvas.tools import Brush, Dot, Polygon, Tool
from ..work.workspace import Workspace
from .status import Status
from .widgets import column, row, text, tip


class Toolbox(QWidget):
    def __init__(
        self, iface: QgisInterface, workspace: Workspace, worker: LiveWorker, status: Status
    ) -> None:
        super().__init__()
        self._iface, self._labels, self._status = iface, workspace.labels, status
        self._canvas = canvas = iface.mapCanvas()
        self._brush, self._eraser, self._name = Brush(canvas), Brush(canvas), ""
        self.objects = ObjectTool(canvas, workspace, worker, self._paint)
        self.buttons: dict[str, QToolButton] = {}  # by key
        self._tools: list[Tool] = []
        self._hint, self.size, self._row = text(), QSlider(Qt.Orientation.Horizontal), QHBoxLayout()
        self._row.setSpacing(2)
        self._add(
            "B", "brush", tr("Brush"), self._brush, tr("Drag over ground of the chosen class.")
        )
        self._add("E", "eraser", tr("Eraser"), self._eraser, tr("Drag over labels to remove them."))
        self._add(
            "P",
            "polygon",
            tr("Polygon"),
            Polygon(canvas),
            tr("Click the corners, and end with the right button."),
        )
        self._add(
            "C",
            "click",
            tr("Click"),
            Dot(canvas, workspace.image),
            tr("Each click labels a few pixels."),
        )
        self._add(
            "O",
            "object",
            tr("Object"),
            self.objects,
            tr("Click an object to select it. Shift-click adds, and right-click takes away."),
        )
        self.size.setRange(3, 100)
        self.size.valueChanged.connect(self._resize)
        self.size.setValue(Brush.size)
        self._hint.setMinimumHeight(2 * self._hint.fontMetrics().lineSpacing())
        self._hint.setAlignment(Qt.AlignmentFlag.AlignTop)
        column(self, self._row, self._hint, row(QLabel(tr("Brush size")), self.size, grows=1))
        self._use(self._brush)

    def set_class(self, chosen: LandClass | None) -> None:
        for tool in set(self._tools) - {self._eraser}:
            tool.set_colour(chosen.color if chosen else "white")
        self._name = self.objects.class_name = chosen.name if chosen else ""

    def take_up(self) -> None:
        """The brush, unless another tool that paints is in hand."""
        if self._canvas.mapTool() not in set(self._tools) - {self._eraser}:
            self._use(self._brush)

    def put_down(self) -> None:
        for tool in self._tools:
            self._canvas.unsetMapTool(tool)

    def release(self) -> None:
        for tool in self._tools:
            tool.close()

    def _add(self, key: str, picture: str, title: str, tool: Tool, hint: str) -> None:
        self.buttons[key] = made = QToolButton()
        made.setIcon(icon(picture))
        made.setIconSize(QSize(24, 24))
        made.setText(title)
        made.setToolTip(tip(f"{hint} ({key})"))
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        made.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        made.setCheckable(True)
        made.clicked.connect(lambda: self._use(tool))
        tool.setButton(made)
        tool.activated.connect(partial(self._hint.setText, hint))
        tool.deactivated.connect(self._hint.clear)
        tool.drawn.connect(
            lambda shape: self._paint(shape, None if tool is self._eraser else self._name)
        )
        self._row.addWidget(made)
        self._tools.append(tool)

    def _use(self, tool: Tool) -> None:
        self._canvas.setMapTool(tool)
        tool.button().setChecked(True)
        self._canvas.setFocus()

    def _resize(self, size: int) -> None:
        self._brush.size = self._eraser.size = size

    def _paint(
        self, shape: QgsReferencedGeometry, name: str | None, replaced: object = None
    ) -> object:
        if name == "":
            self._status.alert(tr("Add a class first."))
            return None
        with self._status.guard():
            self._iface.setActiveLayer(self._labels.layer)  # which QGIS's Undo works on
            self._labels.history.take_back(replaced)
            return self._labels.paint(shape, name)
        return None
