"""Styled vector files."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
import shapely

from ..imagery.gdal_setup import gdal, ogr, spatial_reference, writing
from ..paths import VECTOR_DRIVERS, suffix_of

_FIELD_TYPES = {int: ogr.OFTInteger, float: ogr.OFTReal, str: ogr.OFTString}
_STYLE_FIELDS = (
    "f_table_catalog",
    "f_table_schema",
    "f_table_name",
    "f_geometry_column",
    "styleName",
    "styleQML",
    "styleSLD",
    "description",
    "owner",
    "ui",
)


class LayerWriter:
    def __init__(self, layer: ogr.Layer) -> None:
        self._layer = layer
        self.count = 0

    def add(self, shapes: np.ndarray, *columns: Sequence[Any]) -> None:
        """Shapes in the layer's CRS, and one sequence of values for each field."""
        definition = self._layer.GetLayerDefn()
        for wkb, *values in zip(shapely.to_wkb(shapes), *columns, strict=True):
            feature = ogr.Feature(definition)
            if wkb is not None:
                feature.SetGeometryDirectly(ogr.CreateGeometryFromWkb(wkb))
            for column, value in enumerate(values):
                if value is not None:
                    feature.SetField(column, value)
            self._layer.CreateFeature(feature)
        self.count += len(shapes)


@contextmanager
def styled_layer(
    path: str, crs: str, geometry: str, fields: dict[str, type], style: str
) -> Iterator[LayerWriter]:
    """`geometry` is "Polygon", "LineString" or "Point". The format follows the file's suffix."""
    driver = VECTOR_DRIVERS[suffix_of(path)]
    options = {"ESRI Shapefile": ["ENCODING=UTF-8"], "GPKG": ["GEOMETRY_NAME=geom"]}.get(driver, [])
    name = (
        "layer " + Path(path).stem
        if Path(path).stem.startswith(("gpkg", "sqlite"))
        else Path(path).stem
    )
    with writing(path):
        dataset = gdal.GetDriverByName(driver).Create(path, 0, 0, 0, gdal.GDT_Unknown)
        try:
            layer = dataset.CreateLayer(
                name, spatial_reference(crs), getattr(ogr, f"wkb{geometry}"), options
            )
            for field, kind in fields.items():
                layer.CreateField(ogr.FieldDefn(field, _FIELD_TYPES[kind]))
            layer.StartTransaction()
            yield LayerWriter(layer)
            layer.CommitTransaction()
            if driver == "GPKG":
                _store_style(dataset, layer.GetName(), style)
            else:
                Path(path).with_suffix(".qml").write_text(style, encoding="utf-8")
        except BaseException:
            with suppress(RuntimeError):
                dataset.Close()
            raise
        dataset.Close()


def _store_style(dataset: gdal.Dataset, name: str, style: str) -> None:
    table = dataset.CreateLayer("layer_styles", geom_type=ogr.wkbNone, options=["FID=id"])
    for field in _STYLE_FIELDS:
        table.CreateField(ogr.FieldDefn(field, ogr.OFTString))
    is_default = ogr.FieldDefn("useAsDefault", ogr.OFTInteger)
    is_default.SetSubType(ogr.OFSTBoolean)
    table.CreateField(is_default)
    table.CreateField(ogr.FieldDefn("update_time", ogr.OFTDateTime))
    row = ogr.Feature(table.GetLayerDefn())
    for field, value in zip(_STYLE_FIELDS, ("", "", name, "geom", "DCAM", style), strict=False):
        row.SetField(field, value)
    row.SetField("useAsDefault", 1)
    table.CreateFeature(row)
