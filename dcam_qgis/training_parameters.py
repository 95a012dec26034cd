"""The options and outputs that both training algorithms share."""

from __future__ import annotations

import time

from ..engine import jobs
from .form import Form
from .inputs import Inputs
from .resources import tr

MODEL_FILES = "DCAM (*.dcam)"
HTML_FILES = "HTML (*.html)"


def add_reading(form: Form) -> None:
    form.text(
        "BANDS",
        tr("Bands"),
        tr("Band numbers such as 1,2,3. By default, those of the model, or all but alpha."),
    )
    add_resolution(form)


def add_resolution(form: Form) -> None:
    form.number(
        "RESOLUTION",
        tr("Ground resolution (m)"),
        tr(
            "Metres a pixel at which to read the imagery. By default, the model's or else the image's own. Web layers need it."
        ),
    )


def add_device(form: Form) -> None:
    form.choice(
        "DEVICE",
        tr("Device"),
        tr("auto takes a GPU if one works, and otherwise the CPU."),
        jobs.Device,
    )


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
    more.integer(
        "SEED",
        tr("Random seed"),
        tr("Another seed gives another random choice."),
        jobs.Training.seed,
    )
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
    add_reading(more)
    add_device(more)
    more.file(
        "ENCODER_WEIGHTS",
        tr("Pretrained encoder file"),
        tr("For use offline: the encoder's model.safetensors, in place of the download."),
        "safetensors (*.safetensors)",
    )
    form.file_output(
        "OUTPUT",
        tr("Model"),
        tr("One file with all that segmenting needs."),
        MODEL_FILES,
        required=True,
    )
    form.file_output(
        "REPORT", tr("Report"), tr("Scores, curves and samples of each class."), HTML_FILES
    )
    form.figure("MIOU", tr("Hold-out mIoU"))
    form.figure("MIOU_BEFORE", tr("Hold-out mIoU of the model to improve"))


def read_training(inputs: Inputs) -> jobs.Training:
    return jobs.Training(
        minutes=inputs.number("MINUTES"),
        steps=inputs.get("Int", "STEPS") or None,
        seed=inputs.get("Int", "SEED"),
        architecture=inputs.choice("ARCHITECTURE"),
        size=inputs.choice("MODEL_SIZE"),
        base_model=inputs.file("BASE_MODEL"),
        encoder_weights=inputs.file("ENCODER_WEIGHTS"),
        bands=inputs.bands(),
        resolution=inputs.number("RESOLUTION"),
        device=inputs.choice("DEVICE"),
        started=time.time(),
    )
