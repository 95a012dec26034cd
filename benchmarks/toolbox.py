"""The algorithms through qgis_process, and the command, on a small and a large image of Wuhan."""

import shutil
import sys
from pathlib import Path

import numpy as np
from osgeo import gdal

from dcam.engine.model.graph import cached_graph
from scripts.synthetic import write_raster

from . import few, sites
from .measure import measure, measure_algorithm, record
from .scenes import FOLDER, LAYOUTS
from .sites import Site

_SIDES = (1000, 9216)
_COMMAND = "import scripts; from dcam.engine.cli import main; raise SystemExit(main())"


def algorithms() -> None:
    model = few.model_of(site := Site("wuhan"), "drawn", 0)
    cached_graph(str(model))
    for side in _SIDES:
        folder = FOLDER / f"toolbox {side}"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        for name in ("image.tif", "truth.tif"):
            _repeat(site.folder / name, side, folder / name)
        _repeat(site.image, side, folder / "later.tif", shift=5)
        for name, parameters in _jobs(site, model, folder).items():
            cost = measure_algorithm(f"dcam:{name.split()[0]}", **parameters)
            record(f"toolbox {side} {name}", **vars(cost))
        arguments = "segment", folder / "image.tif", model, "-o", folder / "command.tif"
        record(f"command {side}", **vars(measure([sys.executable, "-c", _COMMAND, *arguments])))


def _repeat(source: Path, side: int, target: Path, shift: int = 0) -> None:
    pixels = np.roll(sites.read(source), shift, -1)
    pixels = np.tile(pixels, [-(-side // each) for each in pixels.shape[-2:]])[..., :side, :side]
    with gdal.Open(str(source)) as like:
        place = like.GetGeoTransform(), like.GetProjection()
    write_raster(target, pixels, *place, options=LAYOUTS["tiled"])


def _jobs(site: Site, model: Path, at: Path) -> dict[str, dict]:
    image, classes, confidence = (
        {"INPUT": at / "image.tif"},
        {"INPUT": at / "map.tif"},
        {"CONFIDENCE": at / "c.tif"},
    )
    drawn = {"LABELS": site.folder / "drawn.gpkg", "CLASS_FIELD": "class"}
    truth = {"LABEL_RASTER": at / "truth.tif", "LEGEND_FILE": site.folder / "legend.csv"}
    mapping, report = image | {"MODEL": model}, {"REPORT": at / "report.html"}
    return {
        "createlabels": image | {"OUTPUT": at / "labels.gpkg"},
        "checklabels": image | drawn | report,
        "checklabels dense": image | truth | report,
        "train one step": image | truth | report | {"STEPS": 1, "OUTPUT": at / "m.dcam"},
        "segment": mapping | {"INPUT": at / "later.tif", "OUTPUT": at / "later map.tif"},
        "segment confidence": mapping | confidence | {"OUTPUT": at / "map.tif"},
        "segment layers": mapping | {"OUTPUT": at / "other.tif", "CLASS_LAYERS": at / "all.gpkg"},
        "vectorize": classes | {"OUTPUT": at / "v.gpkg"},
        "vectorize shapefile": classes | {"OUTPUT": at / "v.shp"},
        "vectorize area": classes | {"OUTPUT": at / "a.gpkg", "MIN_AREA": 100},
        "vectorize simplify": classes | {"OUTPUT": at / "s.gpkg", "SIMPLIFY": 3},
        "vectorize confidence": classes | confidence | {"OUTPUT": at / "c.gpkg"},
        "vectorize outlines": classes | {"OUTPUT": at / "o.gpkg", "OUTLINES": at / "roofs.gpkg"},
        "vectorize lines": classes | {"OUTPUT": at / "l.gpkg", "CENTRE_LINES": at / "lines.gpkg"},
        "review": classes | confidence | {"OUTPUT": at / "review.gpkg"},
        "samplepoints": classes | {"OUTPUT": at / "points.gpkg"},
        "assess": classes | truth | report | {"ERRORS": at / "errors.tif"},
        "summarize": classes | report | {"OUTPUT": at / "areas.csv"},
        "change": {
            "BEFORE": at / "map.tif",
            "AFTER": at / "later map.tif",
            "OUTPUT": at / "change.tif",
        },
        "exportonnx": {"MODEL": model, "OUTPUT": at / "m.onnx"},
    }
