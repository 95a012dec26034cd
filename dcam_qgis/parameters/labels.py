"""The label inputs that training, checking and assessing share."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from qgis.core import (
    QgsCategorizedSymbolRenderer,
    QgsPalettedRasterRenderer,
    QgsProcessingParameterExtent,
    QgsProcessingParameterMatrix,
    QgsRasterLayer,
    QgsReferencedRectangle,
    QgsVariantUtils,
    QgsVectorLayer,
)

from ...engine.contract import jobs
from ...engine.contract.classes import key_of
from ...engine.contract.errors import DcamError, listing
from ...engine.contract.jobs import Labels, LegendRow, Raster
from ..assets import tr
from ..layers.inputs import Inputs
from .common import add_more_bands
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
        tr("Undrawn ground"),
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
        tr("Labels"),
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
    add_undrawn(form)
    more = form.advanced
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
            style = _categories(inputs.vector_layer(name), roles["class_field"])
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


def add_images(form: Form) -> None:
    form.raster(
        "INPUT",
        tr("Image"),
        tr("The imagery under the labels. Any raster layer, web layers included."),
        required=True,
    )
    add_more_bands(form)
    form.advanced.rasters(
        "MORE_INPUTS",
        tr("More images"),
        tr("Further imagery of the same kind under the same labels."),
    )
    form.advanced.add(
        QgsProcessingParameterExtent("EXTENT", tr("Extent of a web layer")),
        tr("What to fetch of a web layer. By default, the extent of the labels."),
    )


def read_images(inputs: Inputs) -> tuple[tuple[Raster, ...], list[QgsReferencedRectangle]]:
    """The images, and where they lie."""
    layers = [inputs.raster_layer("INPUT"), *inputs.raster_layers("MORE_INPUTS")]
    extent = inputs.extent()
    labelled = inputs.extent_of(
        ["LABELS", "VALIDATION_LABELS", "COMPLETE_AREA", *_ONE_CLASS_LAYERS]
    )
    fetched = labelled if extent is None else [extent]
    images = tuple(inputs.image(layer, fetched, fetch_only=True) for layer in layers)
    return images, [QgsReferencedRectangle(layer.extent(), layer.crs()) for layer in layers]


def class_field(inputs: Inputs, name: str, chosen: str) -> str:
    source, layer = inputs.get("Source", name), inputs.vector_layer(name)
    if source is None:
        raise DcamError("Cannot read the layer given as {name}.", name=name)
    fields = source.fields()
    seals = fields.indexOf(jobs.SAMPLE_FIELD)
    is_sample = seals >= 0 and any(map(jobs.is_seal, source.uniqueValues(seals, 10)))
    for candidate in (
        [chosen] if chosen else [jobs.REFERENCE_FIELD * is_sample, _styled_field(layer), "class"]
    ):
        if fields.lookupField(candidate) >= 0:
            return str(fields.at(fields.lookupField(candidate)).name())
    raise DcamError(
        "Set CLASS_FIELD to the field of {layer} that holds the class. Its fields are: {fields}. "
        "A layer of one class can be given as BUILDING_LABELS or its like instead.",
        layer=source.sourceName(),
        fields=listing(fields.names(), 30),
    )


def _styled_field(layer: QgsVectorLayer | None) -> str:
    renderer = None if layer is None else layer.renderer()
    return (
        renderer.classAttribute().strip('"')
        if isinstance(renderer, QgsCategorizedSymbolRenderer)
        else ""
    )


def _categories(layer: QgsVectorLayer | None, field: str) -> list[LegendRow]:
    if layer is None or _styled_field(layer).casefold() != field.casefold():
        return []
    return [
        LegendRow(str(value), category.label(), category.symbol().color().name())
        for category in layer.renderer().categories()
        if category.symbol()
        for value in (
            category.value() if isinstance(category.value(), list) else [category.value()]
        )
    ]


def _palette(layer: QgsRasterLayer) -> list[LegendRow]:
    renderer = layer.renderer()
    classes = renderer.classes() if isinstance(renderer, QgsPalettedRasterRenderer) else []
    return [
        LegendRow(f"{each.value:.15g}", each.label, each.color.name())
        for each in classes
        if key_of(each.label) != each.value
    ]
