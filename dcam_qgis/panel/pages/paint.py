"""The main page: classes, tools, the preview, and the way on to a map."""

from __future__ import annotations

from typing import Any

from qgis.core import QgsPointXY, QgsReferencedPointXY
from qgis.gui import QgisInterface
from qgis.PyQt.QtCore import Qt, QTimer, pyqtSignal
from qgis.PyQt.QtWidgets import QCheckBox, QSlider, QWidget

from ....engine.contract.classes import is_a_feature, key_of
from ....engine.contract.requests import NextPlace
from ...assets import tr
from ...process.live import LiveWorker
from ..canvas.keys import Keys, digits
from ..canvas.preview import OPACITY, Preview
from ..canvas.view import Pointer, magnification
from ..work.workspace import Workspace
from .classes import ClassEditor
from .making import Making
from .status import Status
from .toolbox import Toolbox
from .widgets import button, column, row, rule, text, tip

_RING = 70  # pixels


class PaintPage(QWidget):
    left = pyqtSignal()

    def __init__(
        self, iface: QgisInterface, workspace: Workspace, worker: LiveWorker, status: Status
    ) -> None:
        super().__init__()
        self._canvas, self._workspace, self._worker = iface.mapCanvas(), workspace, worker
        self._visited: list[tuple[float, float]] = []
        self._pointer, self._soon = Pointer(self._canvas), QTimer(self)
        self.classes = ClassEditor(workspace.labels, status)
        self.tools = Toolbox(iface, workspace, worker, status)
        self.preview = Preview(self._canvas, workspace, worker, self)
        self.making = Making(workspace, status)
        self.is_previewed, self.shows_doubt = (
            QCheckBox(tr("Preview")),
            QCheckBox(tr("Where it is unsure")),
        )
        self.is_previewed.setChecked(True)
        self.is_previewed.setToolTip(tip(tr("Hold H to see the image under it.")))
        self.shows_doubt.setToolTip(
            tip(tr("The pinker the ground, the greater the doubt.") + " (U)")
        )
        self.advice, self._opacity = text(), QSlider(Qt.Orientation.Horizontal)
        self.advice.setMinimumHeight(2 * self.advice.fontMetrics().lineSpacing())
        self.advice.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._opacity.setRange(10, 100)
        self._opacity.setValue(OPACITY)
        hint = tr("Goes to ground about which the preview is unsure.") + " (N)"
        self.next_place = button(tr("Next place"), self._ask_for_place, hint)
        self.change = button(tr("Change…"), self.left.emit, tr("Another image, or other labels."))
        self._lay_out()
        self._connect()
        pressed = {ord(key): each.click for key, each in self.tools.buttons.items()} | digits(
            self._choose
        )
        pressed |= {ord("N"): self.next_place.click, ord("U"): self.shows_doubt.click}
        held = {ord("H"): lambda is_down: self.preview.overlay.setVisible(not is_down)}
        self._keys = Keys(self, self._canvas, [self.classes.list], pressed, held)

        labels = workspace.labels
        self._signals = (
            labels.history.changed,
            labels.layer.afterCommitChanges,
            labels.layer.rendererChanged,
        )
        for signal in self._signals:
            signal.connect(self._note_change)
        labels.history.failed.connect(status.fail)
        self.tools.set_class(self.classes.list.current)
        self._advise()
        if self.making.maps.shown():
            self._show_map()

    def pause(self) -> None:
        self.is_previewed.setChecked(False)
        self.tools.put_down()
        self._pointer.clear()
        self._worker.cancel(NextPlace)

    def release(self) -> None:
        """Takes everything off the canvas, while the layers still exist."""
        self.pause()
        for signal in self._signals:
            signal.disconnect(self._note_change)
        self._soon.stop()
        self._keys.close()
        self.preview.close()
        self.tools.release()
        self.making.release()
        self._workspace.labels.release()

    def _lay_out(self) -> None:
        column(
            self,
            row(text(self._workspace.image.name(), is_bold=True), self.change),
            self.classes,
            rule(),
            self.tools,
            rule(),
            row(self.is_previewed, self._opacity, grows=1),
            row(self.shows_doubt, self.next_place),
            self.advice,
            rule(),
            self.making,
        )

    def _connect(self) -> None:
        self.classes.chosen.connect(lambda: self.tools.set_class(self.classes.list.current))
        self.classes.list.itemClicked.connect(lambda: self.tools.take_up())
        self.classes.new.returnPressed.connect(
            lambda: self._choose(self.classes.list.currentIndex().row())
        )
        self.is_previewed.toggled.connect(self.preview.switch)
        self.shows_doubt.toggled.connect(self.preview.show_doubt)
        self._opacity.valueChanged.connect(self.preview.set_opacity)
        self.preview.view_settled.connect(self.tools.objects.prepare)
        self.preview.shown.connect(self._advise)
        self.making.made.connect(self._show_map)
        self._soon.setSingleShot(True)
        self._soon.timeout.connect(self._follow_labels)

    def _choose(self, number: int) -> None:
        self.classes.list.choose(number)
        self.tools.take_up()
        self._canvas.setFocus()

    def _show_map(self) -> None:
        self.is_previewed.setChecked(False)
        self._pointer.clear()
        self.advice.setText(tr("Where the map is wrong, paint and make it again."))

    def _note_change(self) -> None:
        self._soon.start(0)

    def _follow_labels(self) -> None:
        self.classes.refresh()
        self._pointer.clear()
        self.is_previewed.setChecked(True)
        self.preview.refresh()
        self._advise()

    def _advise(self, is_partial: bool = False) -> None:
        counts = self._workspace.labels.counts()
        is_whole = not all(is_a_feature(key_of(name)) for name in counts)
        self.next_place.setEnabled(len(counts) > 1)
        self.making.allow(len(counts) > 1)
        if len(counts) < 2:
            advice = tr(
                "Paint two classes to see the first preview. The keys 1 to 9 choose a class."
            )
        elif not is_whole:
            advice = tr("Every pixel gets one of your classes, so paint some “other” ground too.")
        elif is_partial:
            advice = tr("The view is so wide that only its middle is mapped. Zoom in.")
        else:
            advice = tr("Paint where the preview is wrong. Hold H to hide it.")
        self.advice.setText(advice)

    def _ask_for_place(self) -> None:
        workspace, names = self._workspace, tuple(each.name for each in self.classes.list.classes)
        request = NextPlace(
            workspace.raster(), workspace.labels.vector, names, tuple(self._visited)
        )
        self._worker.ask(request, self._go_to_place)

    def _go_to_place(self, result: dict[str, Any]) -> None:
        if place := tuple(result["place"]):
            image = self._workspace.image
            self._visited.append(place)
            zoom = max(1 / magnification(self._canvas, image), 1)
            self._pointer.go_to(QgsReferencedPointXY(QgsPointXY(*place), image.crs()), _RING, zoom)
