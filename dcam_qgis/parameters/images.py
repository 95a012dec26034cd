"""The imagery under the labels."""

from __future__ import annotations

from qgis.core import QgsProcessingParameterExtent, QgsReferencedRectangle

from ...engine.contract.jobs import Raster
from ..assets import tr
from ..layers.inputs import Inputs
from .common import add_more_bands
from .form import Form
from .labels import labelled_ground


def add_image(form: Form) -> None:
    form.raster(
        "INPUT",
        tr("Image"),
        tr("The imagery under the labels. Any raster layer, web layers included."),
        required=True,
    )
    add_more_bands(form)


def add_images(form: Form) -> None:
    add_image(form)
    form.advanced.rasters(
        "MORE_INPUTS",
        tr("More images"),
        tr("Further imagery of the same kind under the same labels."),
    )
    form.advanced.add(
        QgsProcessingParameterExtent("EXTENT", tr("Extent of a web layer")),
        tr("What to fetch of a web layer. By default, the extent of the labels."),
    )


def read_images(
    inputs: Inputs, fetched: list[QgsReferencedRectangle] | None = None
) -> tuple[tuple[Raster, ...], list[QgsReferencedRectangle]]:
    """The images, and where they lie. `fetched` says what is wanted of a web layer."""
    layers = [inputs.raster_layer("INPUT"), *inputs.raster_layers("MORE_INPUTS")]
    extent = inputs.extent()
    fetched = fetched or (labelled_ground(inputs) if extent is None else [extent])
    images = tuple(inputs.image(layer, fetched, fetch_only=True) for layer in layers)
    return images, [QgsReferencedRectangle(layer.extent(), layer.crs()) for layer in layers]
