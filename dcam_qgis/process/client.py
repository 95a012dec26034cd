"""Running one job in a worker process."""

from __future__ import annotations

import json
import time
from pathlib import Path
from typing import Any

from qgis.core import QgsProcessingFeedback

from ...engine.contract import errors
from ...engine.contract.errors import DcamError
from ...engine.contract.jobs import Job
from ...engine.contract.records import to_json
from ..assets import ROOT, tr
from .child import Child
from .interpreter import environment_for, find_python

_TEXT_SECONDS = 15  # each change of the progress text is also a line in the log


def run_job(
    job: Job, feedback: QgsProcessingFeedback, python: Path | None = None
) -> dict[str, Any]:
    python = python or find_python()
    try:
        worker = Child([str(python), str(ROOT / "engine" / "worker.py")], environment_for(python))
    except OSError as error:
        raise DcamError(
            "Cannot start {python}: {cause}. Run dcam:setup.", python=python, cause=error.strerror
        ) from error
    relay = _Relay(feedback)
    with worker:
        worker.send(f"{type(job).__name__} {to_json(job)}")
        for line in worker.lines(feedback):
            if not (line.startswith('{"kind"') and line.endswith("\n")):
                continue  # printed before the worker took over, or cut off by its death
            message = json.loads(line)
            if message["kind"] == "result":
                return dict(message["result"])
            if message["kind"] == "error":
                raise getattr(errors, message["type"])(message["template"], **message["values"])
            relay.pass_on(message)
        code, complaints = worker.outcome()
    raise DcamError(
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
        elif message["kind"] == "info":
            self._feedback.pushInfo(text)
        else:
            self._feedback.setProgress(100 * message["fraction"])
            if message["template"] != self._stage or time.monotonic() - self._told > _TEXT_SECONDS:
                self._stage, self._told = message["template"], time.monotonic()
                self._feedback.setProgressText(text)
