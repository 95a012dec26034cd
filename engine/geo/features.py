"""Reading vector layers in batches, as valid shapely geometries."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
import shapely

from ..contract import limits
from ..contract.errors import DcamError, listing
from ..contract.jobs import Vector
from .gdal_setup import gdal, reading

_BATCH = 20_000


@dataclass(frozen=True)
class Features:
    shapes: np.ndarray  # None where there is no geometry
    fields: dict[str, list[Any]]
    curved: int
    repaired: np.ndarray  # indices


class FeatureReader:
    def __init__(self, vector: Vector) -> None:
        self.title = vector.title or vector.path
        with reading(self.title):
            self._dataset = gdal.OpenEx(vector.path, gdal.OF_VECTOR | gdal.OF_VERBOSE_ERROR)
            names = [
                self._dataset.GetLayer(i).GetName() for i in range(self._dataset.GetLayerCount())
            ]
            names = [name for name in names if name not in ("layer_styles", "qgis_projects")]
            if vector.layer not in names and (vector.layer or len(names) != 1):
                raise DcamError(
                    "Name one of the layers of {path}: {names}.",
                    path=self.title,
                    names=listing(names),
                )
            self._layer = self._dataset.GetLayerByName(vector.layer or names[0])
            self.count = self._layer.GetFeatureCount()
        limits.require_at_most(self.count, limits.FEATURES, self.title, "features")
        reference = self._layer.GetSpatialRef()
        self.crs = reference.ExportToWkt(["FORMAT=WKT2"]) if reference else ""
        self.field_names = [field.GetName() for field in self._layer.schema]

    def batches(self, fields: Sequence[str] = ()) -> Iterator[Features]:
        columns = {name: self._column(name) for name in fields if name}
        self._layer.ResetReading()
        rows = iter(self._layer.GetNextFeature, None)
        while True:
            wkbs, curved = [], 0
            values: dict[str, list[Any]] = {name: [] for name in columns}
            with reading(self.title):
                for feature in islice(rows, _BATCH):
                    geometry = feature.GetGeometryRef()
                    if geometry is not None and geometry.HasCurveGeometry():
                        curved += geometry.HasCurveGeometry(True)
                        geometry = geometry.GetLinearGeometry()
                    wkbs.append(None if geometry is None else bytes(geometry.ExportToWkb()))
                    for name, column in columns.items():
                        values[name].append(feature.GetField(column))
            if not wkbs:
                return
            shapes = shapely.force_2d(shapely.from_wkb(wkbs, on_invalid="fix"))
            shapes[shapely.is_empty(shapes)] = None
            invalid = np.flatnonzero(~shapely.is_valid(shapes) & shapely.is_geometry(shapes))
            shapes[invalid] = shapely.make_valid(
                shapes[invalid], method="structure", keep_collapsed=False
            )
            shapes[shapely.is_empty(shapes)] = None
            yield Features(shapes, values, curved, invalid)

    def has_field(self, name: str) -> bool:
        return bool(self._layer.GetLayerDefn().GetFieldIndex(name) >= 0)

    def _column(self, name: str) -> int:
        column: int = self._layer.GetLayerDefn().GetFieldIndex(name)
        if column < 0:
            raise DcamError(
                "{layer} has no field “{field}”. Its fields are: {fields}.",
                layer=self.title,
                field=name,
                fields=listing(self.field_names, 30),
            )
        return column
