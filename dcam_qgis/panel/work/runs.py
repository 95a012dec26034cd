"""An algorithm as a background task, entered in Processing's history as its dialog would."""

from __future__ import annotations

from typing import Any

from qgis.core import (
    QgsApplication,
    QgsProcessingAlgRunnerTask,
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsProject,
    QgsTask,
)
from qgis.gui import QgsGui
from qgis.PyQt.QtCore import QObject, pyqtSignal

_PATIENCE_MS = 5000


class _Feedback(QgsProcessingFeedback):
    told = pyqtSignal(str)

    def __init__(self) -> None:
        super().__init__()
        self.errors: list[str] = []
        self.warnings: list[str] = []

    def setProgressText(self, text: str) -> None:
        super().setProgressText(text)
        self.told.emit(text)

    def pushWarning(self, text: str) -> None:
        super().pushWarning(text)
        self.warnings.append(text)

    def reportError(self, text: str, fatalError: bool = False) -> None:
        super().reportError(text, fatalError)
        self.errors.append(text)


class Run(QObject):
    """Keep it until it has `ended`."""

    succeeded = pyqtSignal(dict)
    ended = pyqtSignal(str)  # with what went wrong, unless that was a cancel

    def __init__(self) -> None:
        super().__init__()
        self.feedback = _Feedback()
        self._task: QgsTask | None = None

    def cancel(self, wait: bool = False) -> None:
        if self._task is not None:
            self.feedback.cancel()
            self._task.cancel()
        if wait and self._task is not None:
            self.blockSignals(True)
            self._task.waitForFinished(_PATIENCE_MS)

    def start(self) -> None:
        self._task = self._make_task()
        QgsApplication.taskManager().addTask(self._task)

    def _make_task(self) -> QgsTask:
        raise NotImplementedError

    def _end(self, is_done: bool, results: dict[str, Any]) -> None:
        self._task = None
        is_quiet = is_done or self.feedback.isCanceled()
        self.ended.emit("" if is_quiet else "\n".join(self.feedback.errors))
        if is_done:
            self.succeeded.emit(results)


class AlgorithmRun(Run):
    def __init__(self, name: str, parameters: dict[str, Any]) -> None:
        super().__init__()
        self._algorithm = QgsApplication.processingRegistry().createAlgorithmById(name)
        self._parameters, self.context = parameters, QgsProcessingContext()
        self.context.setProject(QgsProject.instance())

    def _make_task(self) -> QgsTask:
        algorithm, given = self._algorithm, (self._parameters, self.context)
        self._entry = {
            "algorithm_id": algorithm.id(),
            "parameters": algorithm.asMap(*given),
            "python_command": algorithm.asPythonCommand(*given),
            "process_command": algorithm.asQgisProcessCommand(*given)[0],
        }
        self._number = QgsGui.historyProviderRegistry().addEntry("processing", self._entry)[0]
        task = QgsProcessingAlgRunnerTask(algorithm, *given, self.feedback)
        task.executed.connect(self._end)
        return task

    def _end(self, is_done: bool, results: dict[str, Any]) -> None:
        outcome = {"results": results, "log": self.feedback.htmlLog()}
        QgsGui.historyProviderRegistry().updateEntry(self._number, self._entry | outcome)
        super()._end(is_done, results)
