"""Buildings one by one: learnt on the west half of an image, and counted on the east half."""

from pathlib import Path

import numpy as np
import shapely
from osgeo import gdal

from dcam.engine import api, jobs
from dcam.engine.geo.features import FeatureReader
from dcam.engine.geo.grid import Grid
from dcam.engine.geo.shapes import onto_grid, onto_ground
from scripts import DATA
from scripts.synthetic import write_labels

from .measure import record
from .scenes import FOLDER

SCENES = {
    "banepa": ("sites/banepa/image.tif", "sites/banepa/osm-buildings.geojson"),
    "massachusetts": (
        "massachusetts/22978945_15.tif",
        "massachusetts/massachusetts_buildings.gpkg",
    ),
    "spacenet": ("spacenet/solaris/sample_geotiff.tif", "spacenet/solaris/geotiff_labels.geojson"),
}
_LEAST_METRES = 8  # square ones, of a footprint that counts
_FEW = 20


class Half:
    def __init__(self, name: str, side: int, folder: Path) -> None:
        image, labels = (str(DATA / part) for part in SCENES[name])
        self.image = jobs.Raster(str(folder / f"{side}.tif"))
        with gdal.Open(image) as whole:
            width = whole.RasterXSize // 2
            window = side * width, 0, width, whole.RasterYSize
            with gdal.Translate(self.image.path, whole, srcWin=window) as half:
                self.grid = Grid.of(half)
        self.footprints = self.shapes_in(labels)

    def shapes_in(self, path: str) -> np.ndarray:
        reader, frame = FeatureReader(jobs.Vector(path)), shapely.box(*self.grid.window.bounds)
        shapes = np.concatenate([np.empty(0, object), *(each.shapes for each in reader.batches())])
        shapes = onto_grid(shapes, reader.crs, self.grid) & frame
        return shapes[shapely.area(shapes) > 0]

    def layer(self, shapes: np.ndarray, path: Path, name: str) -> jobs.Vector:
        rows = [(shape, name) for shape in onto_ground(shapes, self.grid)]
        return jobs.Vector(write_labels(path, rows, self.grid.crs), class_name=name)

    def scores(self, layer: Path) -> dict[str, float]:
        """Without the engine's matching. At an IoU over a half, a shape can match only once."""
        areas = shapely.area(self.footprints) * self.grid.centre_pixel[2]
        drawn, mapped = self.footprints[areas >= _LEAST_METRES], self.shapes_in(str(layer))
        own, other = shapely.STRtree(drawn).query(mapped, "intersects")
        iou = shapely.area(mapped[own] & drawn[other]) / shapely.area(mapped[own] | drawn[other])
        found, truth = shapely.union_all(mapped), shapely.union_all(drawn)
        return {
            "F1": round(2 * len(set(own[iou > 0.5])) / (len(mapped) + len(drawn)), 3),
            "count": len(mapped),
            "footprints": len(drawn),
            "IoU": round((found & truth).area / (found | truth).area, 3),
            "vertices": int(shapely.get_num_coordinates(mapped).sum()),
        }


def counted(name: str, seed: int = 0, few: bool = False, **options: object) -> Path:
    """With `few`, from twenty footprints and as many patches of other ground."""
    title = f"buildings {name}{' few' * few} {seed}"
    (folder := FOLDER / title).mkdir(parents=True, exist_ok=True)
    west, east = Half(name, 0, folder), Half(name, 1, folder)
    model, classes, raw, squared = (
        folder / each for each in ("model.dcam", "map.tif", "raw.gpkg", "squared.gpkg")
    )
    drawn = _twenty(west, seed) if few else {"building": west.footprints}
    layers = tuple(west.layer(drawn[key], folder / f"{key}.gpkg", key) for key in drawn)
    training = jobs.Training(**{"minutes": 5, "seed": seed} | options)
    labels = jobs.Labels(layers, undrawn="auto" if few else "other")
    steps = api.run(jobs.Train((west.image,), labels, str(model), options=training))
    api.run(jobs.Segment(east.image, str(model), str(classes), buildings=str(raw)))
    cover = str(folder / "cover.gpkg")
    api.run(jobs.Vectorize(jobs.Raster(str(classes)), cover, outlines=str(squared)))
    record(title, steps=steps["STEPS"], **east.scores(raw), squared=east.scores(squared))
    return model


def _twenty(half: Half, seed: int) -> dict[str, np.ndarray]:
    rng = np.random.default_rng(seed)
    side = np.sqrt(np.median(shapely.area(half.footprints)))
    corners = rng.uniform(0, np.subtract(half.grid.window.bounds[2:], side), (50 * _FEW, 2))
    patches = shapely.box(*corners.T, *(corners + side).T)
    patches = patches[shapely.disjoint(patches, shapely.union_all(half.footprints))]
    return {"building": rng.choice(half.footprints, _FEW, replace=False), "other": patches[:_FEW]}
