"""The engine's one entry point."""

from __future__ import annotations

import re
from typing import Any

from .contract.feedback import Feedback
from .contract.jobs import Job
from .runtime.faults import explained, imported


def run(job: Job, feedback: Feedback | None = None) -> dict[str, Any]:
    """Do the job and return its figures. Whatever a user can mend raises DcamError."""
    name = re.sub("(?<=.)(?=[A-Z])", "_", type(job).__name__).lower()
    task = imported(f".tasks.{name}", __package__)  # only now: no job waits for another's libraries
    with explained():
        return task.run(job, feedback or Feedback())
