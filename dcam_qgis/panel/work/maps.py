"""The maps that are made from a label layer. Each has a folder of its own beside the labels."""

from __future__ import annotations

import csv
from pathlib import Path
from typing import Any

from qgis.core import (
    QgsLayerTreeLayer,
    QgsProcessingOutputLayerDefinition,
    QgsProject,
    QgsRasterLayer,
    QgsVectorLayer,
)

from ....engine.contract.classes import LandClass
from ...assets import tr
from ...layers.label_file import FIELD
from .runs import AlgorithmRun
from .workspace import Workspace, file_of

MAP, _LEGEND = "map.tif", "legend.txt"
_OPACITY = 0.6


def read_legend(folder: Path) -> list[LandClass]:
    with open(folder / _LEGEND, encoding="utf-8", newline="") as legend:
        return [LandClass(0, row["class"], row["color"]) for row in csv.DictReader(legend)]


class Maps:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._labels = workspace, file_of(workspace.labels.layer)
        self._labels_id = workspace.labels.layer.id()
        self._prefix = f"{self._labels.stem}-map-"

    def latest(self) -> Path | None:
        return self._folder(number) if (number := self._count()) else None

    def parameters(self, minutes: float) -> dict[str, Any]:
        """Of dcam:classify, for the next map. An interrupted run's folder is used again."""
        folder, workspace = self._folder(self._count() + 1), self._workspace
        folder.mkdir(exist_ok=True)
        with open(folder / _LEGEND, "w", encoding="utf-8", newline="") as legend:
            rows = [(each.name, each.name, each.color) for each in workspace.labels.classes()]
            csv.writer(legend).writerows([("value", "class", "color"), *rows])

        def loaded(name: str) -> QgsProcessingOutputLayerDefinition:
            return QgsProcessingOutputLayerDefinition(str(folder / name), QgsProject.instance())

        return dict.fromkeys(("VEGETATION", "BUILDINGS", "WATER", "ROADS")) | {
            "INPUT": workspace.image.id(),
            "MORE_BANDS": [each.id() for each in workspace.imagery[1:]] or None,
            "LABELS": workspace.labels.layer.id(),
            "CLASS_FIELD": FIELD,
            "UNDRAWN": "unknown",  # the preview has shown that the classes take all the ground
            "LEGEND_FILE": legend.name,
            "CORRECTIONS": workspace.labels.layer.id(),
            "MINUTES": minutes,
            "OUTPUT": loaded(MAP),
            "CLASS_LAYERS": loaded("layers.gpkg"),
            "CONFIDENCE": str(folder / "confidence.tif"),
            "MODEL": str(folder / "model.dcam"),
            "REPORT": str(folder / "training.html"),
        }

    def load(self, run: AlgorithmRun) -> None:
        """Under the labels, in place of earlier maps. Polygons are slow to draw, so they start hidden."""
        project, root = QgsProject.instance(), QgsProject.instance().layerTreeRoot()
        if (labels := root.findLayer(self._labels_id)) is None:
            return  # the project was closed meanwhile
        for node in self.shown():
            node.setItemVisibilityChecked(False)
        group = labels.parent().insertGroup(
            labels.parent().children().index(labels) + 1, tr("Map {number}", number=self._count())
        )
        waiting = run.context.layersToLoadOnCompletion()
        for source, details in sorted(waiting.items(), key=lambda each: -each[1].layerSortKey):
            is_map = details.outputName == "OUTPUT"
            layer = (QgsRasterLayer if is_map else QgsVectorLayer)(source, details.name)
            details.postProcessor().postProcessLayer(layer, run.context, run.feedback)
            layer.setOpacity(_OPACITY if is_map else 1)
            group.addLayer(project.addMapLayer(layer, False)).setItemVisibilityChecked(is_map)

    def shown(self) -> list[QgsLayerTreeLayer]:
        nodes = QgsProject.instance().layerTreeRoot().findLayers()
        folders = {self._folder(number + 1) for number in range(self._count())}
        return [
            node
            for node in nodes
            if node.isVisible()
            and node.layer() is not None
            and file_of(node.layer()).parent in folders
        ]

    def _folder(self, number: int) -> Path:
        return self._labels.with_name(f"{self._prefix}{number}")

    def _count(self) -> int:
        endings = {
            folder.name.removeprefix(self._prefix)
            for folder in self._labels.parent.iterdir()
            if folder.name.startswith(self._prefix) and (folder / MAP).exists()
        }
        return max(map(int, filter(str.isdecimal, endings)), default=0)
