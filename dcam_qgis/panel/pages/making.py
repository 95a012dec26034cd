"""The buttons that make the map, and lead on to checking it."""

from __future__ import annotations

from functools import partial
from typing import Any

from qgis import processing
from qgis.PyQt.QtCore import Qt, pyqtSignal
from qgis.PyQt.QtWidgets import QDoubleSpinBox, QToolButton, QWidget

from ...assets import icon, tr
from ..work.maps import Maps
from ..work.runs import AlgorithmRun
from ..work.workspace import Workspace
from .status import Status
from .widgets import button, column, open_file, row, text, tip

_MINUTES = 3


class Making(QWidget):
    made = pyqtSignal()

    def __init__(self, workspace: Workspace, status: Status) -> None:
        super().__init__()
        self.maps, self._status = Maps(workspace), status
        self._has_labels, self._is_released = False, False
        self.make = button(
            tr("Make the map"),
            self._make,
            tr("Trains a model on your labels, and maps the whole image."),
        )
        self.make.setIcon(icon("map"))
        self.minutes, self._options, self.outcome = QDoubleSpinBox(), QToolButton(), text()
        self.minutes.setRange(0.2, 600)
        self.minutes.setDecimals(1)
        self.minutes.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # or it would catch the class keys
        self.minutes.setValue(_MINUTES)
        self.minutes.setSuffix(" " + tr("min"))
        self.minutes.setToolTip(tip(tr("Minutes of training. Mapping takes its own time.")))
        self._options.setText("…")
        self._options.setToolTip(tip(tr("Make the map with more options.")))
        self._options.clicked.connect(self._open_dialog)
        self.check = button(
            tr("Check the map"), lambda: None, tr("Measures its accuracy at random points.")
        )
        self.check.setIcon(icon("accuracy"))
        self._files = button(
            tr("Show files"),
            self._show_files,
            tr("The map, its layers, the model and the reports."),
        )
        column(
            self,
            row(self.make, self.minutes, self._options),
            row(self.check, self._files),
            self.outcome,
        )
        self.outcome.hide()
        status.running.connect(self._enable)

    def allow(self, has_labels: bool) -> None:
        self._has_labels = has_labels
        self._enable()

    def release(self) -> None:
        """A run goes on, and its files will be there."""
        self._is_released = True
        self._status.running.disconnect(self._enable)

    def _enable(self) -> None:
        is_idle, has_map = self._status.run is None, self.maps.latest() is not None
        for each in (self.make, self._options):
            each.setEnabled(is_idle and self._has_labels)
        self.check.setEnabled(is_idle and has_map)
        self._files.setEnabled(has_map)

    def _make(self) -> None:
        with self._status.guard():
            run = AlgorithmRun("dcam:classify", self.maps.parameters(self.minutes.value()))
            run.succeeded.connect(partial(self._load, run))
            self._status.start(run, tr("Making the map"))

    def _open_dialog(self) -> None:
        with self._status.guard():
            processing.execAlgorithmDialog(
                "dcam:classify", self.maps.parameters(self.minutes.value())
            )
            self._enable()

    def _load(self, run: AlgorithmRun, results: dict[str, Any]) -> None:
        self.maps.load(run)
        self._status.alert("\n".join(run.feedback.warnings))
        if not self._is_released:
            share = f"{results['EXPECTED_PA']:.0%}"
            self.outcome.setText(
                tr("The model expects about {share} of its map to be right.", share=share)
            )
            self.outcome.show()
            self.made.emit()

    def _show_files(self) -> None:
        if folder := self.maps.latest():
            open_file(folder)
