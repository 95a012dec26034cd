"""The label layer as a painting: a new shape covers what lay under it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from qgis.core import (
    Qgis,
    QgsCoordinateTransform,
    QgsFeature,
    QgsFeatureRequest,
    QgsGeometry,
    QgsProject,
    QgsReferencedGeometry,
    QgsVectorLayer,
)

from ....engine.contract import limits
from ....engine.contract.classes import STANDARD, LandClass, fold, key_of
from ....engine.contract.colours import colour_for
from ....engine.contract.jobs import Vector
from ....engine.contract.paths import split_layer
from ...assets import tr
from ...layers.destinations import source_of
from ...layers.label_file import FIELD, categories_of
from .history import Change, History


def with_class(classes: Sequence[LandClass], name: str, colour: str = "") -> list[LandClass]:
    """The panel knows a class by its name. The engine gives the codes."""
    limits.require_at_most(len(classes) + 1, limits.CLASSES, "The label set", "classes")
    standard = next((each.color for each in STANDARD if each.key == key_of(name)), "")
    colour = colour or standard or colour_for(fold(name), [each.color for each in classes])
    return [*classes, LandClass(0, name, colour.upper())]


def polygons_of(shape: QgsGeometry) -> list[QgsGeometry]:
    parts = shape.makeValid(Qgis.MakeValidMethod.Structure).asGeometryCollection()
    return [part for part in parts if part.area() > 0]


class Labels:
    """Every change may raise DcamError."""

    def __init__(self, layer: QgsVectorLayer) -> None:
        self.layer = layer
        self.history = History.of(layer)

    @property
    def vector(self) -> Vector:
        return Vector(*split_layer(source_of(self.layer)), FIELD)

    def counts(self) -> Counter[str]:
        """Of the shapes of each class."""
        request = QgsFeatureRequest().setFlags(Qgis.FeatureRequestFlag.NoGeometry)
        names = (feature[FIELD] for feature in self.layer.getFeatures(request))
        return Counter(name for name in names if isinstance(name, str) and name.strip())

    def classes(self) -> list[LandClass]:
        """Those of the style, and any others that QGIS's own tools have brought in."""
        rows = categories_of(self.layer, FIELD)
        colours = {
            row.value: row.color
            for row in rows
            if row.name and row.value not in ("", "NULL", "None")
        }
        classes: list[LandClass] = []
        for name in dict.fromkeys([*colours, *self.counts()]):
            classes = with_class(classes, name, colours.get(name, ""))
        return classes

    def paint(self, shape: QgsReferencedGeometry, name: str | None) -> object:
        """No class erases. Gives the history's token."""
        self.history.prepare()
        own = QgsGeometry(shape)
        own.transform(QgsCoordinateTransform(shape.crs(), self.layer.crs(), QgsProject.instance()))
        parts = polygons_of(own)
        own, removed = QgsGeometry.collectGeometry(parts), []
        added = [self._feature(part, name) for part in parts if name]
        for feature in self.layer.getFeatures(own.boundingBox()) if parts else ():
            if own.intersects(under := feature.geometry().makeValid()):
                removed.append(feature)
                added += [
                    self._feature(p, feature[FIELD]) for p in polygons_of(under.difference(own))
                ]
        title = tr("Paint {name}", name=name) if name else tr("Erase")
        return self.history.do(title, Change(removed, added)) if removed or added else None

    def add(self, name: str) -> str:
        """Gives the name of the class, which may have been there."""
        if same := self._like(name):
            return same
        self._change_classes(tr("Add a class"), with_class(self.classes(), name))
        return name

    def rename(self, old: str, new: str) -> str:
        """To the name of another class, this merges the two. Gives the name that is left."""
        if (same := self._like(new)) and same != old:
            title, classes = tr("Merge classes"), [c for c in self.classes() if c.name != old]
            new = same
        else:
            title = tr("Rename a class")
            classes = [replace(c, name=new) if c.name == old else c for c in self.classes()]
        self._change_classes(title, classes, old, new)
        return new

    def recolour(self, name: str, colour: str) -> None:
        classes = [replace(c, color=colour) if c.name == name else c for c in self.classes()]
        self._change_classes(tr("Recolour a class"), classes)

    def delete(self, name: str) -> None:
        classes = [each for each in self.classes() if each.name != name]
        self._change_classes(tr("Delete a class"), classes, name)

    def release(self) -> None:
        """Leaves the edit mode, unless QGIS's own tools have unsaved edits."""
        if not self.layer.isModified():
            self.layer.rollBack()

    def _like(self, name: str) -> str:
        return next((c.name for c in self.classes() if key_of(c.name) == key_of(name)), "")

    def _change_classes(
        self, title: str, classes: Iterable[LandClass], old: str = "", new: str = ""
    ) -> None:
        self.history.prepare()
        removed = [each for each in self.layer.getFeatures() if old and each[FIELD] == old]
        added = [self._feature(each.geometry(), new) for each in removed if new]
        self.history.do(title, Change(removed, added, (self.classes(), list(classes))))

    def _feature(self, shape: QgsGeometry, name: str) -> QgsFeature:
        feature = QgsFeature(self.layer.fields())
        feature.setGeometry(shape)
        feature[FIELD] = name
        return feature
