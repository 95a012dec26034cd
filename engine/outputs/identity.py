"""What two runs must share for one to continue the other. It is derived from the job."""

from __future__ import annotations

import hashlib
from dataclasses import is_dataclass, replace
from typing import Any

from ..contract.jobs import Job, Vector, marked_fields
from ..geo.mosaic import file_states, files_behind
from ..runtime.code import code_digest


def identity_of(job: Job, *read: object) -> str:
    """Every option counts unless it is marked "incidental", and so does every input file.

    QGIS exports a vector layer anew for each run, so the caller gives what it has `read` of those.
    """
    return hashlib.sha256(repr((_described(job), read, code_digest())).encode()).hexdigest()[:32]


def _described(value: Any) -> object:
    if isinstance(value, Vector):
        return replace(value, path="", title="")
    if isinstance(value, tuple):
        return [_described(item) for item in value]
    if not is_dataclass(value):
        return value
    facts: dict[str, object] = {}
    for name, marks, item in marked_fields(value):
        if "input" in marks and item:
            facts[name] = item, file_states(files_behind(item) or [item])
        elif "raster" in marks:  # which layers the pieces have
            facts[name] = bool(item)
        elif not {"incidental", "layer", "layers", "file"} & set(marks):
            facts[name] = _described(item)
    return facts
