"""Keeping the overlay up with the labels and the view."""

from __future__ import annotations

import base64
import zlib
from collections.abc import Sequence
from functools import partial
from typing import Any

from qgis.gui import QgsMapCanvas
from qgis.PyQt.QtCore import QObject, QTimer, pyqtSignal
from qgis.PyQt.QtGui import QColor, QImage

from ....engine.contract import requests
from ....engine.contract.classes import LandClass
from ....engine.maps.styles import ALERT
from ...process.live import LiveWorker
from ..work.workspace import Workspace
from .overlay import Overlay
from .view import screen_of

OPACITY = 45  # percent
_SETTLING_MS = 100  # after the view has moved


class Preview(QObject):
    view_settled = pyqtSignal()
    shown = pyqtSignal(bool)  # with whether the view is too wide for all of it to be mapped

    def __init__(
        self, canvas: QgsMapCanvas, workspace: Workspace, worker: LiveWorker, parent: QObject
    ) -> None:
        super().__init__(parent)
        self._canvas, self._workspace, self._worker = canvas, workspace, worker
        self.overlay, self._timer = Overlay(canvas), QTimer(self)
        self._pictures: list[QImage] = []  # of the classes, and of the doubt
        self._screen: requests.Screen | None = None
        self._is_on, self._shows_doubt, self._opacity = True, False, OPACITY / 100
        self._timer.setSingleShot(True)
        self._timer.setInterval(_SETTLING_MS)
        self._timer.timeout.connect(self.refresh)
        self._timer.timeout.connect(self.view_settled)
        canvas.extentsChanged.connect(self._wait)
        canvas.destinationCrsChanged.connect(self._forget)
        self._timer.start()

    def refresh(self) -> None:
        if self._is_on:
            labels = self._workspace.labels
            classes, screen = labels.classes(), screen_of(self._canvas)
            names = tuple(each.name for each in classes)
            request = requests.Preview(self._workspace.raster(), labels.vector, names, screen)
            self._worker.ask(request, partial(self._take, screen, classes))
            self._worker.ask(requests.PrepareZooms(request))

    def switch(self, is_on: bool) -> None:
        if is_on != self._is_on:
            self._is_on = is_on
            self._worker.cancel(requests.Preview, requests.PrepareZooms)
            self._forget()

    def show_doubt(self, is_wanted: bool) -> None:
        self._shows_doubt = is_wanted
        self._show()

    def set_opacity(self, percent: int) -> None:
        self._opacity = percent / 100
        self._show()

    def close(self) -> None:
        self._is_on = False
        self._timer.stop()
        self._canvas.extentsChanged.disconnect(self._wait)
        self._canvas.destinationCrsChanged.disconnect(self._forget)
        self._worker.cancel(requests.Preview, requests.PrepareZooms)
        self._canvas.scene().removeItem(self.overlay)

    def _wait(self) -> None:
        self._timer.start()

    def _forget(self) -> None:
        self._pictures = []
        self._show()
        self._timer.start()

    def _take(
        self, screen: requests.Screen, classes: Sequence[LandClass], result: dict[str, Any]
    ) -> None:
        self._screen, self._pictures = screen, []
        if result["picture"]:
            content, size = (
                zlib.decompress(base64.b64decode(result["picture"])),
                screen.width * screen.height,
            )
            colours = [QColor(each.color).rgb() for each in classes] + [0] * (256 - len(classes))
            veil = [QColor(ALERT).rgb() & 0xFFFFFF | doubt**2 // 255 << 24 for doubt in range(256)]
            self._pictures = [
                _picture(content[:size], screen, colours),
                _picture(content[size:], screen, veil),
            ]
        self._show()
        self.shown.emit(result["is_partial"])

    def _show(self) -> None:
        self.overlay.setOpacity(self._opacity**0.5 if self._shows_doubt else self._opacity)
        self.overlay.show_picture(
            self._pictures[self._shows_doubt] if self._pictures else QImage(), self._screen
        )


def _picture(content: bytes, screen: requests.Screen, colours: list[int]) -> QImage:
    picture = QImage(
        content, screen.width, screen.height, screen.width, QImage.Format.Format_Indexed8
    )
    picture.setColorTable(colours)
    return picture.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
