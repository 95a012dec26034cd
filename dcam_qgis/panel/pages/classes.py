"""The list of classes, with what can be done to them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial

from qgis.gui import QgsColorButton
from qgis.PyQt.QtCore import QSize, Qt, pyqtSignal
from qgis.PyQt.QtGui import QColor
from qgis.PyQt.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QLineEdit,
    QMenu,
    QPushButton,
    QSizePolicy,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from ....engine.contract.classes import LandClass
from ...assets import tr
from ..work.labels import Labels
from .status import Status
from .widgets import button, column, row, swatch, tip

NAME = 1  # the column
_FEWEST_ROWS = 5


class ClassList(QTreeWidget):
    """Each class with its key, its colour and a count."""

    def __init__(self) -> None:
        super().__init__()
        self.classes: list[LandClass] = []
        self.setColumnCount(3)
        self.setHeaderHidden(True)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.setRootIsDecorated(False)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)

    @property
    def current(self) -> LandClass | None:
        number = self.currentIndex().row()
        return self.classes[number] if 0 <= number < len(self.classes) else None

    def fill(self, classes: Sequence[LandClass], counts: Mapping[str, int]) -> None:
        """Rows are kept, since one of them may be in the midst of an edit."""
        self.classes, were_blocked = list(classes), self.blockSignals(True)
        while self.topLevelItemCount() > len(classes):
            self.takeTopLevelItem(len(classes))
        for number, each in enumerate(classes):
            item = self.topLevelItem(number) or QTreeWidgetItem(self)
            item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
            item.setIcon(NAME, swatch(each.color))
            item.setTextAlignment(2, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            key, count = str(number + 1) * (number < 9), str(counts.get(each.name, ""))
            for place, content in enumerate((key, each.name, count)):
                item.setText(place, content)
        self.blockSignals(were_blocked)
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        """As tall as its rows."""
        rows = max(len(self.classes), _FEWEST_ROWS) * max(
            self.sizeHintForRow(0), self.fontMetrics().height()
        )
        return QSize(super().sizeHint().width(), rows + 2 * self.frameWidth() + 2)

    def choose(self, number: int) -> None:
        if 0 <= number < len(self.classes):
            self.setCurrentItem(self.topLevelItem(number))


class ClassEditor(QWidget):
    chosen = pyqtSignal()

    def __init__(self, labels: Labels, status: Status) -> None:
        super().__init__()
        self._labels, self._status = labels, status
        self.list, self.new, self.colour = ClassList(), QLineEdit(), QgsColorButton()
        self.list.setToolTip(tip(tr("The key, the class and its number of shapes.")))
        self.new.setPlaceholderText(tr("Add a class: type its name, then Enter"))
        self.colour.setMinimumWidth(44)
        self.colour.setMaximumWidth(52)
        self.rename, self.delete = (
            button(tr("Rename"), self._edit),
            button(tr("Delete"), self._delete),
        )
        self.merge = QPushButton(tr("Merge"))
        self.merge.setToolTip(tip(tr("Gives this class's shapes to another class.")))
        self.merge.setMenu(QMenu(self.merge))
        column(
            self,
            self.list,
            self.new,
            row(self.colour, self.rename, self.merge, self.delete, grows=2),
        )
        self.new.returnPressed.connect(self._add)
        self.list.currentItemChanged.connect(self._note_choice)
        self.list.itemDoubleClicked.connect(self._edit)
        self.list.itemChanged.connect(lambda item: self._rename_to(item.text(NAME)))
        self.colour.colorChanged.connect(self._recolour)
        self.refresh()

    def refresh(self, name: str = "") -> None:
        before, number = self.list.current, max(self.list.currentIndex().row(), 0)
        self.list.fill(self._labels.classes(), self._labels.counts())
        names = [each.name for each in self.list.classes]
        name = name or (before.name if before else "")
        self.list.choose(names.index(name) if name in names else min(number, len(names) - 1))
        self._note_choice()

    def _note_choice(self) -> None:
        current, menu = self.list.current, self.merge.menu()
        for each in (self.colour, self.rename, self.delete):
            each.setEnabled(current is not None)
        self.merge.setEnabled(len(self.list.classes) > 1)
        for action in menu.actions():
            menu.removeAction(action)
            action.deleteLater()
        for other in (each for each in self.list.classes if each != current):
            title = other.name.replace("&", "&&")
            menu.addAction(swatch(other.color), title, partial(self._rename_to, other.name))
        if current:
            self.colour.blockSignals(True)
            self.colour.setColor(QColor(current.color))
            self.colour.blockSignals(False)
        self.chosen.emit()

    def _add(self) -> None:
        with self._status.guard():
            if name := self.new.text().strip():
                self.refresh(self._labels.add(name))
                self.new.clear()

    def _edit(self) -> None:
        self.list.editItem(self.list.currentItem(), NAME)

    def _rename_to(self, name: str) -> None:
        current, name = self.list.current, name.strip()
        with self._status.guard():
            if current and name not in ("", current.name):
                name = self._labels.rename(current.name, name)
        self.refresh(name)

    def _recolour(self, colour: QColor) -> None:
        with self._status.guard():
            if current := self.list.current:
                self._labels.recolour(current.name, colour.name())

    def _delete(self) -> None:
        with self._status.guard():
            if current := self.list.current:
                self._labels.delete(current.name)
