"""The foot of the dock: what is going on, what went wrong, and the one background run."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from qgis.core import QgsApplication, QgsCsException
from qgis.PyQt.QtCore import Qt, pyqtSignal
from qgis.PyQt.QtWidgets import QLabel, QProgressBar, QToolButton, QWidget

from ....engine.contract.errors import DcamError
from ...assets import tr
from ..work.runs import Run
from .widgets import button, column, row, text


class Status(QWidget):
    running = pyqtSignal(bool)

    def __init__(self) -> None:
        super().__init__()
        self.run: Run | None = None
        self._ended: Run | None = None
        self.problem, self.doing, self._bar = text(), text(), QProgressBar()
        self.problem.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.cancel = button(tr("Cancel"), self._cancel)
        self._banner, sign, dismiss = QWidget(), QLabel(), QToolButton()
        sign.setPixmap(QgsApplication.getThemeIcon("/mIconWarning.svg").pixmap(18))
        dismiss.setIcon(QgsApplication.getThemeIcon("/mIconClose.svg"))
        dismiss.setAutoRaise(True)
        dismiss.clicked.connect(lambda: self.alert(""))
        column(self._banner, row(sign, self.problem, dismiss, grows=1))
        self._bar.setTextVisible(False)
        self._bar.setFixedHeight(4)
        self.doing.setMinimumHeight(self.doing.fontMetrics().height())
        column(self, self._banner, row(self.doing, self.cancel), self._bar)
        self.cancel.hide()
        self.alert("")

    def alert(self, problem: str) -> None:
        self.problem.setText(problem)
        self._banner.setVisible(bool(problem))

    def fail(self, error: DcamError) -> None:
        self.alert(tr(error.template, **error.values))

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Around whatever the user sets off."""
        try:
            yield
        except DcamError as error:
            self.fail(error)
        except OSError as error:
            self.alert(tr("A file could not be read or written: {cause}", cause=error))
        except QgsCsException:
            self.alert(tr("That place cannot be put into the image's CRS."))

    def tell(self, doing: str, fraction: float) -> None:
        """A run's progress comes first."""
        if self.run is None:
            self.doing.setText(doing)
            self._show_percent(100 * fraction)

    def start(self, run: Run, doing: str) -> None:
        self.tell(doing, 0)
        self.alert("")
        self.run = run
        run.feedback.told.connect(self.doing.setText)
        run.feedback.progressChanged.connect(self._show_percent)
        run.ended.connect(self._end)
        self.cancel.show()
        self.running.emit(True)
        run.start()

    def _cancel(self) -> None:
        if self.run is not None:
            self.run.cancel()

    def _show_percent(self, percent: float) -> None:
        self._bar.setValue(round(percent))
        self._bar.setVisible(bool(self.doing.text()))

    def _end(self, problem: str) -> None:
        self._ended, self.run = self.run, None  # it still has a signal to send
        self.cancel.hide()
        self.tell("", 0)
        self.alert(problem)
        self.running.emit(False)
