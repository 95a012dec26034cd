"""dcam:segment"""

from __future__ import annotations

from ...engine.contract import jobs
from ..assets import tr
from ..layers.inputs import Inputs
from ..parameters.common import add_device, add_model_to_use, add_more_bands, add_reading
from ..parameters.form import Form
from ..parameters.mapping import add_map_outputs, add_mapping, mapped_ground, read_mapping
from .base import EngineAlgorithm


class Segment(EngineAlgorithm):
    GROUP = "map"

    def displayName(self) -> str:
        return tr("Segment an image")

    def shortHelpString(self) -> str:
        return tr(
            "Maps an image of any size with a trained model, as a class raster and as styled polygon layers.\nIf a run is interrupted, run it again with the same output file and it continues where it stopped."
        )

    def declare(self, form: Form) -> None:
        form.raster(
            "INPUT",
            tr("Image"),
            tr("Imagery of the kind that the model was trained on."),
            required=True,
        )
        form.rasters(
            "MORE_INPUTS",
            tr("More sheets"),
            tr(
                "Further sheets of the same mosaic, which give one map. They may overlap, or differ in CRS or resolution."
            ),
        )
        add_more_bands(form)
        add_model_to_use(
            form,
            tr("A .dcam file, or an ONNX segmentation model made for Deepness."),
            "DCAM, ONNX (*.dcam *.onnx)",
        )
        add_mapping(form)
        more = form.advanced
        add_reading(more)
        add_device(more)
        more.text(
            "SCHEDULER",
            tr("Dask scheduler"),
            tr(
                "An address such as tls://host:8786. Its workers must see the image and the model at the same paths."
            ),
        )
        add_map_outputs(form)

    def job(self, inputs: Inputs) -> jobs.Segment:
        layers = [inputs.raster_layer("INPUT"), *inputs.raster_layers("MORE_INPUTS")]
        # A sheet may lie outside the extent.
        image, *sheets = (
            inputs.image(each, mapped_ground(inputs), len(layers) > 1) for each in layers
        )
        return jobs.Segment(
            image=image,
            more_inputs=tuple(sheets),
            model=inputs.file("MODEL"),
            bands=inputs.numbers("BANDS"),
            resolution=inputs.number("RESOLUTION"),
            device=inputs.choice("DEVICE"),
            scheduler=inputs.get("String", "SCHEDULER").strip(),
            **read_mapping(inputs),
        )
