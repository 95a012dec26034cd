"""A feature source as a file, with its selection, filter, unsaved edits and CRS."""

from __future__ import annotations

from dataclasses import dataclass

from qgis.core import (
    Qgis,
    QgsCoordinateTransformContext,
    QgsFeature,
    QgsFeatureRequest,
    QgsFeedback,
    QgsField,
    QgsFields,
    QgsProcessingFeatureSource,
    QgsRectangle,
    QgsVectorFileWriter,
    QgsVectorLayer,
)

from ...engine.contract import limits
from ...engine.contract.errors import DcamError
from ..process.child import CanceledError


@dataclass
class VectorExport:
    source: QgsProcessingFeatureSource
    fields: list[str]
    path: str
    within: QgsRectangle | None = None

    def run(self, feedback: QgsFeedback) -> None:
        """Invalid geometries are passed on, for the engine to repair and count."""
        title = self.source.sourceName()
        if self.within is None:
            limits.require_at_most(self.source.featureCount(), limits.FEATURES, title, "features")
        columns = [self.source.fields().lookupField(name) for name in self.fields]
        fields = QgsFields()
        for column in columns:
            field = self.source.fields().at(column)
            fields.append(QgsField(field.name(), field.type()))
        options = QgsVectorFileWriter.SaveVectorOptions()
        options.layerOptions = ["SPATIAL_INDEX=NO", "FID=dcam_row"]
        writer = QgsVectorFileWriter.create(
            self.path,
            fields,
            Qgis.WkbType.Unknown,
            self.source.sourceCrs(),
            QgsCoordinateTransformContext(),
            options,
        )
        request = QgsFeatureRequest().setSubsetOfAttributes(columns)
        if self.within is not None:
            request.setFilterRect(self.within)
        unchecked = Qgis.ProcessingFeatureSourceFlag.SkipGeometryValidityChecks
        copy, count = QgsFeature(fields), 0
        try:
            for feature in self.source.getFeatures(request, unchecked):
                if feedback.isCanceled():
                    raise CanceledError
                copy.setGeometry(feature.geometry())
                copy.setAttributes([feature.attribute(column) for column in columns])
                count += 1
                if not writer.addFeature(copy):
                    raise DcamError(
                        "Cannot read {path}: {cause}", path=title, cause=writer.errorMessage()
                    )
        finally:
            del writer  # closes the file
        saved = QgsVectorLayer(
            self.path, "", "ogr", QgsVectorLayer.LayerOptions(loadDefaultStyle=False)
        )
        if not saved.isValid() or saved.featureCount() != count:  # the writer keeps that to itself
            raise DcamError(
                "Cannot write {path}; is the disk full? {cause}", path=self.path, cause=""
            )

    def close(self) -> None:
        self.source = None
