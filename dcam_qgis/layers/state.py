"""What QGIS knows of a layer or an extent that no file does, in the terms of a job."""

from __future__ import annotations

import math
from collections.abc import Sequence

from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsCsException,
    QgsProcessingContext,
    QgsRasterLayer,
    QgsRectangle,
    QgsReferencedRectangle,
)

from ...engine.contract.jobs import Datums, Extent, Raster, Transformation


def raster_state(layer: QgsRasterLayer, path: str, context: QgsProcessingContext) -> Raster:
    provider = layer.dataProvider()
    bands = range(1, provider.bandCount() + 1)
    return Raster(
        path,
        wkt(layer.crs()) if layer.crs() != provider.crs() else "",
        tuple(
            (band, _bound(each.min(), -math.inf), _bound(each.max(), math.inf))
            for band in bands
            for each in provider.userNoDataValues(band)
        ),
        all(
            provider.useSourceNoDataValue(b) or not provider.sourceHasNoDataValue(b) for b in bands
        ),
        datums=_datums(context),
    )


def job_extent(extent: QgsReferencedRectangle) -> Extent:
    corners = extent.xMinimum(), extent.yMinimum(), extent.xMaximum(), extent.yMaximum()
    return Extent(*corners, wkt(extent.crs()))


def bounds(
    extents: Sequence[QgsReferencedRectangle],
    crs: QgsCoordinateReferenceSystem,
    context: QgsProcessingContext,
) -> QgsRectangle | None:
    """A rectangle around all the extents; None if there is none, or none in this CRS."""
    around = QgsRectangle()
    try:
        for extent in extents:
            transform = QgsCoordinateTransform(extent.crs(), crs, context.transformContext())
            around.combineExtentWith(transform.transformBoundingBox(extent))
    except QgsCsException:
        return None
    return None if around.isNull() else around


def passes_180(extent: QgsReferencedRectangle) -> bool:
    return bool(extent.crs().isGeographic()) and max(-extent.xMinimum(), extent.xMaximum()) > 180


def _datums(context: QgsProcessingContext) -> Datums:
    chosen = []
    for ends, operation in context.transformContext().coordinateOperations().items():
        source, target = (wkt(QgsCoordinateReferenceSystem(end)) for end in ends)
        chosen += [Transformation(source, target, operation)] if operation else []
    project = context.project()
    return Datums(tuple(chosen), wkt(project.crs()) if chosen and project else "")


def wkt(crs: QgsCoordinateReferenceSystem) -> str:
    return str(crs.toWkt(Qgis.CrsWktVariant.Preferred))


def _bound(value: float, unbounded: float) -> float:
    return unbounded if math.isnan(value) else value
