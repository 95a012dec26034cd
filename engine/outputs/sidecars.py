"""The small files beside a layer's file. Some serve every layer of the same stem."""

from __future__ import annotations

import re
from collections.abc import Iterable
from html import escape
from itertools import count
from pathlib import Path

from ..contract.errors import DcamError
from ..contract.paths import RASTER_SUFFIXES, RIMS_ENDING, VECTOR_DRIVERS, suffix_of

_OF_THE_NAME = (".aux.xml", ".ovr", ".msk", ".vat.dbf", RIMS_ENDING, "-wal", "-shm")
_OF_A_SHAPEFILE = ("dbf", "shx", "prj", "cpg", "qpj", "qix", "sbn", "sbx")
_OF_A_TIFF = ("tfw", "tifw", "tiffw")
_OF_THE_STEM = ("qml", "wld", "aux", "rrd")
_NO_LAYERS = (
    *_OF_A_SHAPEFILE,
    *_OF_A_TIFF,
    *_OF_THE_STEM,
    *("qmd", "qgs", "qgz", "dcam", "onnx", "html", "htm", "log", "gpkg-wal", "gpkg-shm"),
)
_RASTERS_WITH_PRJ = ("asc", "agr", "bil", "bip", "bsq", "flt", "grd", "hdr", "sdat", "gxf")
_OUR_STYLE = re.compile(
    rb'<qgis version="3\.40\.0" styleCategories="Symbology\|Labeling\|Fields\|Forms" labelsEnabled="\d">(<!-- for .*? -->)?'
)


def style_mark(path: str | Path) -> str:
    """Goes first in a .qml, and says which file of its stem it styles."""
    return f"<!-- for {escape(suffix_of(path))} -->"


def require_free_sidecars(path: Path) -> None:
    """A shapefile cannot do without its .prj and .dbf, so they must not be another layer's."""
    if suffix_of(path) != "shp":
        return
    files = _of_stem(path)
    owners = [file for file in files if suffix_of(file) in _RASTERS_WITH_PRJ]
    if not path.exists():
        owners += [file for file in files if suffix_of(file) == "dbf"]
        if any(suffix_of(file) in _OF_A_SHAPEFILE for file in files):
            owners += _other_layers(path, files)
    if owners:
        raise DcamError(
            "{path} would share its .prj or .dbf with {other}. Choose another name.",
            path=path,
            other=owners[0].name,
        )


def name_to_keep(sidecar: Path) -> Path | None:
    """A style that we did not write is someone's work, so it is only renamed."""
    if suffix_of(sidecar) != "qml" or _OUR_STYLE.match(sidecar.read_bytes()):
        return None
    names = (sidecar.with_name(f"{sidecar.name}.old{n or ''}") for n in count())
    return next(name for name in names if not name.exists())


def stale_sidecars(path: Path) -> list[Path]:
    """Files that describe an earlier file at `path` alone, and would misdescribe a new one."""
    stale = [path.with_name(path.name + ending) for ending in _OF_THE_NAME]
    suffix, files = suffix_of(path), _of_stem(path)
    if suffix not in (*RASTER_SUFFIXES, *VECTOR_DRIVERS):
        return []
    others, is_tiff = _other_layers(path, files), suffix in RASTER_SUFFIXES
    own: tuple[str, ...] = () if others else _OF_THE_STEM if is_tiff else ("qml",)
    if suffix == "shp":
        own += _OF_A_SHAPEFILE
    elif is_tiff and not any(suffix_of(other) in RASTER_SUFFIXES for other in others):
        own += _OF_A_TIFF
    return stale + [file for file in files if suffix_of(file) in own or _styles(file, path)]


def _styles(file: Path, path: Path) -> bool:
    """Whether we wrote this .qml for this very file. Those of 0.1.0 do not say for which."""
    if suffix_of(file) != "qml" or not (ours := _OUR_STYLE.match(file.read_bytes())):
        return False
    if ours[1]:
        return ours[1] == style_mark(path).encode()
    return path.exists() and suffix_of(path) not in ("gpkg", *RASTER_SUFFIXES)


def _of_stem(path: Path) -> list[Path]:
    files = path.parent.iterdir() if path.parent.is_dir() else ()
    return sorted(file for file in files if file.stem == path.stem and file.suffix)


def _other_layers(path: Path, files: Iterable[Path]) -> list[Path]:
    return [file for file in files if suffix_of(file) not in (suffix_of(path), *_NO_LAYERS)]
