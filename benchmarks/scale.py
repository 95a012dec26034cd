"""Time and memory as the raster grows to 2.5 gigapixels, and as labels grow to a million."""

from pathlib import Path

import numpy as np
import shapely
from osgeo import gdal

from dcam.engine.contract.paths import work_folder
from dcam.engine.model.graph import cached_graph
from scripts.synthetic import on_ground, write_labels

from . import dubai
from .measure import measure_algorithm, record
from .scenes import FOLDER, mosaic, scene
from .speed import LAYERS, SIDE, polygons


def _segment(name: str, image: Path, model: Path, output: Path, **more: object) -> None:
    with gdal.Open(str(image)) as dataset:
        megapixels = dataset.RasterXSize * dataset.RasterYSize / 1e6
    cost = measure_algorithm("dcam:segment", INPUT=image, MODEL=model, OUTPUT=output, **more)
    record(name, **vars(cost), mpx=round(megapixels), mpx_s=round(megapixels / cost.seconds, 2))


def shapes(model: Path) -> None:
    cached_graph(str(model))
    _segment("40 Mpx", scene(6325), model, FOLDER / "map.tif")
    strip = FOLDER / "strip.tif"
    gdal.Translate(
        str(strip), str(mosaic(scene(1000), 100, 1)), creationOptions=["COMPRESS=LZW"]
    ).Close()
    _segment("strip", strip, model, FOLDER / "map.tif")
    _segment("2,500 files", mosaic(scene(200), 50, 50), model, FOLDER / "map.tif")


def gigapixels(model: Path) -> None:
    """One run, read twice: when the class raster is finished, and when the layers are."""
    cached_graph(str(model))
    output, before_polygons = FOLDER / "huge.tif", []
    tracing = work_folder(str(LAYERS["ROADS"])) / "staged" / LAYERS["ROADS"].name

    def watch(cost) -> None:
        if not before_polygons and tracing.exists():
            before_polygons.append(cost)
            record("2.5 Gpx", **vars(cost), mpx_s=round(2500 / cost.seconds, 2))

    _segment("2.5 Gpx with layers", mosaic(scene(SIDE), 5, 5), model, output, watch=watch, **LAYERS)


def gigapixel_polygons() -> None:
    """Of the map that `gigapixels` left."""
    part = FOLDER / "part.tif"
    gdal.Translate(
        str(part),
        str(FOLDER / "huge.tif"),
        srcWin=[0, 0, 31_623, 31_623],
        creationOptions=["TILED=YES", "COMPRESS=DEFLATE"],
    ).Close()
    polygons(part, "vectorize 1 Gpx")


def training_starts() -> None:
    """One step each, so the time is that of starting and finishing."""
    image, random = mosaic(scene(SIDE), 5, 5), np.random.default_rng(0)

    def squares(count: int, side: int) -> np.ndarray:
        corners = random.uniform(0, 5 * SIDE - side, (count, 2))
        return on_ground(shapely.box(*corners.T, *(corners + side).T))

    drawn = write_labels(
        FOLDER / "drawn.gpkg", zip(squares(300, 60), dubai.NAMES * 60, strict=True)
    )
    cadastre = write_labels(
        FOLDER / "cadastre.gpkg", ((square,) for square in squares(10**6, 20)), fields=()
    )
    for name, more in (
        ("300 polygons", {}),
        ("a million buildings", {"BUILDING_LABELS": cadastre}),
    ):
        cost = measure_algorithm(
            "dcam:train", INPUT=image, LABELS=drawn, STEPS=1, OUTPUT=FOLDER / "start.dcam", **more
        )
        record(f"training starts: {name}", **vars(cost))
