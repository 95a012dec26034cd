"""dcam:createlabels"""

from __future__ import annotations

import re

from qgis.core import Qgis, QgsProcessingContext, QgsProcessingFeedback

from ...engine.contract.classes import STANDARD, Meaning, number_classes
from ..assets import tr
from ..layers.inputs import Inputs
from ..layers.label_file import create_label_file
from ..layers.loading import load_on_completion
from ..layers.places import home_folder, unused
from ..parameters.form import Form
from .base import Algorithm, Results, reported


class CreateLabels(Algorithm):
    GROUP = "label"

    def displayName(self) -> str:
        return tr("Create a label layer")

    def shortHelpString(self) -> str:
        return tr(
            "Creates an empty polygon layer with your classes, styled and ready to draw in. Save it to a file: a temporary layer is lost when QGIS closes."
        )

    def flags(self) -> Qgis.ProcessingAlgorithmFlags:
        return super().flags() | Qgis.ProcessingAlgorithmFlag.NoThreading

    def declare(self, form: Form) -> None:
        form.raster("INPUT", tr("Image"), tr("The layer takes this image's CRS."), required=True)
        form.text(
            "CLASSES",
            tr("Your classes"),
            tr("Names such as: forest, crops, bare soil, water. By default, the standard five."),
        )
        form.layer_output(
            "OUTPUT",
            tr("Labels"),
            tr("A new GeoPackage. An existing file is never replaced."),
            required=True,
        )
        form.offer("OUTPUT", str(unused(home_folder() / "labels.gpkg")))

    def processAlgorithm(
        self, parameters: Results, context: QgsProcessingContext, feedback: QgsProcessingFeedback
    ) -> Results:
        inputs = Inputs(self, parameters, context)
        with reported():
            names = filter(str.strip, re.split("[,;\n，；、]", inputs.get("String", "CLASSES")))
            classes = number_classes(map(Meaning, names)) or STANDARD
            path = inputs.output("OUTPUT")
            create_label_file(path, inputs.raster_layer("INPUT").crs(), classes)
        if inputs.to_load:
            load_on_completion(context, {path: inputs.to_load["OUTPUT"]}, "")
        return {"OUTPUT": path}
