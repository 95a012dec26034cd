"""The engine's one entry point."""

from __future__ import annotations

import re
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from .contract.errors import DcamError
from .contract.feedback import Feedback
from .contract.jobs import Job


def run(job: Job, feedback: Feedback | None = None) -> dict[str, Any]:
    """Do the job and return its figures. Whatever a user can mend raises DcamError."""
    name = re.sub("(?<=.)(?=[A-Z])", "_", type(job).__name__).lower()
    try:  # only now, so that no job waits for libraries that it does not use
        runner = import_module(f".tasks.{name}", __package__).run
    except Exception as error:  # a broken torch fails in many ways
        raise _unusable(error) from error
    try:
        result: dict[str, Any] = runner(job, feedback or Feedback())
    except ImportError as error:
        raise _unusable(error) from error
    except MemoryError as error:
        raise DcamError(
            "The engine ran out of memory. Close other programs, and run the same job again."
        ) from error
    except OSError as error:
        raise DcamError("A file could not be read or written: {cause}", cause=error) from error
    return result


def _unusable(error: Exception) -> DcamError:
    if find_spec("osgeo") is None:
        return DcamError(
            "GDAL's Python bindings are missing. In QGIS, run DCAM's “Set up the engine” "
            "(dcam:setup). Elsewhere, run `conda install -c conda-forge gdal`, or install "
            "GDAL and run `pip install gdal==$(gdal-config --version)`."
        )
    return DcamError(
        "The engine cannot load a package: {cause}. In QGIS, run DCAM's “Set up the engine” "
        "(dcam:setup) with the action “install”.",
        cause=error,
    )
