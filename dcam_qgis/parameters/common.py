"""Single parameters that several algorithms declare alike."""

from __future__ import annotations

from ...engine.contract import jobs
from ..assets import tr
from ..layers.last_model import last_model
from .form import Form

MODEL_FILES = "DCAM (*.dcam)"
TABLE_FILES = "CSV (*.csv);;Excel (*.xlsx)"
HTML_FILES = "HTML (*.html)"


def add_more_bands(form: Form) -> None:
    form.rasters(
        "MORE_BANDS",
        tr("More bands"),
        tr(
            "Rasters whose bands follow those of the image: band files, a height model, an earlier date. On any grid."
        ),
    )
    form.advanced.raster(
        "MASK",
        tr("Mask"),
        tr(
            "A raster that marks pixels as no-data, such as clouds. It may be the image itself, if one of its bands is a mask."
        ),
    )
    form.advanced.text(
        "MASK_VALUES",
        tr("Mask values"),
        tr("The values that mask, such as 2,4. By default, all but 0."),
    )


def add_reading(form: Form) -> None:
    form.text(
        "BANDS",
        tr("Bands"),
        tr(
            "Band numbers such as 1,2,3, which count on through the further bands. By default, those of the model, or all but alpha."
        ),
    )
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


def add_class_raster(form: Form) -> None:
    form.raster(
        "INPUT",
        tr("Map"),
        tr("A raster of class codes, such as “Segment an image” writes."),
        required=True,
    )


def add_min_area(form: Form) -> None:
    form.number(
        "MIN_AREA",
        tr("Smallest polygon (m²)"),
        tr("Smaller patches join their largest neighbour. Without a CRS the area is in map units."),
        jobs.Vectorize.min_area,
    )


def add_model_to_use(form: Form, text: str, kinds: str) -> None:
    form.file("MODEL", tr("Model"), text, kinds, required=True)
    form.offer("MODEL", last_model())


def add_model(form: Form) -> None:
    form.file(
        "MODEL",
        tr("Model"),
        tr("Says where the training labels lay, for a class raster that no longer does so itself."),
        MODEL_FILES,
    )


def add_seed(form: Form, default: int) -> None:
    form.integer(
        "SEED", tr("Random seed"), tr("Another seed gives another random choice."), default
    )
