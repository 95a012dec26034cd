"""The files behind a raster, and the ground that a VRT's files cover."""

from __future__ import annotations

import os
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from .gdal_setup import gdal

_DEEPEST = 8  # VRTs within VRTs


@dataclass(frozen=True)
class Part:
    """One file of a VRT's band. Its rectangles are given by two corners, and may be unknown."""

    path: str
    origin: tuple[float, ...]
    target: tuple[float, ...]


def parts_of(dataset: gdal.Dataset, band: int) -> tuple[Part, ...]:
    parts = []
    for text in (dataset.GetRasterBand(band).GetMetadata("vrt_sources") or {}).values():
        source = _children(gdal.ParseXMLString(text))
        name = source.get("SourceFilename", {})
        folder = os.path.dirname(dataset.GetDescription())
        path = os.path.join(folder * (name.get("relativeToVRT") == {"": "1"}), name.get("", ""))
        parts.append(Part(path, _corners(source.get("SrcRect")), _corners(source.get("DstRect"))))
    return tuple(parts)


def covered_boxes(parts: tuple[Part, ...], depth: int = 0) -> np.ndarray | None:
    """The pixel bounds of each file in a VRT. GDAL reads the gaps between them as valid zeros."""
    boxes = []
    for part in parts:
        if not part.target:
            return None
        target, inner = np.reshape(part.target, (2, 2)), None
        if part.path.lower().endswith(".vrt") and depth < _DEEPEST and part.origin:
            inner = covered_boxes(parts_of(gdal.Open(part.path), 1), depth + 1)
        if inner is None:
            boxes.append(target[None])
        else:
            origin = np.reshape(part.origin, (2, 2))
            shares = (inner.reshape(-1, 2, 2) - origin[0]) / (origin[1] - origin[0])
            boxes.append(target[0] + shares.clip(0, 1) * (target[1] - target[0]))
    return np.concatenate(boxes).reshape(-1, 4) if boxes else None


def files_behind(path: str, depth: int = 0) -> list[str]:
    """A raster's own files and, for a VRT, those of its parts. None if it is no raster."""
    files: list[str] = []
    with suppress(RuntimeError), gdal.OpenEx(path, gdal.OF_RASTER) as dataset:
        files += dataset.GetFileList() or []
    inner = [name for name in files[1:] if name.lower().endswith(".vrt") and depth < _DEEPEST]
    return files + [file for name in inner for file in files_behind(name, depth + 1)[1:]]


def file_states(files: list[str]) -> list[object]:
    """The size and time of each file that exists."""
    states: list[object] = []
    for name in files:
        if os.path.exists(name):
            states.append((name, os.stat(name).st_size, os.stat(name).st_mtime_ns))
        elif name.startswith("/vsi") and (status := gdal.VSIStatL(name)):
            states.append((name, status.size, status.mtime))
    return states


def _children(node: list[Any]) -> dict[str, Any]:
    """An element of GDAL's XML tree as nested dicts, with its text under ""."""
    return {
        "" if child[0] == gdal.CXT_Text else child[1]: child[1]
        if child[0] == gdal.CXT_Text
        else _children(child)
        for child in node[2:]
    }


def _corners(rectangle: dict[str, Any] | None) -> tuple[float, ...]:
    if not rectangle:
        return ()
    x, y, width, height = (float(rectangle[key][""]) for key in ("xOff", "yOff", "xSize", "ySize"))
    return x, y, x + width, y + height
