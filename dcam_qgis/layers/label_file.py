"""A label layer's classes as its style shows them, and the GeoPackages that we make to draw in."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from qgis.core import (
    Qgis,
    QgsCategorizedSymbolRenderer,
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransformContext,
    QgsField,
    QgsFields,
    QgsVectorFileWriter,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import QMetaType
from qgis.PyQt.QtXml import QDomDocument

from ...engine.contract.classes import LandClass
from ...engine.contract.errors import DcamError
from ...engine.contract.jobs import LegendRow
from ...engine.contract.paths import require_suffix
from ...engine.maps import styles

FIELD = "class"
_STYLE = "DCAM"


def create_label_file(
    path: str, crs: QgsCoordinateReferenceSystem, classes: Sequence[LandClass]
) -> QgsVectorLayer:
    require_suffix(path, ["gpkg"])
    if Path(path).exists():
        raise DcamError("{path} exists, and may hold labels. Choose another name.", path=path)
    fields = QgsFields()
    fields.append(QgsField(FIELD, QMetaType.Type.QString))
    writer = QgsVectorFileWriter.create(
        path,
        fields,
        Qgis.WkbType.MultiPolygon,
        crs,
        QgsCoordinateTransformContext(),
        QgsVectorFileWriter.SaveVectorOptions(),
    )
    if writer.errorMessage():
        raise DcamError("Cannot write {path}: {cause}", path=path, cause=writer.errorMessage())
    del writer
    layer = QgsVectorLayer(path)
    save_classes(layer, classes)
    return layer


def save_classes(layer: QgsVectorLayer, classes: Sequence[LandClass]) -> None:
    """As the layer's style, and as its file's."""
    style = QDomDocument()
    style.setContent(styles.categorized(classes, to_draw_in=True))
    layer.importNamedStyle(style)
    save = getattr(layer, "saveStyleToDatabaseV2", layer.saveStyleToDatabase)  # from QGIS 3.44
    save(_STYLE, "", True, "")


def is_label_file(layer: QgsVectorLayer) -> bool:
    """Whether `create_label_file` made it."""
    is_package = layer.isValid() and layer.storageType() == "GPKG"
    if not is_package or layer.fields().names() != ["fid", FIELD]:
        return False
    count, _, names, *_ = layer.listStylesInDatabase()
    return _STYLE in names[:count]


def styled_field(layer: QgsVectorLayer | None) -> str:
    renderer = None if layer is None else layer.renderer()
    return (
        renderer.classAttribute().strip('"')
        if isinstance(renderer, QgsCategorizedSymbolRenderer)
        else ""
    )


def categories_of(layer: QgsVectorLayer | None, field: str) -> list[LegendRow]:
    if layer is None or styled_field(layer).casefold() != field.casefold():
        return []
    return [
        LegendRow(str(value), category.label(), category.symbol().color().name())
        for category in layer.renderer().categories()
        if category.symbol()
        for value in (
            category.value() if isinstance(category.value(), list) else [category.value()]
        )
    ]
