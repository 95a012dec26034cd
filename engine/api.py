"""The engine's one entry point."""

from __future__ import annotations

from importlib import import_module
from importlib.util import find_spec
from typing import Any

from . import jobs
from .errors import DcamError
from .feedback import Feedback

# Imported only when asked for, so that no job waits for libraries that it does not use.
_RUNNERS = {
    jobs.Train: ("training.run", "train"),
    jobs.TrainPairs: ("training.run", "train_pairs"),
    jobs.CheckLabels: ("labels.check", "check_labels"),
    jobs.Segment: ("prediction.run", "segment"),
    jobs.Vectorize: ("products.vectorize", "vectorize"),
    jobs.Assess: ("products.assess", "assess"),
    jobs.SamplePoints: ("products.sample", "sample_points"),
    jobs.Review: ("products.review", "review"),
    jobs.ExportOnnx: ("model.deepness", "export_onnx"),
    jobs.CheckEngine: ("diagnosis", "check_engine"),
}


def run(job: jobs.Job, feedback: Feedback | None = None) -> dict[str, Any]:
    """Do the job and return its figures. Whatever a user can mend raises DcamError."""
    module, function = _RUNNERS[type(job)]
    try:
        runner = getattr(import_module(f".{module}", __package__), function)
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
