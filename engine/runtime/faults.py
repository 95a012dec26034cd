"""Failures of the machine or the installation, as errors that say what to do."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from ..contract.errors import DcamError, NoEngineError


def imported(name: str, package: str | None) -> ModuleType:
    try:
        return import_module(name, package)
    except Exception as error:  # a broken torch fails in many ways
        raise _unusable(error) from error


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise _unusable(error) from error
    except MemoryError as error:
        raise DcamError(
            "The engine ran out of memory. Close other programs, and run the same job again."
        ) from error
    except OSError as error:
        raise DcamError("A file could not be read or written: {cause}", cause=error) from error


def _unusable(error: Exception) -> DcamError:
    if find_spec("osgeo") is None:
        return NoEngineError(
            "GDAL's Python bindings are missing. In QGIS, run DCAM's “Set up the engine” "
            "(dcam:setup). Elsewhere, run `conda install -c conda-forge gdal`, or install "
            "GDAL and run `pip install gdal==$(gdal-config --version)`."
        )
    return NoEngineError(
        "The engine cannot load a package: {cause}. In QGIS, run DCAM's “Set up the engine” "
        "(dcam:setup) with the action “install”.",
        cause=error,
    )
