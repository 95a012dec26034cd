"""dcam:change"""

from __future__ import annotations

from ...engine.contract import jobs
from ..assets import tr
from ..layers.inputs import Inputs
from ..parameters.common import HTML_FILES, TABLE_FILES
from ..parameters.form import Form
from .base import EngineAlgorithm


class Change(EngineAlgorithm):
    GROUP = "map"

    def displayName(self) -> str:
        return tr("Find change")

    def shortHelpString(self) -> str:
        return tr(
            "Compares two maps of one ground, whose classes are matched by name. Give the confidence of both: where they differ but are unsure, the ground is shown as uncertain and not as change."
        )

    def declare(self, form: Form) -> None:
        for name, title, confidence in (
            ("BEFORE", tr("Earlier map"), tr("Confidence of the earlier map")),
            ("AFTER", tr("Later map"), tr("Confidence of the later map")),
        ):
            form.raster(
                name,
                title,
                tr("A raster of class codes, such as “Segment an image” writes."),
                required=True,
            )
            form.raster(
                f"{name}_CONFIDENCE", confidence, tr("The confidence raster of the same run.")
            )
        form.number(
            "MIN_AREA",
            tr("Smallest change (m²)"),
            tr("Smaller patches join their largest neighbour. By default, nine pixels."),
        )
        form.advanced.integer(
            "TOLERANCE",
            tr("Misalignment to bear (pixels)"),
            tr("A border that has moved by no more than this is no change."),
            jobs.Change.tolerance,
        )
        form.raster_output(
            "OUTPUT",
            tr("Change"),
            tr("Each kind of change, no change, and uncertain."),
            required=True,
        )
        form.layer_output(
            "POLYGONS", tr("Changed ground"), tr("The patches of change, with their areas.")
        )
        form.file_output(
            "TABLE", tr("Table"), tr("The hectares that go from each class to each."), TABLE_FILES
        )
        form.file_output("REPORT", tr("Report"), tr("The same with a chart."), HTML_FILES)
        form.figure("CHANGED", tr("Share of the ground that has changed"))
        form.figure("UNCERTAIN", tr("Share of the ground that is uncertain"))

    def job(self, inputs: Inputs) -> jobs.Change:
        return jobs.Change(
            inputs.raster(inputs.raster_layer("BEFORE")),
            inputs.raster(inputs.raster_layer("AFTER")),
            inputs.output("OUTPUT"),
            inputs.optional_raster("BEFORE_CONFIDENCE"),
            inputs.optional_raster("AFTER_CONFIDENCE"),
            inputs.get("Double", "MIN_AREA") if inputs.is_set("MIN_AREA") else None,
            inputs.get("Int", "TOLERANCE"),
            inputs.output("POLYGONS"),
            inputs.output("TABLE"),
            inputs.output("REPORT"),
        )
