"""The page that steps through random points, and ends in the accuracy statement."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from qgis.core import QgsProject, QgsRasterLayer
from qgis.gui import QgsMapCanvas
from qgis.PyQt.QtCore import Qt, pyqtSignal
from qgis.PyQt.QtWidgets import QAbstractItemView, QProgressBar, QWidget

from ...assets import tr
from ..canvas.keys import Keys, digits
from ..canvas.view import Pointer, magnification
from ..work.maps import Maps
from ..work.runs import AlgorithmRun
from ..work.sample import Sample
from .classes import ClassList
from .status import Status
from .widgets import button, column, open_file, row, text

_RING, _MAGNIFICATION = 20, 4


class CheckPage(QWidget):
    """The map is hidden meanwhile, since it would suggest the answers."""

    left = pyqtSignal()

    def __init__(
        self, canvas: QgsMapCanvas, image: QgsRasterLayer, maps: Maps, folder: Path, status: Status
    ) -> None:
        super().__init__()
        self._canvas, self._image, self._maps, self._status = canvas, image, maps, status
        self.sample, self._pointer, self.number = Sample(folder), Pointer(canvas), 0
        self._hidden: list[str] = []
        self._extent = canvas.extent()
        self._run: AlgorithmRun | None = None
        self.question, self.statement = text(), text(is_bold=True)
        self._bar, self.list = QProgressBar(), ClassList()
        self._bar.setFormat("%v / %m")
        self.list.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.list.clicked.connect(lambda index: self._answer(index.row()))
        self.back = button(
            tr("Previous point"), lambda: self._go_to(self.number - 1), tr("Backspace")
        )
        self.leave = button(tr("Back to painting"), self.left.emit, tr("Your answers are kept."))
        self.report = button(tr("Open the accuracy report"), lambda: open_file(self.sample.report))
        title = text(tr("Check the map"), is_bold=True)
        parts = title, self._bar, self.question, self.list, self.statement, self.report
        column(self, *parts, row(self.back, self.leave))
        pressed = digits(self._answer) | {int(Qt.Key.Key_Backspace): self.back.click}
        self._keys = Keys(self, canvas, [self.list], pressed, {})
        self._show_state()
        if self.sample.path.exists():
            self._begin()
        else:
            self._start(
                "dcam:samplepoints", self.sample.drawing(), tr("Drawing random points"), self._begin
            )

    def release(self) -> None:
        if self._run is not None:
            self._run.succeeded.disconnect()
            self._run.cancel()
        self._keys.close()
        self._pointer.clear()
        self._show_map()

    def _start(self, algorithm: str, parameters: dict[str, Any], doing: str, then: Any) -> None:
        self._run = AlgorithmRun(algorithm, parameters)
        self._run.succeeded.connect(then)
        self._status.start(self._run, doing)

    def _begin(self) -> None:
        with self._status.guard():
            self.sample.read()
            self.list.fill(self.sample.classes(), {})
            self._go_to(self.sample.first_open())

    def _answer(self, choice: int) -> None:
        with self._status.guard():
            if choice < len(self.list.classes) and self.number < len(self.sample.places):
                self.sample.answer(self.number, self.list.classes[choice].name)
                self._go_to(self.number + 1)

    def _go_to(self, number: int) -> None:
        if self._status.run is not None:
            return
        is_first, self.number = self.list.isHidden(), number
        self._show_state()
        if number < len(self.sample.places):
            for node in self._maps.shown():
                self._hidden.append(node.layerId())
                node.setItemVisibilityChecked(False)
            zoom = _MAGNIFICATION / magnification(self._canvas, self._image) if is_first else 1
            self._pointer.go_to(self.sample.places[number], _RING, zoom)
            self._canvas.setFocus()
        else:
            self._pointer.clear()
            self._show_map()
            self._start("dcam:assess", self.sample.assessing(), tr("Scoring the map"), self._state)

    def _show_state(self) -> None:
        count = len(self.sample.places)
        self._bar.setRange(0, max(count, 1))
        self._bar.setValue(self.number)
        self._bar.setVisible(count > 0)
        self.back.setEnabled(self.number > 0)
        self.question.setText(
            tr("What lies at the middle of the ring? Press its key, or click its class.")
        )
        for each in (self.question, self.list):
            each.setVisible(self.number < count)
        self.statement.hide()
        self.report.hide()

    def _state(self, results: dict[str, Any]) -> None:
        share, margin = results["PA"], results["PA_MARGIN"]
        sentence = tr(
            "{share} of the map is right, by {count} random points.",
            share=f"{share:.0%}",
            count=len(self.sample.places),
        )
        if margin is not None:
            low, high = (f"{each:.0%}" for each in (max(share - margin, 0), min(share + margin, 1)))
            sentence += " " + tr("The 95% interval is {low} to {high}.", low=low, high=high)
        self.statement.setText(sentence)
        self.statement.show()
        self.report.show()
        self._status.alert("\n".join(self._run.feedback.warnings if self._run else ()))

    def _show_map(self) -> None:
        root = QgsProject.instance().layerTreeRoot()
        self._canvas.setExtent(self._extent)
        self._canvas.refresh()
        while self._hidden:
            if node := root.findLayer(self._hidden.pop()):
                node.setItemVisibilityChecked(True)
