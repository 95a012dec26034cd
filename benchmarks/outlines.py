"""What squaring off costs and saves, on buildings that a model has mapped."""

import numpy as np
import shapely

from dcam.engine import api, jobs
from dcam.engine.geo.features import FeatureReader
from dcam.engine.geo.projection import reproject
from scripts import DATA

from .measure import record
from .scenes import FOLDER

SCENES = {
    "massachusetts": (
        "massachusetts/22978945_15.tif",
        "massachusetts/massachusetts_buildings.gpkg",
    ),
    "spacenet": ("spacenet/solaris/sample_geotiff.tif", "spacenet/solaris/geotiff_labels.geojson"),
}


def _shapes(path: str, crs: str = "") -> tuple[np.ndarray, str]:
    reader = FeatureReader(jobs.Vector(path))
    shapes = np.concatenate([batch.shapes for batch in reader.batches()])
    return shapely.transform(shapes, lambda points: reproject(points, reader.crs, crs)), reader.crs


def squaring() -> None:
    """The IoUs include the training ground, so only their difference means anything."""
    model, classes, raw, squared = (
        str(FOLDER / f"roofs{end}") for end in (".dcam", ".tif", ".gpkg", "2.gpkg")
    )
    for name, (image, labels) in SCENES.items():
        if not (DATA / labels).exists():
            print(f"{name} is not measured: there is no {DATA / labels}")
            continue
        raster, drawn = (
            jobs.Raster(str(DATA / image)),
            jobs.Vector(str(DATA / labels), class_name="building"),
        )
        api.run(
            jobs.Train(
                (raster,),
                jobs.Labels((drawn,), undrawn="other"),
                model,
                options=jobs.Training(steps=300),
            )
        )
        api.run(jobs.Segment(raster, model, classes, buildings=raw))
        api.run(jobs.Vectorize(jobs.Raster(classes), str(FOLDER / "cover.gpkg"), outlines=squared))
        cover, crs = _shapes(str(FOLDER / "cover.gpkg"))
        truth = shapely.union_all(_shapes(drawn.path, crs)[0]) & shapely.union_all(cover)
        figures = {}
        for kind, path in (("raw", raw), ("squared", squared)):
            shapes = _shapes(path)[0]
            mapped = shapely.union_all(shapes)
            figures[f"{kind}_vertices"] = int(shapely.get_num_coordinates(shapes).sum())
            figures[f"{kind}_iou"] = round((mapped & truth).area / (mapped | truth).area, 4)
        record(f"outlines {name}", **figures)
