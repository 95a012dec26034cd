"""dcam:train"""

from __future__ import annotations

from ...engine.contract import jobs
from ..assets import tr
from ..layers.inputs import Inputs
from ..parameters.form import Form
from ..parameters.images import add_images, read_images
from ..parameters.labels import add_labels, add_validation, read_labels, read_validation
from ..parameters.training import add_training, add_training_outputs, read_training
from .base import EngineAlgorithm


class Train(EngineAlgorithm):
    GROUP = "train"

    def displayName(self) -> str:
        return tr("Train a model")

    def shortHelpString(self) -> str:
        return tr(
            "Trains a network on an image and its labels. Draw examples of each class, and of “other” ground; you need not draw everything.\nTen polygons or twenty clicks a class are a good start. Look at the samples of each class in the report before you trust the model."
        )

    def declare(self, form: Form) -> None:
        add_images(form)
        add_labels(form)
        add_validation(form.advanced)
        add_training(form)
        add_training_outputs(form)

    def job(self, inputs: Inputs) -> jobs.Train:
        options = read_training(inputs)
        images, extents = read_images(inputs)
        validation, labels = read_validation(inputs, extents), read_labels(inputs, extents)
        return jobs.Train(
            images, labels, inputs.output("OUTPUT"), inputs.output("REPORT"), validation, options
        )
