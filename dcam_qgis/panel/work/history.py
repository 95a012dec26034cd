"""Changes to the labels that are on disk at once, and yet on QGIS's undo stack.

QGIS's own edits wait in memory, and saving them empties that stack.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from qgis.core import QgsFeature, QgsVectorLayer
from qgis.PyQt import QtGui, QtWidgets
from qgis.PyQt.QtCore import QObject, pyqtSignal

from ....engine.contract.classes import LandClass
from ....engine.contract.errors import DcamError
from ...layers.label_file import save_classes

_UndoCommand = getattr(QtGui, "QUndoCommand", None) or QtWidgets.QUndoCommand  # Qt 6 moved it


@dataclass(frozen=True)
class Change:
    removed: Sequence[QgsFeature] = ()
    added: Sequence[QgsFeature] = ()
    classes: tuple[Sequence[LandClass], Sequence[LandClass]] | None = None  # before and after

    def reversed(self) -> Change:
        return Change(self.added, self.removed, self.classes and self.classes[::-1])


class History(QObject):
    changed = pyqtSignal()
    failed = pyqtSignal(DcamError)

    # A step's Python side lives only as long as that of its stack, which a history holds.
    _by_layer: ClassVar[dict[str, History]] = {}

    @classmethod
    def of(cls, layer: QgsVectorLayer) -> History:
        if (name := layer.id()) not in cls._by_layer:
            cls._by_layer[name] = cls(layer)
            layer.willBeDeleted.connect(lambda: cls._by_layer.pop(name))
        return cls._by_layer[name]

    def __init__(self, layer: QgsVectorLayer) -> None:
        super().__init__(layer)
        self._layer, self._stack, self._is_discarding = layer, layer.undoStack(), False
        self._stack.indexChanged.connect(self._mark_saved)
        layer.beforeRollBack.connect(lambda: setattr(self, "_is_discarding", True))
        layer.afterRollBack.connect(lambda: setattr(self, "_is_discarding", False))

    def prepare(self) -> None:
        """Call before reading the features that a change removes. It saves QGIS's own edits."""
        if self._layer.isModified() and not self._layer.commitChanges(False):
            raise self._failure(self._layer.commitErrors())
        self._layer.startEditing()  # or QGIS's Undo is disabled

    def do(self, title: str, change: Change) -> object:
        """Gives a token for `take_back`."""
        self._stack.push(step := _Step(title, self._write(change), self))
        return step

    def take_back(self, token: object) -> None:
        """Undoes a change, if nothing has happened since."""
        stack = self._stack
        if stack.index() and stack.command(stack.index() - 1) is token:
            stack.undo()

    def replay(self, change: Change) -> None:
        """Discarding QGIS's own edits winds the stack back, which must not undo what is saved."""
        try:
            if not self._is_discarding:
                self._write(change)
        except DcamError as error:
            self.failed.emit(error)

    def _write(self, change: Change) -> Change:
        """Adds first, so that a failure loses nothing. Features that come back keep their ids."""
        provider = self._layer.dataProvider()
        provider.clearErrors()
        is_written, added = provider.addFeatures(list(change.added))
        if not (is_written and provider.deleteFeatures([each.id() for each in change.removed])):
            raise self._failure(provider.errors())
        if change.classes:
            save_classes(self._layer, change.classes[1])
        self._layer.updateExtents()
        self._layer.triggerRepaint()
        self.changed.emit()
        return replace(change, added=added)

    def _mark_saved(self) -> None:
        edits = self._layer.editBuffer()
        if edits and not (
            edits.allAddedOrEditedFeatures() or edits.deletedFeatureIds() or edits.addedAttributes()
        ):
            self._stack.setClean()

    def _failure(self, causes: Sequence[str]) -> DcamError:
        return DcamError(
            "Cannot write {path}: {cause}", path=self._layer.source(), cause=" ".join(causes)
        )


class _Step(_UndoCommand):  # type: ignore[misc,valid-type]
    def __init__(self, title: str, change: Change, history: History) -> None:
        super().__init__(title)
        self._change, self._history, self._is_done = change, history, True

    def undo(self) -> None:
        self._is_done = False
        self._history.replay(self._change.reversed())

    def redo(self) -> None:
        if not self._is_done:
            self._history.replay(self._change)
