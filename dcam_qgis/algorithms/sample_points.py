"""dcam:samplepoints"""

from __future__ import annotations

from qgis.core import Qgis

from ...engine.contract import jobs
from ..assets import tr
from ..layers.inputs import Inputs
from ..parameters.common import add_class_raster, add_model, add_seed
from ..parameters.form import Form
from .base import EngineAlgorithm


class SamplePoints(EngineAlgorithm):
    GROUP = "accuracy"

    def displayName(self) -> str:
        return tr("Draw sample points")

    def shortHelpString(self) -> str:
        return tr(
            "Draws a stratified random sample of the map, away from the training labels. Choose the true class of every point in its form, without moving or deleting any, then give the layer to “Assess accuracy”."
        )

    def declare(self, form: Form) -> None:
        add_class_raster(form)
        form.integer(
            "COUNT",
            tr("Number of points"),
            tr("Shared between the classes by area."),
            jobs.SamplePoints.count,
        )
        form.advanced.integer(
            "LEAST_PER_CLASS",
            tr("Least points in a class"),
            tr("Rare classes get this many, if the number of points allows."),
            jobs.SamplePoints.least_per_class,
        )
        add_seed(form.advanced, jobs.SamplePoints.seed)
        add_model(form.advanced)
        form.layer_output(
            "OUTPUT",
            tr("Sample points"),
            tr("Points with an empty field “reference”."),
            Qgis.ProcessingSourceType.VectorPoint,
            required=True,
        )

    def job(self, inputs: Inputs) -> jobs.SamplePoints:
        return jobs.SamplePoints(
            inputs.raster(inputs.raster_layer("INPUT")),
            inputs.output("OUTPUT"),
            inputs.file("MODEL"),
            *(inputs.get("Int", name) for name in ("COUNT", "LEAST_PER_CLASS", "SEED")),
        )
