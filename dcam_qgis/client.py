"""Running one job in a worker process."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from qgis.core import QgsProcessingFeedback

from ..engine import errors
from ..engine.errors import DcamError
from ..engine.jobs import Job
from ..engine.records import to_json
from .child import Child
from .interpreter import environment_for, find_python
from .resources import ROOT, tr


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
            _relay(message, feedback)
        code, complaints = worker.outcome()
    raise DcamError(
        "The engine stopped without a result (exit code {code}). If it was killed or ran out of "
        "memory, run the same job again to continue; otherwise check it with dcam:setup.\n{output}",
        code=code,
        output=complaints,
    )


def _relay(message: dict[str, Any], feedback: QgsProcessingFeedback) -> None:
    text = tr(message["template"], **message["values"])
    if message["kind"] == "warning":
        feedback.pushWarning(text)
    elif message["kind"] == "info":
        feedback.pushInfo(text)
    else:
        # Each change of text is also a line in the log, so it comes once in twenty parts.
        percent = 100 * message["fraction"]
        if percent // 5 != feedback.progress() // 5 or not feedback.progress():
            feedback.setProgressText(text)
        feedback.setProgress(max(percent, 0.1))
