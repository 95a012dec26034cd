"""What a training leaves in its resumable folder, until the whole job has succeeded."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from ..contract.paths import BEST_SO_FAR
from ..network.design import Parts
from ..runtime.durable import write_atomically


class Trained:
    def __init__(self, folder: Path) -> None:
        self.model, self.report = folder / BEST_SO_FAR, folder / "report.html"
        self._folder, self._figures = folder, folder / "figures.json"

    def checkpoint(self, parts: Parts) -> Path:
        """The teacher may decide on other parts in another run."""
        return self._folder / ("checkpoint" + "-detail" * parts.detail)

    def finish(self, figures: dict[str, Any]) -> None:
        write_atomically(self._figures, json.dumps(figures).encode())

    def is_finished(self, with_report: bool) -> bool:
        return self._figures.exists() and (self.report.exists() or not with_report)

    @property
    def figures(self) -> dict[str, Any]:
        return json.loads(self._figures.read_bytes())
