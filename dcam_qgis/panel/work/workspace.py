"""An image and its labels. The label layer remembers the rest, so the project does."""

from __future__ import annotations

import re
import zlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from qgis.core import (
    QgsMapLayer,
    QgsProcessingContext,
    QgsProject,
    QgsRasterLayer,
    QgsVectorLayer,
)

from ....engine.contract.classes import STANDARD
from ....engine.contract.errors import DcamError
from ....engine.contract.jobs import Raster
from ....engine.contract.paths import file_identity, split_layer
from ...assets import tr
from ...layers.destinations import source_of
from ...layers.label_file import create_label_file, is_label_file
from ...layers.places import home_folder, is_lasting, unused
from ...layers.state import raster_state
from .composite import show_in_colour
from .labels import Labels
from .takeover import copy_labels

_IMAGERY, _IS_CURRENT = "dcam/imagery", "dcam/is_current"


def file_of(layer: QgsMapLayer) -> Path:
    return Path(split_layer(source_of(layer))[0])


def folder_for(image: QgsRasterLayer) -> Path:
    """Beside the image if it can be, so that every project finds the same labels."""
    file = file_of(image)
    if file.is_file() and is_lasting(file.parent):
        return (
            file.parent
            if file.parent.name.endswith("-dcam")
            else file.with_name(f"{file.stem}-dcam")
        )
    name = "-".join(re.findall(r"\w+", file.stem if file.is_file() else image.name()))[:40]
    return home_folder() / f"{name}-{zlib.crc32(image.source().encode()):08x}-dcam"


def earlier_labels(image: QgsRasterLayer) -> Path | None:
    return max(
        folder_for(image).glob("labels*.gpkg"), key=lambda f: f.stat().st_mtime, default=None
    )


class Workspace:
    def __init__(self, imagery: Sequence[QgsRasterLayer], layer: QgsVectorLayer) -> None:
        """The image comes first in `imagery`, and then its further bands."""
        self.imagery, self.image, self.labels = list(imagery), imagery[0], Labels(layer)
        self.layer_ids = {each.id() for each in (*imagery, layer)}

    @classmethod
    def of_project(cls) -> Workspace | None:
        """The one that was last worked on."""
        project = QgsProject.instance()
        for layer in project.mapLayers().values():
            if layer.customProperty(_IS_CURRENT) and is_label_file(layer):
                imagery = list(map(project.mapLayer, layer.customProperty(_IMAGERY, "").split()))
                if all(each is not None and each.isValid() for each in imagery):
                    return cls(imagery, layer)
        return None

    @classmethod
    def start(
        cls, imagery: Sequence[QgsRasterLayer], given: QgsVectorLayer | None, field: str
    ) -> Workspace:
        project, layer = QgsProject.instance(), _label_layer(imagery[0], given, field)
        if project.mapLayer(layer.id()) is None:
            layer.setName(tr("Labels of {image}", image=imagery[0].name()))
            project.addMapLayer(layer, False)
            show_in_colour(imagery, file_of(layer).parent)
            project.layerTreeRoot().insertLayer(0, layer)
        for each, is_shown in ((given, False), (layer, True), (imagery[0], True)):
            if each is not None and (node := project.layerTreeRoot().findLayer(each)):
                node.setItemVisibilityChecked(is_shown)
        for each in project.mapLayers().values():
            each.removeCustomProperty(_IS_CURRENT)
        layer.setCustomProperty(_IS_CURRENT, "yes")
        layer.setCustomProperty(_IMAGERY, " ".join(each.id() for each in imagery))
        project.setDirty()
        return cls(imagery, layer)

    def raster(self) -> Raster:
        context = QgsProcessingContext()
        context.setProject(QgsProject.instance())
        image, *more = (raster_state(each, each.source(), context) for each in self.imagery)
        return replace(image, more_bands=tuple(more))


def _label_layer(image: QgsRasterLayer, given: QgsVectorLayer | None, field: str) -> QgsVectorLayer:
    if given is not None and is_label_file(given) and is_lasting(file_of(given).parent):
        return given
    if given is None and (path := earlier_labels(image)):
        for layer in QgsProject.instance().mapLayers().values():
            is_same = file_identity(str(file_of(layer))) == file_identity(str(path))
            if is_same and isinstance(layer, QgsVectorLayer) and is_label_file(layer):
                return layer
        if is_label_file(layer := QgsVectorLayer(str(path))):
            return layer
    folder = folder_for(image)
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise DcamError(
            "Cannot write {path}: {cause}", path=folder, cause=error.strerror
        ) from error
    path = unused(folder / "labels.gpkg")
    if given is None:
        return create_label_file(str(path), image.crs(), STANDARD)
    return copy_labels(given, field, image, path)
