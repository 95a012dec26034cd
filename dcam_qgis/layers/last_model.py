"""The model that was last trained or used, which dialogs offer."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from qgis.core import QgsSettings

from ...engine.contract.paths import suffix_of

_SETTING = "dcam/last_model"


def note_model(paths: Iterable[str]) -> None:
    """The last model among a run's files, if there is one."""
    if models := [path for path in paths if suffix_of(path) == "dcam"]:
        QgsSettings().setValue(_SETTING, str(Path(models[-1]).absolute()))


def last_model() -> str | None:
    path = QgsSettings().value(_SETTING, "")
    return path if Path(path).is_file() else None
