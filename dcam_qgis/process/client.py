"""Running one job in a worker process."""

from __future__ import annotations

import json
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from qgis.core import QgsProcessingFeedback

from ...engine.contract import errors
from ...engine.contract.errors import DcamError, NoEngineError
from ...engine.contract.jobs import Job
from ...engine.contract.records import to_json
from ...engine.contract.weights import WeightsFile
from ..assets import ROOT, tr
from .child import Child
from .downloads import download_weights
from .interpreter import environment_for, find_python

WORKER = str(ROOT / "engine" / "worker.py")
_TEXT_SECONDS = 15  # each change of the progress text is also a line in the log


def run_job(
    job: Job, feedback: QgsProcessingFeedback, python: Path | None = None
) -> dict[str, Any]:
    python = python or find_python()
    try:
        worker = Child([str(python), WORKER], environment_for(python))
    except OSError as error:
        raise start_failure(python, error.strerror) from error
    relay = _Relay(feedback)
    with worker:
        worker.send(f"{type(job).__name__} {to_json(job)}")
        for message in filter(None, map(message_in, worker.lines(feedback))):
            if message["kind"] == "result":
                return dict(message["result"])
            if message["kind"] == "error":
                raise error_in(message)
            relay.pass_on(message)
            if message["kind"] == "download":
                with suppress(DcamError, OSError):  # the worker then tries, and says what to do
                    download_weights([WeightsFile(*message["values"].values())], feedback)
                worker.send("tried")
        raise death(*worker.outcome())


def message_in(line: str) -> dict[str, Any] | None:
    """None for what was printed before the worker took over, or cut off by its death."""
    return json.loads(line) if line.startswith('{"kind"') and line.endswith("\n") else None


def error_in(message: dict[str, Any]) -> DcamError:
    return getattr(errors, message["type"])(message["template"], **message["values"])


def start_failure(python: Path, cause: object) -> DcamError:
    return NoEngineError(
        "Cannot start {python}: {cause}. Run dcam:setup.", python=python, cause=cause
    )


def death(code: int, complaints: str) -> DcamError:
    return DcamError(
        "The engine stopped without a result (exit code {code}). If it was killed or ran out of "
        "memory, run the same job again to continue; otherwise check it with dcam:setup.\n{output}",
        code=code,
        output=complaints,
    )


class _Relay:
    def __init__(self, feedback: QgsProcessingFeedback) -> None:
        self._feedback = feedback
        self._stage, self._told = "", 0.0

    def pass_on(self, message: dict[str, Any]) -> None:
        text = tr(message["template"], **message["values"])
        if message["kind"] == "warning":
            self._feedback.pushWarning(text)
        elif message["kind"] in ("info", "download"):
            self._feedback.pushInfo(text)
        else:
            self._feedback.setProgress(100 * message["fraction"])
            if message["template"] != self._stage or time.monotonic() - self._told > _TEXT_SECONDS:
                self._stage, self._told = message["template"], time.monotonic()
                self._feedback.setProgressText(text)
