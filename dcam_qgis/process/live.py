"""The panel's worker, which stays alive between requests and never makes the window wait."""

from __future__ import annotations

from collections.abc import Callable
from itertools import count
from typing import Any, NamedTuple

from qgis.PyQt.QtCore import QObject, QProcess, QProcessEnvironment, pyqtSignal

from ...engine.contract.errors import DcamError
from ...engine.contract.records import to_json
from ...engine.contract.requests import LIVE, PrepareZooms, Request
from ..assets import tr
from .client import WORKER, death, error_in, message_in, start_failure
from .interpreter import environment_for, find_python, without_secrets

_MOST_DEATHS = 3  # in a row, with no answer between them
Take = Callable[[dict[str, Any]], None]


class _Pending(NamedTuple):
    number: int
    line: str
    take: Take


class LiveWorker(QObject):
    progressed = pyqtSignal(str, float)  # with an empty text once nothing is pending
    warned = pyqtSignal(str)
    failed = pyqtSignal(DcamError)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.process: QProcess | None = None
        self._pending: dict[type[Request], _Pending] = {}
        self._numbers, self._deaths = count(1), 0

    def ask(self, request: Request, take: Take = lambda result: None) -> None:
        """An unanswered request of the same kind is dropped."""
        number = next(self._numbers)
        line = f"{type(request).__name__} {number} {to_json(request)}"
        self._pending[type(request)] = _Pending(number, line, take)
        if self.process is None:
            self._start()
        else:
            self._send(line)

    def cancel(self, *kinds: type[Request]) -> None:
        for kind in kinds:
            if self._pending.pop(kind, None):
                self._send(f"{kind.__name__} 0 ")
                self._note_rest()

    def is_pending(self, kind: type[Request]) -> bool:
        return kind in self._pending

    def stop(self) -> None:
        """It holds nothing that is not stored elsewhere. The next request starts another."""
        self._pending.clear()
        self._release()
        self._note_rest()

    def _start(self) -> None:
        try:
            python = find_python()
        except DcamError as error:
            self._give_up(error)
            return
        self.process, environment = (process := QProcess(self)), QProcessEnvironment()
        for name, value in environment_for(python).items():
            environment.insert(name, value)
        process.setProcessEnvironment(environment)
        process.readyReadStandardOutput.connect(self._read)
        process.finished.connect(self._died)
        process.start(str(python), [WORKER])
        if not process.waitForStarted():
            self._give_up(start_failure(python, process.errorString()))
            return
        for line in (LIVE, *(each.line for each in self._pending.values())):
            self._send(line)

    def _send(self, line: str) -> None:
        if self.process is not None:
            self.process.write(f"{line}\n".encode())

    def _read(self) -> None:
        while self.process is not None and self.process.canReadLine():
            message = message_in(bytes(self.process.readLine()).decode(errors="replace"))
            for kind, pending in list(self._pending.items()):
                if message and message["number"] == pending.number:
                    self._handle(kind, message)

    def _handle(self, kind: type[Request], message: dict[str, Any]) -> None:
        if message["kind"] in ("result", "error"):
            take, self._deaths = self._pending.pop(kind).take, 0
            self._note_rest()
            if message["kind"] == "result":
                take(message["result"])
            else:
                self.failed.emit(error_in(message))
        elif message["kind"] == "warning":
            self.warned.emit(tr(message["template"], **message["values"]))
        elif kind is not PrepareZooms:  # which nobody waits for
            self.progressed.emit(tr(message["template"], **message["values"]), message["fraction"])

    def _died(self, code: int) -> None:
        complaints = bytes(self.process.readAllStandardError()) if self.process else b""
        self._release()
        self._deaths += 1
        if self._pending and self._deaths < _MOST_DEATHS:
            self._start()
        elif self._pending:
            self._give_up(death(code, without_secrets(complaints[-600:].decode(errors="replace"))))

    def _give_up(self, error: DcamError) -> None:
        self._deaths = 0
        self.stop()
        self.failed.emit(error)

    def _release(self) -> None:
        process, self.process = self.process, None
        if process is not None:
            process.blockSignals(True)
            process.kill()
            process.waitForFinished(1000)
            process.deleteLater()

    def _note_rest(self) -> None:
        if self._pending.keys() <= {PrepareZooms}:
            self.progressed.emit("", 0)
