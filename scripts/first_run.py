"""A new user's first run: set the engine up in a clean profile, then train on a JPEG 2000 mosaic and map it.

It runs with any QGIS, which needs no torch: python -m scripts.first_run [NAME=VALUE of dcam:setup ...]
"""

import os
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from osgeo import gdal

from . import ROOT
from .qgis_cli import QgisProcess
from .synthetic import make_town, some_labels, write_labels, write_raster

_SIDE, _LEAST_RIGHT = 512, 0.9


def main(folder: Path, options: dict[str, str]) -> None:
    town, mosaic = make_town(_SIDE), str(folder / "mosaic.vrt")
    image, parts = write_raster(folder / "town.tif", town.image), []
    for left in (0, _SIDE // 2):
        parts.append(str(folder / f"{left}.jp2"))
        gdal.Translate(parts[-1], image, srcWin=(left, 0, _SIDE // 2, _SIDE)).Close()
    gdal.BuildVRT(mosaic, parts).Close()
    labels = write_labels(folder / "labels.gpkg", some_labels(town, 30))
    caches = {"HF_HOME": str(folder / "weights"), "XDG_CACHE_HOME": str(folder / "cache")}
    qgis = QgisProcess(ROOT / "dist" / "dcam.zip", folder / "Zoë Müller", DCAM_PYTHON="", **caches)

    start = time.monotonic()
    qgis.show("dcam:setup", ACTION="install", **options)
    seconds, [pointer] = time.monotonic() - start, folder.rglob("current.txt")
    engine, weights = (_megabytes(Path(p)) for p in (pointer.read_text("utf-8"), caches["HF_HOME"]))
    outputs = {"OUTPUT": folder / "map.tif", "BUILDINGS": folder / "buildings.gpkg"}
    qgis.show("dcam:classify", INPUT=mosaic, LABELS=labels, STEPS=100, **outputs)
    with gdal.Open(str(outputs["OUTPUT"])) as dataset:
        right = (dataset.ReadAsArray() == town.truth).mean()
    print(f"Set-up: {seconds:.0f} s, {engine} MB and {weights} MB of weights. Right: {right:.1%}.")
    sys.exit(0 if right > _LEAST_RIGHT else 1)


def _megabytes(folder: Path) -> int:
    files = (Path(parent, name) for parent, _, names in os.walk(folder) for name in names)
    return round(sum(file.lstat().st_size for file in files) / 1e6)


if __name__ == "__main__":
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        main(Path(scratch), dict(each.split("=", 1) for each in sys.argv[1:]))
