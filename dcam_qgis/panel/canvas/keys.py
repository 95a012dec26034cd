"""Single keys for the panel, over the canvas or the dock."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from qgis.gui import QgsMapCanvas, QgsMapTool
from qgis.PyQt.QtCore import QEvent, QObject, Qt
from qgis.PyQt.QtWidgets import QWidget

_CHORDS = (
    Qt.KeyboardModifier.ControlModifier
    | Qt.KeyboardModifier.AltModifier
    | Qt.KeyboardModifier.MetaModifier
)


def digits(choose: Callable[[int], None]) -> dict[int, Callable[[], None]]:
    """The key 1 chooses row 0."""
    return {ord(str(row + 1)): partial(choose, row) for row in range(9)}


class Keys(QObject):
    """They work while `page` is the one shown, except under QGIS's editing tools, which have their own."""

    def __init__(
        self,
        page: QWidget,
        canvas: QgsMapCanvas,
        lists: Sequence[QWidget],
        pressed: Mapping[int, Callable[[], object]],
        held: Mapping[int, Callable[[bool], object]],
    ) -> None:
        super().__init__(page)
        self._page, self._canvas, self._pressed, self._held = page, canvas, pressed, held
        for widget in (page, canvas, *lists):
            widget.installEventFilter(self)

    def close(self) -> None:
        self._canvas.removeEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.FocusOut:
            for hold in self._held.values():
                hold(False)
        if kind not in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
            return False
        key, tool = event.key(), self._canvas.mapTool()
        is_editing = watched is self._canvas and tool and tool.flags() & QgsMapTool.Flag.EditTool
        is_ours = (key in self._pressed or key in self._held) and not event.modifiers() & _CHORDS
        if not is_ours or is_editing or self._page.isHidden():
            return False
        event.accept()
        if kind != QEvent.Type.ShortcutOverride and not event.isAutoRepeat():
            if key in self._held:
                self._held[key](kind == QEvent.Type.KeyPress)
            elif kind == QEvent.Type.KeyPress:
                self._pressed[key]()
        return True
