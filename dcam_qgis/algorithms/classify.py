"""dcam:classify"""

from __future__ import annotations

from ...engine.contract import jobs
from ..assets import tr
from ..layers.inputs import Inputs
from ..parameters.form import Form
from ..parameters.images import add_image, read_images
from ..parameters.labels import (
    add_labels,
    add_validation,
    labelled_ground,
    read_labels,
    read_validation,
)
from ..parameters.mapping import add_map_outputs, add_mapping, mapped_ground, read_mapping
from ..parameters.training import add_training, add_training_outputs, read_training
from .base import EngineAlgorithm


class Classify(EngineAlgorithm):
    GROUP = "map"

    def displayName(self) -> str:
        return tr("Make a map from labels")

    def shortHelpString(self) -> str:
        return tr(
            "Trains a model on an image and its labels, and maps the image with it. Ten polygons or twenty clicks a class are a good start.\nThe DCAM panel, in the Raster menu, shows the map while you draw."
        )

    def declare(self, form: Form) -> None:
        add_image(form)
        add_labels(form)
        add_validation(form.advanced)
        add_training(form)
        add_mapping(form)
        add_map_outputs(form)
        add_training_outputs(form, "MODEL")

    def job(self, inputs: Inputs) -> jobs.Classify:
        options = read_training(inputs)
        [image], extents = read_images(inputs, labelled_ground(inputs) + mapped_ground(inputs))
        return jobs.Classify(
            image,
            read_labels(inputs, extents),
            validation=read_validation(inputs, extents),
            model=inputs.output("MODEL"),
            report=inputs.output("REPORT"),
            options=options,
            **read_mapping(inputs),
        )
