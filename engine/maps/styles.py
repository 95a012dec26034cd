"""QGIS layer styles as QML, so that a file opens styled whatever wrote it."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape

from ..contract.classes import LandClass
from ..contract.jobs import REFERENCE_FIELD, SAMPLE_FIELD

ALERT = "#E6007E"


def fill(color: str, are_objects: bool = False) -> str:
    """Objects have a dark edge, which shows where two of them touch."""
    return _document(_single(_fill_symbol("0", color, 0.8, is_edged=are_objects)))


def outline(label: str = "") -> str:
    """Hollow shapes, labelled by a field if one is named."""
    options = {"style": "no", "outline_color": _rgba(ALERT), "outline_width": "0.6"}
    labelling = (
        f'<labeling type="simple"><settings><text-style fieldName="{label}" fontSize="11" '
        f'fontWeight="75" textColor="{_rgba(ALERT)}"><text-buffer bufferDraw="1" bufferSize="0.8" '
        f'bufferColor="255,255,255,255"/></text-style></settings></labeling>'
    )
    return _document(_single(_symbol("0", "fill", "SimpleFill", options)), labelling * bool(label))


def line(color: str) -> str:
    options = {"line_color": _rgba(color, 0.7), "line_width": "0.6", "capstyle": "round"}
    return _document(_single(_symbol("0", "line", "SimpleLine", options)))


def categorized(classes: Sequence[LandClass], to_draw_in: bool = False) -> str:
    field = "class"
    categories = "".join(
        f'<category symbol="{n}" value="{escape(c.title)}" label="{escape(c.title)}" render="true"/>'
        for n, c in enumerate(classes)
    )
    symbols = "".join(
        _fill_symbol(str(n), c.color, 0.55 if to_draw_in else 0.8, to_draw_in)
        for n, c in enumerate(classes)
    )
    return _document(
        f'<renderer-v2 type="categorizedSymbol" attr="{field}"><categories>{categories}</categories>'
        f"<symbols>{symbols}</symbols></renderer-v2>"
        + (
            f"<fieldConfiguration>{_pick_list(field, classes)}</fieldConfiguration>"
            f'<reuseLastValue><field name="{field}" reuseLastValue="1"/></reuseLastValue>'
            if to_draw_in
            else ""
        )
    )


def sample_form(classes: Sequence[LandClass]) -> str:
    """Rings, with a form that offers the classes."""
    options = {
        "name": "circle",
        "size": "3.5",
        "color": _rgba(ALERT, opacity=0),
        "outline_color": _rgba(ALERT),
        "outline_width": "0.5",
    }
    return _document(
        _single(_symbol("0", "marker", "SimpleMarker", options))
        + f"<fieldConfiguration>{_pick_list(REFERENCE_FIELD, classes)}{_hidden(SAMPLE_FIELD)}</fieldConfiguration>"
    )


def _pick_list(field: str, classes: Sequence[LandClass]) -> str:
    items = "".join(
        f'<Option type="Map"><Option type="QString" name="{title}" value="{title}"/></Option>'
        for title in (escape(land_class.title) for land_class in classes)
    )
    return _hidden("fid") + (
        f'<field name="{field}"><editWidget type="ValueMap"><config><Option type="Map">'
        f'<Option type="List" name="map">{items}</Option></Option></config></editWidget></field>'
    )


def _hidden(field: str) -> str:
    return f'<field name="{field}"><editWidget type="Hidden"><config/></editWidget></field>'


def _fill_symbol(
    name: str, color: str, opacity: float, is_label: bool = False, is_edged: bool = False
) -> str:
    """A label has a white and dark rim, so that even a click shows through a map of its colour."""
    options = {
        "color": _rgba(color, opacity=opacity),
        "outline_color": _rgba(color, 0.15 if is_label else 0.3 if is_edged else 0.7),
        "outline_width": "0.3" if is_label or is_edged else "0.1",
        "joinstyle": "round",
    }
    rim = {"line_color": _rgba("#FFFFFF"), "line_width": "1", "joinstyle": "round"}
    return _symbol(
        name, "fill", "SimpleFill", options, _layer("SimpleLine", rim, is_locked=True) * is_label
    )


def _symbol(name: str, kind: str, layer: str, options: dict[str, str], under: str = "") -> str:
    return f'<symbol name="{name}" type="{kind}">{under}{_layer(layer, options)}</symbol>'


def _layer(kind: str, options: dict[str, str], is_locked: bool = False) -> str:
    """A symbol's colour is that of its first layer that is not locked."""
    items = "".join(f'<Option type="QString" name="{k}" value="{v}"/>' for k, v in options.items())
    return (
        f'<layer class="{kind}" locked="{is_locked:d}"><Option type="Map">{items}</Option></layer>'
    )


def _single(symbol: str) -> str:
    return f'<renderer-v2 type="singleSymbol"><symbols>{symbol}</symbols></renderer-v2>'


def _document(body: str, labelling: str = "") -> str:
    return (
        f'<qgis version="3.40.0" styleCategories="Symbology|Labeling|Fields|Forms" '
        f'labelsEnabled="{int(bool(labelling))}">{body}{labelling}</qgis>'
    )


def _rgba(color: str, lightness: float = 1.0, opacity: float = 1.0) -> str:
    parts = [round(part * lightness) for part in bytes.fromhex(color[1:])]
    return ",".join(map(str, [*parts, round(255 * opacity)]))
