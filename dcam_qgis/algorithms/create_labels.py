"""dcam:createlabels"""

from __future__ import annotations

from pathlib import Path

from qgis.core import (
    Qgis,
    QgsField,
    QgsFields,
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsVectorFileWriter,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import QMetaType
from qgis.PyQt.QtXml import QDomDocument

from ...engine.contract.classes import STANDARD
from ...engine.contract.errors import DcamError
from ...engine.contract.paths import require_suffix
from ...engine.maps import styles
from ..assets import tr
from ..layers.inputs import Inputs
from ..layers.loading import load_on_completion
from ..parameters.form import Form
from .base import Algorithm, Results, reported


class CreateLabels(Algorithm):
    GROUP = "label"

    def displayName(self) -> str:
        return tr("Create a label layer")

    def shortHelpString(self) -> str:
        return tr(
            "Creates an empty polygon layer with the standard classes, styled and ready to draw in. Save it to a file: a temporary layer is lost when QGIS closes."
        )

    def flags(self) -> Qgis.ProcessingAlgorithmFlags:
        return super().flags() | Qgis.ProcessingAlgorithmFlag.NoThreading

    def declare(self, form: Form) -> None:
        form.raster("INPUT", tr("Image"), tr("The layer takes this image's CRS."), required=True)
        form.layer_output(
            "OUTPUT",
            tr("Labels"),
            tr("A new GeoPackage. An existing file is never replaced."),
            required=True,
        )

    def processAlgorithm(
        self, parameters: Results, context: QgsProcessingContext, feedback: QgsProcessingFeedback
    ) -> Results:
        inputs = Inputs(self, parameters, context)
        with reported():
            path, crs = inputs.output("OUTPUT"), inputs.raster_layer("INPUT").crs()
            require_suffix(path, ["gpkg"])
            if Path(path).exists():
                raise DcamError(
                    "{path} exists, and may hold labels. Choose another name.", path=path
                )
            fields = QgsFields()
            fields.append(QgsField("class", QMetaType.Type.QString))
            writer = QgsVectorFileWriter.create(
                path,
                fields,
                Qgis.WkbType.MultiPolygon,
                crs,
                context.transformContext(),
                QgsVectorFileWriter.SaveVectorOptions(),
            )
            if writer.errorMessage():
                raise DcamError(
                    "Cannot write {path}: {cause}", path=path, cause=writer.errorMessage()
                )
            del writer
        layer, style = QgsVectorLayer(path), QDomDocument()
        style.setContent(styles.categorized(STANDARD, to_draw_in=True))
        layer.importNamedStyle(style)
        save = getattr(layer, "saveStyleToDatabaseV2", layer.saveStyleToDatabase)  # from QGIS 3.44
        save("DCAM", "", True, "")
        if inputs.to_load:
            load_on_completion(context, {path: inputs.to_load["OUTPUT"]}, "")
        return {"OUTPUT": path}
