"""The label inputs that training, checking and assessing share."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from qgis.core import (
    QgsPalettedRasterRenderer,
    QgsProcessingParameterMatrix,
    QgsRasterLayer,
    QgsReferencedRectangle,
    QgsVariantUtils,
)

from ...engine.contract import jobs
from ...engine.contract.classes import key_of
from ...engine.contract.errors import DcamError, listing
from ...engine.contract.jobs import Labels, LegendRow, Vector
from ..assets import tr
from ..layers.inputs import Inputs
from ..layers.label_file import categories_of, styled_field
from .form import POLYGONS, Form

_ONE_CLASS_LAYERS = {
    "VEGETATION_LABELS": "vegetation",
    "BUILDING_LABELS": "building",
    "WATER_LABELS": "water",
    "ROAD_LABELS": "road",
}


def add_legend(form: Form) -> None:
    form.choice(
        "LEGEND",
        tr("Legend preset"),
        tr("The class numbering of either round of the CCF 2017 competition."),
        jobs.Preset,
    )
    form.file(
        "LEGEND_FILE",
        tr("Legend file"),
        tr(
            "A table with the columns value, class and optionally color. A value is a number, a text or #RRGGBB. The class “unlabelled” is ignored."
        ),
        "CSV (*.csv *.tsv *.txt)",
    )
    table = QgsProcessingParameterMatrix(
        "CLASS_MAP", tr("Values to classes"), 1, False, [tr("Value"), tr("Class")]
    )
    form.add(
        table,
        tr("Gives label values a class, such as Hydro to water. Other values stay as they are."),
    )


def add_undrawn(form: Form) -> None:
    form.choice(
        "UNDRAWN",
        tr("Ground without a label (auto ignores it)"),
        tr(
            "unknown: it is ignored, and the classes cover all the ground. other: everything of interest is drawn. auto: like unknown, but refuses labels whose classes cannot cover the ground."
        ),
        jobs.Undrawn,
    )


def read_legend(inputs: Inputs) -> Labels:
    """What the label values, and their absence, stand for."""
    cells = inputs.get("Matrix", "CLASS_MAP") if inputs.is_set("CLASS_MAP") else []
    rows = jobs.class_map("" if QgsVariantUtils.isNull(cell) else str(cell) for cell in cells)
    return Labels(
        legend=inputs.choice("LEGEND"),
        legend_file=inputs.file("LEGEND_FILE"),
        legend_rows=rows,
        undrawn=inputs.choice("UNDRAWN"),
    )


def add_labels(form: Form) -> None:
    form.features(
        "LABELS",
        tr("Labels that you drew (or give others under Advanced)"),
        tr("Polygons, lines or points with a class field. They win over the per-class layers."),
    )
    form.field(
        "CLASS_FIELD",
        tr("Class field"),
        tr(
            "Holds class names or numbers. By default, the field of the layer's categorized style, or one named “class”."
        ),
        "LABELS",
    )
    more = form.advanced
    add_undrawn(more)
    more.raster(
        "LABEL_RASTER",
        tr("Label raster"),
        tr("Class numbers or colours, on any grid, in place of the label layer."),
    )
    titles = tr("Vegetation labels"), tr("Building labels"), tr("Water labels"), tr("Road labels")
    for name, title in zip(_ONE_CLASS_LAYERS, titles):
        more.features(name, title, tr("Every feature of this layer is of this one class."))
    more.features(
        "COMPLETE_AREA",
        tr("Completely labelled area"),
        tr("Inside these polygons, undrawn ground is “other”."),
        POLYGONS,
    )
    more.number(
        "LINE_WIDTH",
        tr("Line width (m)"),
        tr("The full width of label lines. Without a CRS it is in map units."),
        Labels.line_width,
    )
    more.text(
        "WIDTH_FIELD",
        tr("Line width field"),
        tr("The name of a field with each line's width in metres, in any label layer that has it."),
    )
    add_legend(more)


def read_labels(inputs: Inputs, near: Sequence[QgsReferencedRectangle] = ()) -> Labels:
    width, layers, style = inputs.get("String", "WIDTH_FIELD"), [], []
    for name in filter(inputs.is_set, ("LABELS", *_ONE_CLASS_LAYERS)):
        roles = {"width_field": width}
        if name == "LABELS":
            roles["class_field"] = class_field(inputs, name, inputs.get("String", "CLASS_FIELD"))
            style = categories_of(inputs.vector_layer(name), roles["class_field"])
        else:
            roles["class_name"] = _ONE_CLASS_LAYERS[name]
        layers.append(inputs.vector(name, near, [jobs.SAMPLE_FIELD], **roles))
    if inputs.is_set("LABEL_RASTER"):
        style = _palette(inputs.raster_layer("LABEL_RASTER"))
    return replace(
        read_legend(inputs),
        layers=tuple(filter(None, layers)),
        style_rows=tuple(style),
        raster=inputs.optional_raster("LABEL_RASTER"),
        complete_area=inputs.vector("COMPLETE_AREA", near),
        line_width=inputs.get("Double", "LINE_WIDTH"),
    )


def add_validation(form: Form) -> None:
    form.features(
        "VALIDATION_LABELS",
        tr("Validation labels"),
        tr("Score the model on these. Training never sees their ground."),
    )
    form.field(
        "VALIDATION_FIELD",
        tr("Class field of the validation labels"),
        tr("By default, the same as for the labels."),
        "VALIDATION_LABELS",
    )


def read_validation(inputs: Inputs, near: Sequence[QgsReferencedRectangle]) -> Vector | None:
    if not inputs.is_set("VALIDATION_LABELS"):
        return None
    chosen = inputs.get("String", "VALIDATION_FIELD") or inputs.get("String", "CLASS_FIELD")
    field = class_field(inputs, "VALIDATION_LABELS", chosen)
    return inputs.vector("VALIDATION_LABELS", near, class_field=field)


def labelled_ground(inputs: Inputs) -> list[QgsReferencedRectangle]:
    return inputs.extent_of(["LABELS", "VALIDATION_LABELS", "COMPLETE_AREA", *_ONE_CLASS_LAYERS])


def class_field(inputs: Inputs, name: str, chosen: str) -> str:
    source, layer = inputs.get("Source", name), inputs.vector_layer(name)
    if source is None:
        raise DcamError("Cannot read the layer given as {name}.", name=name)
    fields = source.fields()
    seals = fields.indexOf(jobs.SAMPLE_FIELD)
    is_sample = seals >= 0 and any(map(jobs.is_seal, source.uniqueValues(seals, 10)))
    for candidate in (
        [chosen] if chosen else [jobs.REFERENCE_FIELD * is_sample, styled_field(layer), "class"]
    ):
        if fields.lookupField(candidate) >= 0:
            return str(fields.at(fields.lookupField(candidate)).name())
    raise DcamError(
        "Set CLASS_FIELD to the field of {layer} that holds the class. Its fields are: {fields}. "
        "A layer of one class can be given as BUILDING_LABELS or its like instead.",
        layer=source.sourceName(),
        fields=listing(fields.names(), 30),
    )


def _palette(layer: QgsRasterLayer) -> list[LegendRow]:
    renderer = layer.renderer()
    classes = renderer.classes() if isinstance(renderer, QgsPalettedRasterRenderer) else []
    return [
        LegendRow(f"{each.value:.15g}", each.label, each.color.name())
        for each in classes
        if key_of(each.label) != each.value
    ]
