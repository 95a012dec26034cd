"""The options and outputs that segmenting and classifying share."""

from __future__ import annotations

from typing import Any

from qgis.core import (
    QgsProcessingParameterBoolean,
    QgsProcessingParameterExtent,
    QgsProcessingParameterVectorDestination,
    QgsReferencedRectangle,
)

from ...engine.contract.jobs import Vector
from ..assets import tr
from ..layers.inputs import Inputs
from ..layers.state import job_extent
from .common import add_min_area
from .form import POLYGONS, Form


class _GeoPackageDestination(QgsProcessingParameterVectorDestination):
    def clone(self) -> _GeoPackageDestination:
        return _GeoPackageDestination(self)

    def defaultFileExtension(self) -> str:
        return "gpkg"

    def supportedOutputVectorLayerExtensions(self) -> list[str]:
        return ["gpkg"]


def add_corrections(form: Form) -> None:
    form.features(
        "CORRECTIONS",
        tr("Corrections"),
        tr(
            "Polygons with a field “class”, which win over the model. Their ground is never scored."
        ),
    )


def read_corrections(inputs: Inputs) -> Vector | None:
    inputs.require_field("CORRECTIONS", "class")
    return inputs.vector("CORRECTIONS", class_field="class")


def add_mapping(form: Form) -> None:
    add_corrections(form)
    form.add(
        QgsProcessingParameterExtent("EXTENT", tr("Extent")),
        tr("Map only this rectangle. Web layers need it, or an area."),
    )
    more = form.advanced
    more.features("AREA", tr("Area"), tr("Map only what lies in these polygons."), POLYGONS)
    add_min_area(more)
    more.add(
        QgsProcessingParameterBoolean("FLIPS", tr("Average over mirror images"), False),
        tr("Slightly more accurate, and four times as slow."),
    )


def add_map_outputs(form: Form) -> None:
    form.raster_output("OUTPUT", tr("Map"), tr("The class code of each pixel."), required=True)
    titles = tr("Vegetation"), tr("Buildings"), tr("Water"), tr("Roads")
    for name, title in zip(("VEGETATION", "BUILDINGS", "WATER", "ROADS"), titles):
        form.layer_output(name, title, tr("The polygons of this class, with their areas."))
    form.add(
        _GeoPackageDestination("CLASS_LAYERS", tr("Layers of your own classes"), POLYGONS[0]),
        tr("A GeoPackage with a layer for each class that has none above, but for “other”."),
    )
    form.raster_output(
        "CONFIDENCE", tr("Confidence"), tr("The probability of the chosen class, in percent.")
    )
    form.raster_output(
        "PROBABILITIES", tr("Probabilities"), tr("One band for each class, in percent.")
    )
    form.figure("EXPECTED_PA", tr("Share of the map expected to be right"))
    form.figure("UNFAMILIAR", tr("Share of the ground unlike the training imagery"))


def mapped_ground(inputs: Inputs) -> list[QgsReferencedRectangle]:
    """Empty for all of the image."""
    extent = inputs.extent()
    return inputs.extent_of(["AREA"]) if extent is None else [extent]


def read_mapping(inputs: Inputs) -> dict[str, Any]:
    """As fields of the job."""
    outputs = "PROBABILITIES CONFIDENCE OUTPUT CLASS_LAYERS VEGETATION WATER ROADS BUILDINGS"
    extent = inputs.extent()
    return {name.lower(): inputs.output(name) for name in outputs.split()} | {
        "corrections": read_corrections(inputs),
        "extent": None if extent is None else job_extent(extent),
        "area": inputs.vector("AREA"),
        "min_area": inputs.get("Double", "MIN_AREA"),
        "flips": inputs.get("Boolean", "FLIPS"),
    }
