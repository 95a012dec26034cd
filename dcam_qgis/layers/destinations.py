"""Where outputs go, as QGIS spells it, and what of the project's lies there."""

from __future__ import annotations

from qgis.core import QgsDataSourceUri, QgsMapLayer, QgsProject, QgsProviderRegistry, QgsVectorLayer

from ...engine.contract.errors import DcamError
from ...engine.contract.paths import (
    OWN_FIELDS,
    RASTER_FORMAT,
    file_identity,
    join_layer,
    split_layer,
    suffix_of,
)


def as_source(destination: str) -> str:
    """Processing names a GeoPackage's layer as ogr:dbname='FILE' table="LAYER"."""
    if not destination.startswith("ogr:"):
        return destination
    uri = QgsDataSourceUri(destination[4:])
    return join_layer(uri.database(), uri.table()) if uri.database() else destination[4:]


def require_our_format(value: object) -> None:
    """From QGIS 4, a raster's destination may name a format beside its path."""
    is_named = not isinstance(value, str) and hasattr(value, "format")
    if is_named and (name := value.format()) not in ("", RASTER_FORMAT):  # type: ignore[attr-defined]
        raise DcamError("Rasters are written as GeoTIFF, not as {format}.", format=name)


def source_of(layer: QgsMapLayer) -> str:
    """The file of a layer, and its name there if it has one. Empty if it has no file."""
    parts = QgsProviderRegistry.instance().decodeUri(layer.providerType(), layer.source())
    return join_layer(parts.get("path") or "", parts.get("layerName") or "")


def require_no_unsaved_edits(destination: str, project: QgsProject | None) -> None:
    """Of a layer that the output may replace. The engine sees only what is saved."""
    path, name = split_layer(destination)
    for layer in project.mapLayers().values() if project else ():
        if isinstance(layer, QgsVectorLayer) and layer.isModified():
            own_path, own_name = split_layer(source_of(layer))
            is_ours = bool(set(layer.fields().names()) & set(OWN_FIELDS))
            at_risk = suffix_of(path) != "gpkg" or (
                name == own_name if name and own_name else is_ours
            )
            if own_path and at_risk and file_identity(own_path) == file_identity(path):
                raise DcamError(
                    "{layer} has unsaved edits, and is stored in {path}. Save or discard them first.",
                    layer=layer.name(),
                    path=path,
                )
