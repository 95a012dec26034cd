"""The files behind a raster, and the ground that a VRT's files cover."""

from __future__ import annotations

import html
import os
import re
from pathlib import Path

import numpy as np

from .gdal_setup import gdal

_DEEPEST = 8  # VRTs within VRTs


def covered_boxes(dataset: gdal.Dataset, band: int, depth: int = 0) -> np.ndarray | None:
    """The pixel bounds of each file in a VRT. GDAL reads the gaps between them as valid zeros."""
    boxes = []
    for source in (dataset.GetRasterBand(band).GetMetadata("vrt_sources") or {}).values():
        target, origin = _rectangle(source, "DstRect"), _rectangle(source, "SrcRect")
        name = re.search(r'<SourceFilename( relativeToVRT="1")?[^>]*>(.*?)<', source)
        if target is None or name is None:
            return None
        inner = None
        if name[2].lower().endswith(".vrt") and depth < _DEEPEST and origin is not None:
            folder = os.path.dirname(dataset.GetDescription()) if name[1] else ""
            inner = covered_boxes(
                gdal.Open(os.path.join(folder, html.unescape(name[2]))), 1, depth + 1
            )
        if inner is None or origin is None:
            boxes.append(target[None])
        else:
            shares = (inner.reshape(-1, 2, 2) - origin[0]) / (origin[1] - origin[0])
            boxes.append(target[0] + shares.clip(0, 1) * (target[1] - target[0]))
    return np.concatenate(boxes).reshape(-1, 4) if boxes else None


def file_states(files: list[str], depth: int = 0) -> list[object]:
    """The size and time of each file that exists, given a dataset's file list."""
    states: list[object] = []
    for index, name in enumerate(files):
        path = Path(name)
        if os.path.exists(name):
            states.append((name, path.stat().st_size, path.stat().st_mtime_ns))
            if index and path.suffix.lower() == ".vrt" and depth < _DEEPEST:
                states += file_states(gdal.Open(name).GetFileList(), depth + 1)
        elif name.startswith("/vsi") and (status := gdal.VSIStatL(name)):
            states.append((name, status.size, status.mtime))
    return states


def _rectangle(source: str, tag: str) -> np.ndarray | None:
    """Its two corners."""
    found = re.search(rf'<{tag} xOff="(.+?)" yOff="(.+?)" xSize="(.+?)" ySize="(.+?)"', source)
    return np.array(found.groups(), float).reshape(2, 2).cumsum(axis=0) if found else None
