"""Segmenting and polygons through qgis_process, beside the ceiling and gdal_polygonize."""

import shutil
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import onnxruntime
import segmentation_models_pytorch as smp

from dcam.engine.model.file import read_card, read_ranges, read_weights, write_model
from dcam.engine.model.graph import cached_graph, to_onnx
from scripts.synthetic import write_raster

from .measure import Cost, measure, measure_algorithm, qgis, record
from .scenes import FOLDER, LAYOUTS, scene
from .sites import Site, read
from .timing import seconds_each

SIDE = 10_000
LAYERS = {name: FOLDER / f"{name}.gpkg" for name in ("VEGETATION", "BUILDINGS", "WATER", "ROADS")}
CLASSES = FOLDER / "classes.tif"


def best_of(runs: int, work) -> Cost:
    """As for the ceiling, since a shared machine's speed changes from one minute to the next."""
    return min((work() for _ in range(runs)), key=lambda cost: cost.seconds)


def ceiling() -> float:
    """Mpx/s of the peers' network in bare ONNX Runtime: 512 px tiles, 15% overlap, no I/O."""
    graph = to_onnx(smp.Unet("resnet34", encoder_weights=None, classes=5), 3, 512)
    session, tile = (
        onnxruntime.InferenceSession(graph),
        np.random.rand(1, 3, 512, 512).astype(np.float32),
    )
    seconds = seconds_each(lambda: session.run(None, {"image": tile}), 10)
    return (512 * 0.85) ** 2 / 1e6 / seconds


def segmenting(model: Path) -> None:
    images = {layout: scene(SIDE, layout) for layout in LAYOUTS}
    cached_graph(str(model))
    readings, costs = [ceiling()], {}

    def timed(name: str, image: Path, runs: int, **outputs: object) -> None:
        costs[name] = best_of(
            runs,
            lambda: measure_algorithm(
                "dcam:segment", INPUT=image, MODEL=model, OUTPUT=CLASSES, **outputs
            ),
        )
        readings.append(ceiling())

    for layout, image in images.items():
        timed(f"segment {layout}", image, 3 if layout == "tiled" else 1)
    timed("segment with layers", images["tiled"], 3, **LAYERS)
    record("ceiling", mpx_s=round(limit := max(readings), 3), least=round(min(readings), 3))
    for name, cost in costs.items():
        rate = SIDE**2 / 1e6 / cost.seconds
        record(name, **vars(cost), mpx_s=round(rate, 2), times_ceiling=round(rate / limit, 1))
    start = best_of(
        3, lambda: measure([qgis().command("")[0], "help", "dcam:segment"], qgis().environment)
    )
    small = best_of(
        3,
        lambda: measure_algorithm(
            "dcam:segment", INPUT=scene(500), MODEL=model, OUTPUT=FOLDER / "small.tif", **LAYERS
        ),
    )
    record("segment 0.25 Mpx with layers", seconds=small.seconds, qgis_process_start=start.seconds)


def polygons(classes: Path = CLASSES, name: str = "vectorize") -> None:
    theirs, ours = FOLDER / "gdal.gpkg", FOLDER / "polygons.gpkg"
    for earlier in (theirs, ours):
        earlier.unlink(missing_ok=True)
    program = shutil.which("gdal_polygonize") or shutil.which("gdal_polygonize.py")
    gdal_cost = measure([program, "-q", classes, theirs])
    cost = measure_algorithm("dcam:vectorize", INPUT=classes, OUTPUT=ours)
    record(
        name,
        **vars(cost),
        gdal_polygonize=vars(gdal_cost),
        ratio=round(cost.seconds / gdal_cost.seconds, 2),
    )


def objects(model: Path) -> None:
    """Banepa, repeated to 113 Mpx, by a model of buildings and by the same without its rims."""
    plain, image, card = FOLDER / "rimless.dcam", FOLDER / "banepas.tif", read_card(str(model))
    weights = {name: w for name, w in read_weights(str(model)).items() if "rims" not in name}
    write_model(plain, replace(card, objects=()), weights, read_ranges(str(model)))
    pixels, step = np.tile(read(Site("banepa").image), (1, 3, 3)), card.resolution
    write_raster(image, pixels, (5e5, step, 0, 5e6, 0, -step), options=LAYOUTS["tiled"])
    for name, each in (("with objects", model), ("without objects", plain)):
        cached_graph(str(each))
        job = {"INPUT": image, "MODEL": each, "OUTPUT": FOLDER / "map.tif"}
        cost = best_of(
            2, partial(measure_algorithm, "dcam:segment", **job, BUILDINGS=LAYERS["BUILDINGS"])
        )
        record(f"segment {name}", **vars(cost))
