"""The time and memory of sheets, summaries and change, on large inputs."""

from pathlib import Path

import numpy as np
import shapely
from osgeo import gdal

from scripts.synthetic import on_ground, write_labels

from .measure import measure_algorithm, qgis, record
from .scenes import FOLDER, mosaic, scene

_SIDE, _ACROSS, _DOWN = 6000, 6, 5


def sheets(model: Path) -> None:
    whole, folder = scene(_SIDE), FOLDER / "sheets"
    folder.mkdir(exist_ok=True)
    width, height = _SIDE // _ACROSS, _SIDE // _DOWN
    first, *more = (folder / f"{number}.tif" for number in range(_ACROSS * _DOWN))
    for number, path in enumerate([first, *more]):
        row, column = divmod(number, _ACROSS)
        window, options = (
            (column * width, row * height, width, height),
            ["TILED=YES", "COMPRESS=DEFLATE", "PREDICTOR=2"],
        )
        gdal.Translate(str(path), str(whole), srcWin=window, creationOptions=options).Close()
    qgis().run(
        "dcam:segment", INPUT=first, MODEL=model, OUTPUT=FOLDER / "map.tif"
    )  # makes the graph
    for name, image in (
        ("thirty sheets", {"INPUT": first, "MORE_INPUTS": more}),
        ("one sheet", {"INPUT": whole}),
    ):
        record(
            name,
            **vars(
                measure_algorithm("dcam:segment", **image, MODEL=model, OUTPUT=FOLDER / "map.tif")
            ),
        )


def summaries_and_change() -> None:
    """Of the map that `sheets` leaves, alone and repeated to a gigapixel."""
    small = FOLDER / "map.tif"
    for image, side in ((small, (_SIDE, _SIDE)), (mosaic(small, 6, 5), (6 * _SIDE, 5 * _SIDE))):
        frame, size = shapely.box(0, 0, *side), f"{np.prod(side) / 1e6:.0f} Mpx"
        for count in (20, 100_000):
            points = shapely.multipoints(np.random.default_rng(0).uniform(0, side, (count, 2)))
            cells = on_ground(
                shapely.get_parts(shapely.voronoi_polygons(points, extend_to=frame)) & frame
            )
            zones = write_labels(
                FOLDER / "zones.gpkg",
                zip(cells, map(str, range(count)), strict=True),
                fields=["name"],
            )
            cost = measure_algorithm(
                "dcam:summarize", INPUT=image, ZONES=zones, OUTPUT=FOLDER / "areas.csv"
            )
            record(f"summarize {size} in {count} zones", **vars(cost))
        cost = measure_algorithm(
            "dcam:change", BEFORE=image, AFTER=image, OUTPUT=FOLDER / "change.tif"
        )
        record(f"change of {size}", **vars(cost))
