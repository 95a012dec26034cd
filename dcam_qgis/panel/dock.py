"""The dock: which page it shows, and how long the worker lives."""

from __future__ import annotations

from collections.abc import Sequence

from qgis.core import QgsProject, QgsRasterLayer, QgsVectorLayer
from qgis.gui import QgisInterface, QgsDockWidget, QgsScrollArea
from qgis.PyQt.QtWidgets import QFrame, QWidget

from ...engine.contract.errors import DcamError, NoEngineError, UnknownFormatError
from ...engine.contract.requests import Greet
from ..assets import icon, tr
from ..layers.raster_export import is_a_file
from ..process.live import LiveWorker
from .pages.check import CheckPage
from .pages.paint import PaintPage
from .pages.start import StartPage
from .pages.status import Status
from .pages.widgets import button, column, text, tip
from .work.copying import Copying
from .work.runs import AlgorithmRun
from .work.workspace import Workspace


class Dock(QgsDockWidget):
    def __init__(self, iface: QgisInterface) -> None:
        super().__init__("DCAM", iface.mainWindow())
        self.setObjectName("DcamPanel")
        self._iface, self._is_open = iface, False
        self.worker, self.status, self.start = LiveWorker(self), Status(), StartPage()
        self.workspace: Workspace | None = None
        self.paint: PaintPage | None = None
        self.check: CheckPage | None = None
        self.offer, self.set_up = QWidget(), button(tr("Set up the engine"), self._set_up)
        self.set_up.setIcon(icon("engine"))
        need = tr(
            "DCAM needs to install its engine: about 3 GB, in a few minutes. You can paint meanwhile."
        )
        column(self.offer, text(need), self.set_up)
        self.offer.hide()
        body, area = QWidget(), QgsScrollArea()
        self._pages = column(body, self.offer, self.start, self.status, None)
        self._pages.setContentsMargins(6, 6, 6, 6)
        area.setWidget(body)
        area.setWidgetResizable(True)
        area.setFrameShape(QFrame.Shape.NoFrame)
        area.setVerticalOnly(True)
        self.setWidget(area)
        self.start.started.connect(self._begin)
        self.status.running.connect(self.set_up.setDisabled)
        self.worker.progressed.connect(self.status.tell)
        self.worker.warned.connect(self.status.alert)
        self.worker.failed.connect(self._note_failure)
        self.opened.connect(self._wake)
        self.closed.connect(self._rest)
        QgsProject.instance().layersWillBeRemoved.connect(self._note_removal)
        QgsProject.instance().readProject.connect(self._reopen)

    def shut_down(self) -> None:
        QgsProject.instance().layersWillBeRemoved.disconnect(self._note_removal)
        QgsProject.instance().readProject.disconnect(self._reopen)
        self.blockSignals(True)
        self._rest()
        if self.status.run is not None:
            self.status.run.cancel(wait=True)

    def _wake(self) -> None:
        if not self._is_open:
            self._is_open = True
            self._greet()
            self._reopen()

    def _rest(self) -> None:
        self._is_open = False
        self._leave()
        self.worker.stop()

    def _greet(self) -> None:
        self.offer.hide()
        self.status.tell(tr("Starting the engine"), 0)
        self.worker.ask(Greet())

    def _reopen(self) -> None:
        if self._is_open:
            self._leave()
            self.start.offer(self._iface.activeLayer())
            if workspace := Workspace.of_project():
                self._enter(workspace)

    def _begin(
        self,
        imagery: Sequence[QgsRasterLayer],
        labels: QgsVectorLayer | None,
        field: str,
        unreadable: str = "",
    ) -> None:
        """Layers that the engine cannot read are first copied, one by one."""
        project = QgsProject.instance()
        layer = next((e for e in imagery if not is_a_file(e) or e.source() == unreadable), None)
        self.status.alert("")
        with self.status.guard():
            if layer is None:
                self._enter(Workspace.start(imagery, labels, field))
            elif self.status.run is None:
                ids = [each is not layer and each.id() for each in imagery]
                labels_id = "" if labels is None else labels.id()

                def go_on(result: dict[str, QgsRasterLayer]) -> None:
                    layers = [project.mapLayer(each) if each else result["layer"] for each in ids]
                    if self._is_open and None not in layers:
                        self._begin(layers, project.mapLayer(labels_id), field)

                run = Copying(layer, self._iface.mapCanvas())
                run.succeeded.connect(go_on)
                self.status.start(run, tr("Copying {layer} for the engine", layer=layer.name()))

    def _enter(self, workspace: Workspace) -> None:
        self._leave()
        self.workspace = workspace
        self.paint = PaintPage(self._iface, workspace, self.worker, self.status)
        self.paint.left.connect(self._change)
        self.paint.making.check.clicked.connect(self._begin_check)
        self._show(self.paint)

    def _change(self) -> None:
        image = self.workspace and self.workspace.image
        self._leave()
        self.start.offer(image)

    def _leave(self) -> None:
        self._end_check()
        if self.paint is not None:
            self.paint.release()
            self.paint.deleteLater()
        self._show(self.start)
        self.paint = self.workspace = None

    def _begin_check(self) -> None:
        if (
            self.paint is not None
            and self.workspace
            and (folder := (maps := self.paint.making.maps).latest())
        ):
            self.paint.pause()
            self.check = CheckPage(
                self._iface.mapCanvas(), self.workspace.image, maps, folder, self.status
            )
            self.check.left.connect(self._end_check)
            self._show(self.check)

    def _end_check(self) -> None:
        if self.check is not None:
            self.check.release()
            self.check.deleteLater()
            self._show(self.paint)
            self.check = None

    def _show(self, page: QWidget) -> None:
        if self._pages.indexOf(page) < 0:
            self._pages.insertWidget(1, page)
        for each in (self.start, self.paint, self.check):
            if each is not None:
                each.setVisible(each is page)

    def _note_removal(self, ids: list[str]) -> None:
        if self.workspace and self.workspace.layer_ids & set(ids):
            self._leave()
            self.start.labels.setLayer(None)

    def _note_failure(self, error: DcamError) -> None:
        workspace, path = self.workspace, error.values.get("path")
        sources = [each.source() for each in workspace.imagery] if workspace else []
        if workspace and isinstance(error, UnknownFormatError) and path in sources:
            self._leave()
            self._begin(workspace.imagery, workspace.labels.layer, "", path or "")
        elif isinstance(error, NoEngineError):
            self.offer.setToolTip(tip(tr(error.template, **error.values)))
            self.offer.show()
        else:
            self.status.fail(error)

    def _set_up(self) -> None:
        self.worker.stop()  # its files are about to be replaced
        run = AlgorithmRun("dcam:setup", {"ACTION": "install"})
        run.succeeded.connect(self._restart)
        self.status.start(run, tr("Setting up the engine"))

    def _restart(self) -> None:
        self.worker.stop()
        if self._is_open:
            self._greet()
        if self.paint is not None:
            self.paint.preview.refresh()
