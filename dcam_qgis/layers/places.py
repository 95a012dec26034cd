"""Where work is kept when the user names no file."""

from __future__ import annotations

import os
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from qgis.core import QgsProcessingUtils, QgsProject
from qgis.PyQt.QtCore import QStandardPaths


def is_lasting(folder: Path) -> bool:
    """QGIS empties its temporary folder as it closes."""
    temporary = Path(QgsProcessingUtils.tempFolder())
    return folder.is_dir() and os.access(folder, os.W_OK) and not folder.is_relative_to(temporary)


def home_folder() -> Path:
    """The project's, or else the user's."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folders = map(Path, filter(None, [QgsProject.instance().homePath(), documents]))
    return next(filter(is_lasting, folders), Path.home())


def numbered(path: Path) -> Iterator[Path]:
    yield path
    yield from (path.with_stem(f"{path.stem}-{number}") for number in count(2))


def unused(path: Path) -> Path:
    return next(each for each in numbered(path) if not each.exists())
