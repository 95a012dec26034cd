"""The plugin's own files and texts."""

from __future__ import annotations

from pathlib import Path

from qgis.core import QgsApplication
from qgis.PyQt.QtCore import QCoreApplication, QLocale
from qgis.PyQt.QtGui import QIcon

ROOT = Path(__file__).parents[2]


def icon(name: str) -> QIcon:
    return QIcon(str(ROOT / "resources" / "icons" / f"{name}.svg"))


def translations_file(suffix: str) -> Path | None:
    """For QGIS's language."""
    names = QLocale(QgsApplication.locale()).name(), QgsApplication.locale()[:2]
    files = (ROOT / "i18n" / f"dcam_{name}{suffix}" for name in names)
    return next((file for file in files if file.is_file()), None)


def tr(template: str, **values: object) -> str:
    return str(QCoreApplication.translate("DCAM", template.encode())).format(**values)
