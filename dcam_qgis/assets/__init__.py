"""The plugin's own files and texts."""

from __future__ import annotations

from pathlib import Path

from qgis.PyQt.QtCore import QCoreApplication
from qgis.PyQt.QtGui import QIcon

ROOT = Path(__file__).parents[2]


def icon(name: str) -> QIcon:
    return QIcon(str(ROOT / "resources" / "icons" / f"{name}.svg"))


def tr(template: str, **values: object) -> str:
    return str(QCoreApplication.translate("DCAM", template.encode())).format(**values)
