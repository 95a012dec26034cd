"""The options and outputs that the training algorithms share."""

from __future__ import annotations

import time

from ...engine.contract import jobs
from ..assets import tr
from ..layers.inputs import Inputs
from .common import HTML_FILES, MODEL_FILES, add_device, add_reading, add_seed
from .form import Form


def add_training(form: Form) -> None:
    form.number(
        "MINUTES",
        tr("Minutes"),
        tr(
            "A cap on the whole run, which training fills. By default the length suits the labels and the device."
        ),
    )
    form.file(
        "BASE_MODEL",
        tr("Model to improve"),
        tr(
            "Continue from this model, with its architecture and class codes. New classes are added."
        ),
        MODEL_FILES,
    )
    more = form.advanced
    more.integer(
        "STEPS",
        tr("Steps"),
        tr("Train for this many steps. With the same seed, the result is repeatable."),
    )
    add_seed(more, jobs.Training.seed)
    more.choice(
        "MODEL_SIZE",
        tr("Model size"),
        tr(
            "fast suits a laptop; accurate needs a GPU or a long run; paper is the published network, from scratch."
        ),
        jobs.ModelSize,
    )
    more.choice(
        "ARCHITECTURE",
        tr("Architecture"),
        tr("dcam has a colour and a grey encoder. The others are variants for comparison."),
        jobs.Architecture,
    )
    more.text(
        "OBJECTS",
        tr("Classes to map one object at a time"),
        tr(
            "Names with commas between, such as tree, pond. Their labels need a polygon around each object. By default, buildings that are labelled so; “none” turns that off."
        ),
    )
    add_reading(more)
    add_device(more)
    more.file(
        "ENCODER_WEIGHTS",
        tr("Pretrained encoder file"),
        tr("For use offline: the encoder's model.safetensors, in place of the download."),
        "safetensors (*.safetensors)",
    )


def add_training_outputs(form: Form, model: str = "OUTPUT") -> None:
    text = tr("One file with all that segmenting needs.")
    form.file_output(model, tr("Model"), text, MODEL_FILES, required=model == "OUTPUT")
    form.file_output(
        "REPORT", tr("Report"), tr("Scores, curves and samples of each class."), HTML_FILES
    )
    form.figure("MIOU", tr("mIoU on the labels (not the accuracy of the map)"))
    form.figure("MIOU_BEFORE", tr("The same for the model to improve"))


def read_training(inputs: Inputs) -> jobs.Training:
    return jobs.Training(
        minutes=inputs.number("MINUTES"),
        steps=inputs.get("Int", "STEPS") or None,
        seed=inputs.get("Int", "SEED"),
        architecture=inputs.choice("ARCHITECTURE"),
        size=inputs.choice("MODEL_SIZE"),
        base_model=inputs.file("BASE_MODEL"),
        encoder_weights=inputs.file("ENCODER_WEIGHTS"),
        bands=inputs.numbers("BANDS"),
        resolution=inputs.number("RESOLUTION"),
        device=inputs.choice("DEVICE"),
        started=time.time(),
        objects=inputs.get("String", "OBJECTS") or jobs.Training.objects,
    )
