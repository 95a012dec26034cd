"""Sharing a GeoPackage: which of its layers are ours, and putting ours in."""

from __future__ import annotations

import os
import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import chain, count
from pathlib import Path

from ..contract.errors import DcamError
from ..contract.paths import OWN_FIELDS
from ..geo.gdal_setup import gdal, ogr, written
from .destinations import Output

STYLE_TABLE = "layer_styles"
LAYER_OPTIONS = ["GEOMETRY_NAME=geom"]
_STYLE_NAME = "DCAM"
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
_MARK = "DCAM_OUTPUT"  # holds the layer's name too, so that a renamed copy is the user's
_CLASS_ROLE = "class_"
_PATIENCE_SECONDS = 3
_RESERVED = ("gpkg", "sqlite", "rtree", STYLE_TABLE)


def holds_anything(path: str) -> bool:
    return os.path.isfile(path) and os.path.getsize(path) > 0


def choose_names(outputs: Sequence[Output]) -> tuple[list[str], bool]:
    """A layer for each output of one file, and whether the file will hold any but the first.

    Each is the layer that the user named, or that we wrote for the same output, or a new one.
    """
    path, taken, roles, others = outputs[0].path, set(), {}, set()
    if holds_anything(path):
        with _locked(path) as package:
            taken = {name.casefold() for name in _column(package, "name", "sqlite_master")}
            others = set(_column(package, "table_name", "gpkg_contents")) - {STYLE_TABLE}
            roles = _our_layers(package, others, outputs)
    names: list[str] = []
    ours = {name.casefold(): name for name in roles}
    named = {output.layer.casefold() for output in outputs}
    for output in outputs:
        earlier = (n for n in roles if roles[n] == output.role and n.casefold() not in named)
        name = ours.get(output.layer.casefold(), output.layer) or next(earlier, "")
        if name and name not in roles and not _is_free(name, taken):
            raise DcamError(
                "{path} has a layer “{layer}” that DCAM did not write. Choose another name.",
                path=path,
                layer=name,
            )
        stem = [Path(path).stem] if len(outputs) == 1 and not others else []
        candidates = chain(stem, _numbered(output.role))
        names.append(name or next(n for n in candidates if _is_free(n, taken | named)))
        taken.add(names[-1].casefold())
    return names, len(others | set(names)) > 1


def class_roles(titles: Sequence[str]) -> list[str]:
    """A plain and distinct name for each class's layer."""
    roles: list[str] = []
    for title in titles:
        role = _CLASS_ROLE + "_".join(re.findall(r"\w+", title.casefold()))[:50]
        roles.append(next(r for r in _numbered(role) if r not in roles))
    return roles


def sign(dataset: gdal.Dataset, layer: ogr.Layer, role: str, style: str) -> None:
    """Mark a new layer as ours, and give it its style. A default that the user saved stays."""
    name = layer.GetName()
    layer.SetMetadataItem(_MARK, f"{role}:{name}")
    table = _style_table(dataset)
    rows = _styles(dataset, name)
    row = ogr.Feature(table.GetLayerDefn())
    for field, value in zip(
        _STYLE_FIELDS, ("", "", name, "geom", _STYLE_NAME, style), strict=False
    ):
        row.SetField(field, value)
    ours = [each for each in rows if each["styleName"] == _STYLE_NAME]
    is_overruled = ours and any(each["useAsDefault"] for each in rows if each not in ours)
    row.SetField("useAsDefault", int(not is_overruled))
    for each in ours:
        table.DeleteFeature(each.GetFID())
    table.CreateFeature(row)


def merge(files: Sequence[Path], path: str, replaces_classes: bool = False) -> None:
    """Copy the one layer of each file into the GeoPackage at `path`, in one transaction."""
    with _locked(path) as package:
        package.StartTransaction()
        for name, role in _marked(package).items() if replaces_classes else ():
            if role.startswith(_CLASS_ROLE):
                package.DeleteLayer(name)
        for file in files:
            with gdal.OpenEx(str(file), gdal.OF_VECTOR) as staged:
                layer = staged.GetLayer(0)
                name, role = layer.GetName(), layer.GetMetadataItem(_MARK).partition(":")[0]
                if name in _column(package, "table_name", "gpkg_contents"):
                    package.DeleteLayer(name)
                copy = package.CreateLayer(
                    name, layer.GetSpatialRef(), layer.GetGeomType(), LAYER_OPTIONS
                )
                copy.CreateFields(layer.schema)
                _copy_features(layer, copy)
                sign(package, copy, role, _styles(staged, name)[0]["styleQML"])
        package.CommitTransaction()


def _copy_features(layer: ogr.Layer, copy: ogr.Layer) -> None:
    """CopyLayer would commit on its own."""
    stream = layer.GetArrowStream(["INCLUDE_FID=NO", "MAX_FEATURES_IN_BATCH=4096"])
    schema = stream.GetSchema()
    while (batch := stream.GetNextRecordBatch()) is not None:
        copy.WriteArrowBatch(schema, batch)


def require_unlocked(path: str) -> None:
    with _locked(path):
        pass


@contextmanager
def _locked(path: str) -> Iterator[gdal.Dataset]:
    """The package for update, once it is known that nothing else is writing it."""
    try:
        with closing(sqlite3.connect(path, _PATIENCE_SECONDS)) as probe:
            probe.execute("BEGIN IMMEDIATE")
        flags = gdal.OF_VECTOR | gdal.OF_UPDATE | gdal.OF_VERBOSE_ERROR
        with written(gdal.OpenEx(path, flags, ["GPKG"])) as package:
            try:
                yield package
            except BaseException:
                with suppress(RuntimeError):  # SQLite may have done so already
                    package.RollbackTransaction()
                raise
    except (RuntimeError, sqlite3.Error) as error:
        raise DcamError(
            "Cannot add a layer to the GeoPackage {path}, which is left as it was. Is another "
            "program writing it, or is the disk full? {cause}",
            path=path,
            cause=str(error)[:300],
        ) from error


def _our_layers(
    package: gdal.Dataset, names: set[str], outputs: Sequence[Output]
) -> dict[str, str]:
    """The role of each. An only layer from 0.1.0 has no mark, but has our style."""
    roles, name = _marked(package), Path(outputs[0].path).stem
    if not roles and names == {name} and len(outputs) == 1:
        layer = package.GetLayerByName(name)
        is_styled = any(row["styleName"] == _STYLE_NAME for row in _styles(package, name))
        if is_styled and {field.name for field in layer.schema} & set(OWN_FIELDS):
            roles[name] = outputs[0].role
    return roles


def _marked(package: gdal.Dataset) -> dict[str, str]:
    layers = map(package.GetLayer, range(package.GetLayerCount()))
    marks = {each.GetName(): (each.GetMetadataItem(_MARK) or "").partition(":") for each in layers}
    return {name: role for name, (role, _, marked_name) in marks.items() if marked_name == name}


def _numbered(name: str) -> Iterator[str]:
    return chain([name], (f"{name}_{n}" for n in count(2)))


def _is_free(name: str, taken: set[str]) -> bool:
    return name.casefold() not in taken and not name.casefold().startswith(_RESERVED)


def _column(package: gdal.Dataset, column: str, table: str) -> list[str]:
    with package.ExecuteSQL(f"SELECT {column} FROM {table}") as rows:  # nosec B608
        return [row.GetField(0) for row in rows]


def _styles(dataset: gdal.Dataset, name: str) -> list[ogr.Feature]:
    if STYLE_TABLE not in _column(dataset, "name", "sqlite_master"):
        return []
    return [row for row in dataset.GetLayerByName(STYLE_TABLE) if row["f_table_name"] == name]


def _style_table(dataset: gdal.Dataset) -> ogr.Layer:
    if STYLE_TABLE in _column(dataset, "name", "sqlite_master"):
        return dataset.GetLayerByName(STYLE_TABLE)
    table = dataset.CreateLayer(STYLE_TABLE, geom_type=ogr.wkbNone, options=["FID=id"])
    for field in _STYLE_FIELDS:
        table.CreateField(ogr.FieldDefn(field, ogr.OFTString))
    is_default = ogr.FieldDefn("useAsDefault", ogr.OFTInteger)
    is_default.SetSubType(ogr.OFSTBoolean)
    table.CreateField(is_default)
    table.CreateField(ogr.FieldDefn("update_time", ogr.OFTDateTime))
    return table
