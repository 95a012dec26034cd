"""The job that writes a model as ONNX."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from ..contract.feedback import Feedback
from ..contract.jobs import ExportOnnx
from ..model.deepness import exported
from ..outputs.staging import staged
from ..prediction.tiling import Tiling


def run(job: ExportOnnx, feedback: Feedback) -> dict[str, Any]:
    with staged(job) as staging:
        tiling = Tiling()
        side = tiling.stride + tiling.overlap + 2 * tiling.margin
        Path(staging.path(job.output)).write_bytes(exported(job.model, side))
    return {}
