"""The map tool that has the worker outline the object under a click."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from qgis.core import QgsCoordinateReferenceSystem, QgsGeometry, QgsReferencedGeometry
from qgis.gui import QgsMapCanvas, QgsMapMouseEvent
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtGui import QTransform

from ....engine.contract.requests import Click, Outline, PrepareOutlines, Screen
from ...process.live import LiveWorker
from ..work.workspace import Workspace
from .tools import LEFT, Tool
from .view import screen_of

Paint = Callable[[QgsReferencedGeometry, str, object], object]


@dataclass
class _Object:
    name: str  # of its class
    screen: Screen
    crs: QgsCoordinateReferenceSystem
    clicks: list[Click] = field(default_factory=list)
    painted: object = None  # the history's token

    @property
    def to_map(self) -> QTransform:
        (x, y), (x1, y1), (x2, y2) = self.screen.corners
        return QTransform(x1 - x, y1 - y, x2 - x, y2 - y, x, y)


class ObjectTool(Tool):
    """A click labels a new object. With Shift it adds to the last one, and the right button takes away."""

    class_name = ""

    def __init__(
        self, canvas: QgsMapCanvas, workspace: Workspace, worker: LiveWorker, paint: Paint
    ) -> None:
        """`paint` is given a shape, its class and the token of the shape that it replaces."""
        super().__init__(canvas)
        self._workspace, self._worker, self._paint = workspace, worker, paint
        self._last: _Object | None = None
        self._waiting: deque[_Object] = deque()  # none is dropped while the view is being prepared
        worker.failed.connect(self._drop_waiting)

    def activate(self) -> None:
        super().activate()
        self.prepare()

    def deactivate(self) -> None:
        self._worker.cancel(PrepareOutlines)
        super().deactivate()

    def close(self) -> None:
        self._worker.failed.disconnect(self._drop_waiting)
        self._worker.cancel(Outline)
        super().close()

    def prepare(self) -> None:
        if self.isActive():
            self._worker.ask(PrepareOutlines(self._workspace.raster(), screen_of(self.canvas())))

    def canvasReleaseEvent(self, event: QgsMapMouseEvent) -> None:
        settings, modifiers = self.canvas().mapSettings(), event.modifiers()
        is_inside = event.button() == LEFT and not modifiers & Qt.KeyboardModifier.ControlModifier
        if is_inside and not (modifiers & Qt.KeyboardModifier.ShiftModifier and self._last):
            self._last = _Object(
                self.class_name, screen_of(self.canvas()), settings.destinationCrs()
            )
        if last := self._last:
            (x, y), (x1, y1), (x2, y2) = last.screen.corners
            dx, dy, area = (
                event.mapPoint().x() - x,
                event.mapPoint().y() - y,
                last.to_map.determinant(),
            )
            across, down = dx * (y2 - y) - dy * (x2 - x), dy * (x1 - x) - dx * (y1 - y)
            last.clicks.append(Click(across / area, down / area, is_inside))
            self._waiting.append(last)
            if len(self._waiting) == 1:
                self._ask()

    def _ask(self) -> None:
        first = self._waiting[0]
        self._worker.ask(
            Outline(self._workspace.raster(), first.screen, tuple(first.clicks)), self._take
        )

    def _take(self, result: dict[str, Any]) -> None:
        first, shape = self._waiting.popleft(), QgsGeometry.fromWkt(result["shape"])
        if self._waiting:
            self._ask()
        shape.transform(first.to_map)
        first.painted = self._paint(
            QgsReferencedGeometry(shape, first.crs), first.name, first.painted
        )

    def _drop_waiting(self) -> None:
        if not self._worker.is_pending(Outline):
            self._waiting.clear()
