"""The files that a job reads and writes, as its fields declare them."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, is_dataclass
from pathlib import Path
from typing import Any

from ..contract.errors import DcamError
from ..contract.jobs import OUTPUT_MARKS, Job, Vector, marked_fields
from ..contract.paths import (
    RASTER_SUFFIXES,
    VECTOR_DRIVERS,
    file_identity,
    join_layer,
    require_distinct,
    require_suffix,
    split_layer,
    suffix_of,
)
from ..geo.mosaic import files_behind

_GIS_SUFFIXES = (
    *RASTER_SUFFIXES,
    *VECTOR_DRIVERS,
    *("shx", "dbf", "prj", "qgs", "qgz", "qml", "sqlite", "vrt", "jp2", "png", "jpg", "jpeg"),
)


@dataclass(frozen=True)
class Output:
    field: str  # of the job
    kind: str  # one of OUTPUT_MARKS
    role: str  # what it holds, which also names a layer among others
    path: str
    layer: str = ""  # if the user named it


def outputs_of(job: Job, more_inputs: Iterable[str] = ()) -> list[list[Output]]:
    """The outputs that were asked for, grouped by file, once their names have been checked."""
    files: dict[object, list[Output]] = {}
    for field, marks, value in marked_fields(job):
        if marks and marks[0] in OUTPUT_MARKS and value:
            output = Output(field, marks[0], (*marks, field)[1], *split_layer(value))
            _require_fitting_name(output)
            files.setdefault(file_identity(output.path), []).append(output)
    outputs = [output for group in files.values() for output in group]
    inputs = list(_inputs(job))
    if any(os.path.exists(output.path) for output in outputs if output.kind == "raster"):
        inputs += [name for path in inputs for name in files_behind(path)]
    require_distinct([join_layer(o.path, o.layer) for o in outputs], [*inputs, *more_inputs])
    return list(files.values())


def _require_fitting_name(output: Output) -> None:
    if output.layer and (output.kind, suffix_of(output.path)) != ("layer", "gpkg"):
        raise DcamError("Only a GeoPackage holds named layers, so {path} cannot.", path=output.path)
    if output.kind == "layers":
        require_suffix(output.path, ["gpkg"])
    elif output.kind != "file":
        require_suffix(output.path, RASTER_SUFFIXES if output.kind == "raster" else VECTOR_DRIVERS)
    elif suffix_of(output.path) in _GIS_SUFFIXES and Path(output.path).exists():
        raise DcamError(
            "A model, report or table cannot replace {path}. Choose another name.", path=output.path
        )


def _inputs(value: Any) -> Iterator[str]:
    if isinstance(value, Vector):
        yield join_layer(value.path, value.layer)
    elif isinstance(value, tuple):
        for item in value:
            yield from _inputs(item)
    elif is_dataclass(value):
        for _, marks, item in marked_fields(value):
            yield from [item] if marks == ("input",) and item else _inputs(item)
