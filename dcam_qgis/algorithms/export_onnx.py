"""dcam:exportonnx"""

from __future__ import annotations

from ...engine.contract import jobs
from ..assets import tr
from ..layers.inputs import Inputs
from ..parameters.common import MODEL_FILES, add_model_to_use
from ..parameters.form import Form
from .base import EngineAlgorithm


class ExportOnnx(EngineAlgorithm):
    GROUP = "train"

    def displayName(self) -> str:
        return tr("Export a model to ONNX")

    def shortHelpString(self) -> str:
        return tr(
            "Writes a model as an ONNX file that follows the convention of the Deepness plugin."
        )

    def declare(self, form: Form) -> None:
        add_model_to_use(form, tr("The trained model."), MODEL_FILES)
        form.file_output(
            "OUTPUT",
            tr("ONNX model"),
            tr("The network, with its classes and scaling as metadata."),
            "ONNX (*.onnx)",
            required=True,
        )

    def job(self, inputs: Inputs) -> jobs.ExportOnnx:
        return jobs.ExportOnnx(inputs.file("MODEL"), inputs.output("OUTPUT"))
