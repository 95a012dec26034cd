"""Rules about file names that the plugin and the engine share. Standard library only."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from pathlib import Path

from .errors import DcamError

BEST_SO_FAR = "best-so-far.dcam"
RIMS_ENDING = ".rims"  # of the sidecar that parts a map's objects
RASTER_FORMAT, RASTER_SUFFIXES = "GTiff", ("tif", "tiff")
VECTOR_DRIVERS = {
    "gpkg": "GPKG",
    "shp": "ESRI Shapefile",
    "geojson": "GeoJSON",
    "fgb": "FlatGeobuf",
}
# Each layer that a job writes has one of these fields.
OWN_FIELDS = ("area_m2", "width_m", "doubt", "problem", "sample_id")


def suffix_of(path: str | Path) -> str:
    return Path(path).suffix[1:].lower()


def split_layer(source: str) -> tuple[str, str]:
    """The file and the layer of FILE, FILE|LAYER or FILE|layername=LAYER."""
    path, _, layer = source.partition("|")
    return path, re.sub("^layername=", "", layer)


def join_layer(path: str, layer: str) -> str:
    return f"{path}|layername={layer}" if layer else path


def work_folder(output: str) -> Path:
    path = Path(split_layer(output)[0]).absolute()
    return path.with_name(f".{path.name}.unfinished")


def resumable_files(output: str) -> list[Path]:
    """What an interrupted run has left for its successor."""
    return list(work_folder(output).glob("resume/*/*")) if output else []


def require_suffix(path: str, suffixes: Iterable[str]) -> None:
    if suffix_of(path) not in suffixes:
        raise DcamError(
            "Cannot write {path}: its name must end in one of {suffixes}.",
            path=path,
            suffixes=", ".join(f".{suffix}" for suffix in suffixes),
        )


def require_distinct(outputs: Iterable[str], inputs: Iterable[str]) -> None:
    """A GeoPackage may be shared, unless an input is that file as a whole."""
    taken = {(file_identity(path), layer.casefold()) for path, layer in map(split_layer, inputs)}
    for output in outputs:
        path, layer = split_layer(output)
        file, is_shared = file_identity(path), suffix_of(path) == "gpkg"
        if any(f == file and (not is_shared or n in ("", layer.casefold())) for f, n in taken):
            raise DcamError(
                "The output {path} is also an input or another output. Choose another name.",
                path=output,
            )
        if layer or not is_shared:
            taken.add((file, layer.casefold()))


def file_identity(path: str) -> object:
    if os.path.exists(path) and (status := os.stat(path)).st_ino:
        return status.st_dev, status.st_ino
    return os.path.normcase(os.path.realpath(path))
