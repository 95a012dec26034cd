"""The random points at which a map is checked. Each answer is on disk at once."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from qgis.core import (
    QgsReferencedPointXY,
    QgsVectorLayer,
)

from ....engine.contract.classes import STANDARD, LandClass
from ....engine.contract.errors import DcamError
from ....engine.contract.jobs import REFERENCE_FIELD
from .maps import MAP, read_legend

_POINTS, _LEAST_PER_CLASS = 150, 12


class Sample:
    def __init__(self, folder: Path) -> None:
        self._map, self.path = str(folder / MAP), folder / "check.gpkg"
        self.report = folder / "accuracy.html"
        self._layer: QgsVectorLayer | None = None
        self._ids: list[int] = []
        self.places: list[QgsReferencedPointXY] = []
        self.answers: list[str] = []

    def drawing(self) -> dict[str, Any]:
        """The parameters of dcam:samplepoints."""
        counts = {"COUNT": _POINTS, "LEAST_PER_CLASS": _LEAST_PER_CLASS}
        return {"INPUT": self._map, "OUTPUT": str(self.path)} | counts

    def assessing(self) -> dict[str, Any]:
        """The parameters of dcam:assess."""
        return {"INPUT": self._map, "LABELS": str(self.path), "REPORT": str(self.report)}

    def classes(self) -> list[LandClass]:
        """In the order of their keys when the map was made. The truth may be none of them."""
        classes = read_legend(self.path.parent)
        return classes if any(each.key == "other" for each in classes) else [*classes, STANDARD[0]]

    def read(self) -> None:
        self._layer = layer = QgsVectorLayer(str(self.path))
        if not (points := list(layer.getFeatures())):
            raise DcamError(
                "Cannot read {path}: {cause}", path=self.path, cause=layer.error().summary()
            )
        self._ids = [each.id() for each in points]
        self.places = [QgsReferencedPointXY(p.geometry().asPoint(), layer.crs()) for p in points]
        self.answers = [each[REFERENCE_FIELD] or "" for each in points]

    def answer(self, number: int, name: str) -> None:
        if self._layer is not None:
            provider, column = (
                self._layer.dataProvider(),
                self._layer.fields().indexOf(REFERENCE_FIELD),
            )
            if not provider.changeAttributeValues({self._ids[number]: {column: name}}):
                raise DcamError(
                    "Cannot write {path}: {cause}", path=self.path, cause=provider.lastError()
                )
            self.answers[number] = name

    def first_open(self) -> int:
        """The count of the points, once all are answered."""
        return [*self.answers, ""].index("")
