"""Styled vector files."""

from __future__ import annotations

import json
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import shapely

from ..contract.paths import VECTOR_DRIVERS, suffix_of
from ..geo.gdal_setup import gdal, ogr, spatial_reference, writing, written
from ..geo.grid import Grid
from ..geo.projection import WGS84, is_on_earth, moved, reproject
from ..outputs.files import StagedLayer
from ..outputs.geopackage import LAYER_OPTIONS, sign
from ..outputs.sidecars import style_mark

_FIELD_TYPES = {int: ogr.OFTInteger, float: ogr.OFTReal, str: ogr.OFTString}
# SetField spends longer on choosing among these than they take.
_SETTERS = {
    ogr.OFTInteger: "SetFieldInteger64",
    ogr.OFTReal: "SetField",
    ogr.OFTString: "SetFieldString",
}
_OPTIONS = {"shp": ["ENCODING=UTF-8"], "gpkg": LAYER_OPTIONS}
_NO_CRS = 'LOCAL_CS["Undefined",UNIT["metre",1]]'


class LayerWriter:
    def __init__(self, layer: ogr.Layer, given_crs: str, stored_crs: str) -> None:
        self._layer, self._crs = layer, (given_crs, stored_crs)
        self.count = 0

    def add(self, shapes: np.ndarray, *columns: Sequence[Any]) -> None:
        """Shapes in the map's CRS, and one sequence of values for each field."""
        feature = ogr.Feature(self._layer.GetLayerDefn())
        setters = [getattr(feature, _SETTERS[field.type]) for field in self._layer.schema]
        for wkb, *values in zip(shapely.to_wkb(moved(shapes, *self._crs)), *columns, strict=True):
            feature.SetFID(ogr.NullFID)
            feature.SetGeometryDirectly(wkb and ogr.CreateGeometryFromWkb(wkb))
            for column, value in enumerate(values):
                if value is None:  # or GeoJSON would not have the field at all
                    feature.SetFieldNull(column)
                else:
                    setters[column](column, value)
            self._layer.CreateFeature(feature)
        self.count += len(shapes)


@contextmanager
def styled_layer(
    target: StagedLayer, grid: Grid, geometry: str, fields: dict[str, type], style: str
) -> Iterator[LayerWriter]:
    """`geometry` is "Polygon", "LineString" or "Point". The format follows the file's suffix."""
    path, suffix = target.path, suffix_of(target.path)
    options = _OPTIONS.get(suffix, [])
    if suffix == "geojson" and not is_on_earth(grid.crs):  # or it would be read as degrees
        crs = {"type": "name", "properties": {"name": grid.crs or _NO_CRS}}
        options = [f"FOREIGN_MEMBERS_COLLECTION={json.dumps({'crs': crs})}"]
    with writing(path):
        stored_crs = grid.crs if _can_store(suffix, grid) else WGS84
        with written(_create(path)) as dataset:
            reference = spatial_reference(stored_crs)
            layer = dataset.CreateLayer(
                target.name, reference, getattr(ogr, f"wkb{geometry}"), options
            )
            for field, kind in fields.items():
                layer.CreateField(ogr.FieldDefn(field, _FIELD_TYPES[kind]))
            layer.StartTransaction()
            yield (writer := LayerWriter(layer, grid.crs, stored_crs))
            layer.CommitTransaction()
            if suffix == "gpkg":
                sign(dataset, layer, target.role, style)
        if suffix != "gpkg":
            marked = style.replace(">", ">" + style_mark(path), 1)
            Path(path).with_suffix(".qml").write_text(marked, encoding="utf-8")
        _read_back(path, writer.count, is_on_earth(stored_crs))


def _create(path: str) -> gdal.Dataset:
    return gdal.GetDriverByName(VECTOR_DRIVERS[suffix_of(path)]).Create(path, 0, 0, 0, 0)


def _can_store(suffix: str, grid: Grid) -> bool:
    """GeoJSON knows only EPSG codes, and a .prj has no room for some projections and datums."""
    if suffix not in ("geojson", "shp") or not is_on_earth(grid.crs):
        return True
    folder = f"/vsimem/{uuid.uuid4().hex}"
    try:
        with gdal.quiet_errors(), _create(f"{folder}/trial.{suffix}") as trial:
            trial.CreateLayer("trial", spatial_reference(grid.crs), ogr.wkbPoint)
        with gdal.OpenEx(f"{folder}/trial.{suffix}") as trial:
            reference = trial.GetLayer(0).GetSpatialRef()
            stored = reference.ExportToWkt(["FORMAT=WKT2"]) if reference else ""
    except RuntimeError:
        return False
    finally:
        gdal.RmdirRecursive(folder)
    centre = grid.to_world(np.array([[grid.width / 2, grid.height / 2]]))
    meant, read = (reproject(centre, crs, WGS84, grid.datums) for crs in (grid.crs, stored))
    return bool(stored) and np.allclose(meant, read, rtol=0, atol=1e-7)


def _read_back(path: str, count: int, has_crs: bool) -> None:
    """GDAL does not notice when the end of a GeoJSON or a .prj finds no room."""
    if suffix_of(path) == "geojson":
        with open(path, "rb") as file:
            file.seek(-4, 2)
            is_whole = file.read() == b"]\n}\n"
    else:
        with gdal.OpenEx(path if Path(path).exists() else str(Path(path).parent)) as dataset:
            layer = dataset.GetLayer(0)
            is_whole = layer.GetFeatureCount() == count and bool(layer.GetSpatialRef()) >= has_crs
            if suffix_of(path) == "shp":
                is_whole &= layer.GetMetadataItem("CPG_VALUE", "SHAPEFILE") == "UTF-8"
    if not is_whole:
        raise RuntimeError("its end could not be written")
