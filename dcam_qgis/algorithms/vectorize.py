"""dcam:vectorize"""

from __future__ import annotations

from qgis.core import Qgis

from ...engine.contract import jobs
from ..assets import tr
from ..layers.inputs import Inputs
from ..parameters.common import add_class_raster, add_min_area
from ..parameters.form import Form
from ..parameters.mapping import add_corrections, read_corrections
from .base import EngineAlgorithm


class Vectorize(EngineAlgorithm):
    GROUP = "map"

    def displayName(self) -> str:
        return tr("Vectorize")

    def shortHelpString(self) -> str:
        return tr(
            "Turns a class raster into valid polygons without gaps or overlaps, with their class and true area. Can also square off buildings and trace the centre lines of roads."
        )

    def declare(self, form: Form) -> None:
        add_class_raster(form)
        add_corrections(form)
        add_min_area(form)
        form.number(
            "SIMPLIFY",
            tr("Simplify (m)"),
            tr("Smooths away detail of about this size. Neighbours keep their shared edges."),
            jobs.Vectorize.simplify,
        )
        form.raster(
            "CONFIDENCE",
            tr("Confidence"),
            tr("The confidence raster of the same run, for each polygon's mean confidence."),
        )
        form.layer_output(
            "OUTPUT", tr("Land cover"), tr("The polygons of every class."), required=True
        )
        form.layer_output(
            "OUTLINES",
            tr("Building outlines"),
            tr("Buildings with straight walls and square corners."),
            by_default=False,
        )
        form.layer_output(
            "CENTRE_LINES",
            tr("Road centre lines"),
            tr("A network of lines that meet at junctions, with widths."),
            Qgis.ProcessingSourceType.VectorLine,
            by_default=False,
        )

    def job(self, inputs: Inputs) -> jobs.Vectorize:
        return jobs.Vectorize(
            inputs.raster(inputs.raster_layer("INPUT")),
            inputs.output("OUTPUT"),
            inputs.optional_raster("CONFIDENCE"),
            inputs.get("Double", "MIN_AREA"),
            inputs.get("Double", "SIMPLIFY"),
            inputs.output("OUTLINES"),
            inputs.output("CENTRE_LINES"),
            read_corrections(inputs),
        )
