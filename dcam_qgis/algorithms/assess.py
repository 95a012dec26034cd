"""dcam:assess"""

from __future__ import annotations

from ...engine.contract import jobs
from ..assets import tr
from ..layers.inputs import Inputs
from ..parameters.common import HTML_FILES, add_class_raster, add_model
from ..parameters.form import Form
from ..parameters.labels import add_labels, read_labels
from .base import EngineAlgorithm


class Assess(EngineAlgorithm):
    GROUP = "accuracy"

    def displayName(self) -> str:
        return tr("Assess accuracy")

    def shortHelpString(self) -> str:
        return tr(
            "Scores a class raster against reference polygons, points or a raster. Reference data on the training labels is left out and counted.\nGiven a filled-in layer from “Draw sample points”, it also estimates the true area of each class, with 95% intervals."
        )

    def declare(self, form: Form) -> None:
        add_class_raster(form)
        add_labels(form)
        add_model(form.advanced)
        form.file_output("REPORT", tr("Report"), tr("The accuracy statement."), HTML_FILES)
        form.file_output(
            "TABLE",
            tr("Table"),
            tr("The scores of each class and the confusion matrix."),
            "CSV (*.csv)",
            by_default=False,
        )
        form.raster_output("ERRORS", tr("Errors"), tr("Where the map is right and wrong."))
        for name, title in (
            ("PA", tr("Pixel accuracy")),
            ("PA_MARGIN", tr("Half of its 95% interval, from sample points")),
            ("MPA", tr("Mean class accuracy")),
            ("MIOU", "mIoU"),
            ("KAPPA", "Kappa"),
            ("OBJECT_F1", tr("F1 of whole objects")),
            ("OBJECT_COUNT", tr("Objects in the map")),
            ("REFERENCE_COUNT", tr("Objects in the reference")),
            ("LEFT_OUT", tr("Reference pixels or points left out")),
        ):
            form.figure(name, title)

    def job(self, inputs: Inputs) -> jobs.Assess:
        return jobs.Assess(
            inputs.raster(inputs.raster_layer("INPUT")),
            read_labels(inputs),
            inputs.file("MODEL"),
            inputs.output("REPORT"),
            inputs.output("TABLE"),
            inputs.output("ERRORS"),
        )
