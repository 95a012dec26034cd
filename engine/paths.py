"""Rules about file names that the plugin and the engine share. Standard library only."""

from __future__ import annotations

import glob
import os
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

from .errors import DcamError, listing
from .jobs import Labels

BEST_SO_FAR = "best-so-far.dcam"
RASTER_SUFFIXES = ("tif", "tiff")
VECTOR_DRIVERS = {
    "gpkg": "GPKG",
    "shp": "ESRI Shapefile",
    "geojson": "GeoJSON",
    "fgb": "FlatGeobuf",
}
_COMPANIONS = ("qml", "xml", "ovr", "msk", "dbf", "shx", "prj", "cpg", "qix", "dcam", "html", "csv")


def suffix_of(path: str | Path) -> str:
    return Path(path).suffix[1:].lower()


def label_files(labels: Labels) -> list[str]:
    parts = (*labels.layers, labels.raster, labels.complete_area)
    return [labels.legend_file, *(part.path for part in parts if part)]


def work_folder(output: str) -> Path:
    path = Path(output).absolute()
    return path.with_name(f".{path.name}.unfinished")


def resumable_files(output: str) -> list[Path]:
    """What an interrupted run has left for its successor."""
    return list(work_folder(output).glob("resume/*/*")) if output else []


def sidecars(path: Path) -> list[Path]:
    """Files that describe an earlier file at `path`, and would misdescribe a new one."""
    names = [path.name + ending for ending in (".aux.xml", ".ovr", ".msk", "-wal", "-shm")]
    if suffix_of(path) == "shp":
        names += [path.stem + ending for ending in (".prj", ".qix", ".sbn", ".sbx")]
    if owns_style(path):
        names.append(f"{path.stem}.qml")
    return [path.with_name(name) for name in names]


def owns_style(path: Path) -> bool:
    """A .qml serves every layer file of its stem, so it may be another one's."""
    others = {suffix_of(each) for each in path.parent.glob(f"{glob.escape(path.stem)}.*")}
    is_layer = suffix_of(path) in (*RASTER_SUFFIXES, *VECTOR_DRIVERS)
    return is_layer and others <= {suffix_of(path), *_COMPANIONS}


def require_no_other_layers(path: str) -> None:
    """Replacing a GeoPackage would destroy every layer in it."""
    if suffix_of(path) == "gpkg" and os.path.isfile(path):
        query = "SELECT table_name FROM gpkg_contents WHERE table_name != 'layer_styles'"
        with suppress(sqlite3.Error), closing(sqlite3.connect(path)) as package:
            if len(names := [name for (name,) in package.execute(query)]) > 1:
                raise DcamError(
                    "{path} holds several layers ({names}), which would be lost. Choose another name.",
                    path=path,
                    names=listing(names),
                )


def require_suffix(paths: Iterable[str], suffixes: Iterable[str]) -> None:
    for path in paths:
        if path and suffix_of(path) not in suffixes:
            raise DcamError(
                "Cannot write {path}: its name must end in one of {suffixes}.",
                path=path,
                suffixes=", ".join(f".{suffix}" for suffix in suffixes),
            )


def require_distinct(outputs: Iterable[str], inputs: Iterable[str]) -> None:
    taken = {_identity(path) for path in inputs if path}
    for output in filter(None, outputs):
        if _identity(output) in taken:
            raise DcamError(
                "The output {path} is also an input or another output. Choose another name.",
                path=output,
            )
        taken.add(_identity(output))


def _identity(path: str) -> object:
    if os.path.exists(path) and (status := os.stat(path)).st_ino:
        return status.st_dev, status.st_ino
    return os.path.normcase(os.path.realpath(path))
