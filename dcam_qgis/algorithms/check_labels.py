"""dcam:checklabels"""

from __future__ import annotations

from ...engine.contract import jobs
from ..assets import tr
from ..layers.inputs import Inputs
from ..parameters.common import HTML_FILES, add_reading
from ..parameters.form import Form
from ..parameters.images import add_images, read_images
from ..parameters.labels import add_labels, read_labels
from .base import EngineAlgorithm


class CheckLabels(EngineAlgorithm):
    GROUP = "label"

    def displayName(self) -> str:
        return tr("Check labels")

    def shortHelpString(self) -> str:
        return tr(
            "Reads the labels as training would. Reports the area of each class, overlaps, repaired geometries, labels off the image or on no-data, classes too scarce to score, and how long training will take."
        )

    def declare(self, form: Form) -> None:
        add_images(form)
        add_labels(form)
        add_reading(form.advanced)
        form.file_output(
            "REPORT", tr("Report"), tr("What training would make of the labels."), HTML_FILES
        )
        form.layer_output("PROBLEMS", tr("Problems"), tr("A box around each problem."))

    def job(self, inputs: Inputs) -> jobs.CheckLabels:
        images, _ = read_images(inputs)
        return jobs.CheckLabels(
            images,
            read_labels(inputs),
            inputs.output("REPORT"),
            inputs.output("PROBLEMS"),
            inputs.numbers("BANDS"),
            inputs.number("RESOLUTION"),
        )
