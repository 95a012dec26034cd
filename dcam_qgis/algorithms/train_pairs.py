"""dcam:trainpairs"""

from __future__ import annotations

from ...engine.contract import jobs
from ..assets import tr
from ..layers.inputs import Inputs
from ..parameters.form import Form
from ..parameters.labels import add_legend, add_undrawn, read_legend
from ..parameters.training import add_training, add_training_outputs, read_training
from .base import EngineAlgorithm


class TrainPairs(EngineAlgorithm):
    GROUP = "train"

    def displayName(self) -> str:
        return tr("Train a model on a folder of pairs")

    def shortHelpString(self) -> str:
        return tr(
            "Trains a network on images that each have a label raster. In a folder of its own, a label file has the name of its image. In the same folder, its name adds _labels, _class, _mask or _gt."
        )

    def declare(self, form: Form) -> None:
        form.folder(
            "IMAGE_FOLDER",
            tr("Image folder"),
            tr("The images. Subfolders are not searched."),
            required=True,
        )
        form.folder(
            "LABEL_FOLDER",
            tr("Label folder"),
            tr("The label rasters. By default, the image folder."),
        )
        form.folder(
            "MORE_BANDS_FOLDER",
            tr("Folder of more bands"),
            tr(
                "For each image, a raster of the same name whose bands follow its own: another date, to learn change, or heights."
            ),
        )
        add_legend(form)
        add_undrawn(form.advanced)
        add_training(form)
        add_training_outputs(form)

    def job(self, inputs: Inputs) -> jobs.TrainPairs:
        return jobs.TrainPairs(
            inputs.file("IMAGE_FOLDER"),
            inputs.output("OUTPUT"),
            inputs.file("LABEL_FOLDER"),
            read_legend(inputs),
            inputs.output("REPORT"),
            read_training(inputs),
            inputs.file("MORE_BANDS_FOLDER"),
        )
