"""Any label layer as one to paint in. The original is left as it is."""

from __future__ import annotations

from pathlib import Path

from qgis.core import (
    Qgis,
    QgsFeature,
    QgsFeatureRequest,
    QgsGeometry,
    QgsProject,
    QgsRasterLayer,
    QgsVariantUtils,
    QgsVectorLayer,
)

from ....engine.contract import limits
from ....engine.contract.classes import (
    POINT_RADIUS,
    LandClass,
    is_standard,
    key_of,
    require_decoded,
)
from ....engine.contract.errors import DcamError
from ....engine.contract.jobs import Labels
from ...layers.label_file import FIELD, categories_of, create_label_file
from ...layers.raster_export import metres_a_unit
from .labels import polygons_of, with_class


def copy_labels(
    source: QgsVectorLayer, field: str, image: QgsRasterLayer, path: Path
) -> QgsVectorLayer:
    """What lies on the image, as polygons. With no field, the layer's name is the class."""
    project = QgsProject.instance()
    request = QgsFeatureRequest().setDestinationCrs(image.crs(), project.transformContext())
    request.setFilterRect(image.extent()).setLimit(limits.PANEL_SHAPES + 1)
    features = [each for each in source.getFeatures(request) if each.hasGeometry()]
    if len(features) > limits.PANEL_SHAPES:
        raise DcamError(
            "{layer} has more than {limit} shapes on the image, which is too many to paint in. "
            "Give it to “Make a map from labels” in the toolbox.",
            layer=source.name(),
            limit=f"{limits.PANEL_SHAPES:,}",
        )
    style = {key_of(row.value): row for row in categories_of(source, field)} if field else {}
    classes: list[LandClass] = []
    names: dict[int | str, str] = {}
    shapes = []
    for feature in features:
        value = feature[field] if field else source.name()
        if not QgsVariantUtils.isNull(value) and (text := str(value).strip()):
            require_decoded(text, source.name())
            row = style.get(key_of(text))
            key = key_of(name := (row and row.name.strip()) or text)
            if key not in names:
                names[key] = str(key) if isinstance(key, int) or is_standard(key) else name
                classes = with_class(
                    classes, names[key], row.color if row and not is_standard(key) else ""
                )
            shapes += [(part, names[key]) for part in polygons_of(_widened(feature, image))]
    if not shapes:
        raise DcamError(
            "No label lies on the image. Check that the labels have features with a class, "
            "and that their CRS and the image's are right."
        )
    layer = create_label_file(str(path), image.crs(), sorted(classes, key=lambda each: each.name))
    copies = [QgsFeature(layer.fields()) for _ in shapes]
    for copy, (shape, name) in zip(copies, shapes):
        copy.setGeometry(shape)
        copy[FIELD] = name
    if not layer.dataProvider().addFeatures(copies)[0]:
        raise DcamError(
            "Cannot write {path}: {cause}", path=path, cause=layer.dataProvider().lastError()
        )
    layer.updateExtents()
    return layer


def _widened(feature: QgsFeature, image: QgsRasterLayer) -> QgsGeometry:
    shape, pixel = feature.geometry(), image.rasterUnitsPerPixelX()
    if shape.type() == Qgis.GeometryType.Point:
        return shape.buffer(POINT_RADIUS * pixel, 3)
    if shape.type() == Qgis.GeometryType.Line:
        unit = metres_a_unit(image.extent(), image.crs()) if image.crs().isValid() else 1
        return shape.buffer(max(Labels.line_width / unit, pixel) / 2, 4)
    return shape
