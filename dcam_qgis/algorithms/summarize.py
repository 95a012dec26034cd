"""dcam:summarize"""

from __future__ import annotations

from ...engine.contract import jobs
from ..assets import tr
from ..layers.inputs import Inputs
from ..parameters.common import HTML_FILES, TABLE_FILES, add_class_raster
from ..parameters.form import POLYGONS, Form
from .base import EngineAlgorithm


class Summarize(EngineAlgorithm):
    GROUP = "map"

    def displayName(self) -> str:
        return tr("Hectares by zone")

    def shortHelpString(self) -> str:
        return tr(
            "Gives the true area and the share of each class in each zone, such as a district or a parcel. Pixels that a border cuts are divided exactly."
        )

    def declare(self, form: Form) -> None:
        add_class_raster(form)
        form.features(
            "ZONES",
            tr("Zones"),
            tr("Polygons, which may overlap. By default, the whole map."),
            POLYGONS,
        )
        form.field(
            "ZONE_FIELD",
            tr("Field that names the zones"),
            tr("By default one called “name”, or else the zones are numbered."),
            "ZONES",
        )
        form.file_output(
            "OUTPUT", tr("Table"), tr("A row for each zone and class."), TABLE_FILES, required=True
        )
        form.file_output("REPORT", tr("Report"), tr("The same with a chart."), HTML_FILES)
        form.figure("ZONE_COUNT", tr("Number of zones"))

    def job(self, inputs: Inputs) -> jobs.Summarize:
        field = inputs.get("String", "ZONE_FIELD")
        inputs.require_field("ZONES", field)
        return jobs.Summarize(
            inputs.raster(inputs.raster_layer("INPUT")),
            inputs.output("OUTPUT"),
            inputs.vector("ZONES", extra_fields=[field or "name"]),
            field,
            inputs.output("REPORT"),
        )
