"""Short ways to run the engine and to read what it wrote."""

from pathlib import Path

import numpy as np
import shapely
from osgeo import gdal

from dcam.engine import api, jobs
from dcam.engine.contract.classes import STANDARD
from dcam.engine.feedback import Feedback
from dcam.engine.imagery.matching import open_scene
from dcam.engine.labels.label_map import Spot
from dcam.engine.labels.survey import Survey
from dcam.engine.maps.class_raster import code_table, describe
from scripts.synthetic import on_ground, write_labels, write_raster


class Recorder(Feedback):
    def __init__(self):
        self.text = ""

    def emit(self, kind, template, values, fraction):
        self.text += template.format(**values) + "\n"


class OnProgress(Recorder):
    def __init__(self, action):
        super().__init__()
        self.action = action

    def emit(self, kind, template, values, fraction):
        super().emit(kind, template, values, fraction)
        if self.action and fraction > 0.1:
            action, self.action = self.action, None
            action()


def drawn(path, **options):
    return jobs.Labels((jobs.Vector(str(path), class_field="class"),), **options)


def box(left, top, right, bottom):
    """A box on the synthetic grid, given in pixels."""
    return on_ground(shapely.box(left, top, right, bottom))


def train(folder, image, labels, feedback=None, report="", name="model.dcam", **options):
    labels = labels if isinstance(labels, jobs.Labels) else drawn(labels)
    job = jobs.Train(
        (image if isinstance(image, jobs.Raster) else jobs.Raster(str(image)),),
        labels,
        str(folder / name),
        report,
        options=jobs.Training(**options),
    )
    return job.output, api.run(job, feedback)


def segment(folder, image, model, feedback=None, name="classes.tif", **options):
    image = image if isinstance(image, jobs.Raster) else jobs.Raster(str(image))
    api.run(jobs.Segment(image, str(model), str(folder / name), **options), feedback)
    return read(folder / name)


def burnt(image, labels):
    """The survey, and the class code of each pixel (-1 where there is no label)."""
    scene = open_scene(jobs.Raster(str(image)))
    survey = Survey([scene], labels, Feedback())
    label_map = survey.read(labels)
    survey.classify([label_map])
    codes = np.full(256, -1)
    codes[: len(survey.classes)] = [each.code for each in survey.classes]
    return survey, codes[survey.lookup[label_map.read(Spot(0, scene.window))]]


def write_map(path, indices, classes=STANDARD, **options):
    codes = code_table(classes)
    write_raster(path, codes[indices], nodata=int(codes[-1]), **options)
    with gdal.Open(str(path), gdal.GA_Update) as dataset:
        describe(dataset, classes)
    return jobs.Raster(str(path))


def read(path):
    with gdal.Open(str(path)) as dataset:
        return dataset.ReadAsArray()


def features(path):
    """The geometries of a vector file's first layer, and its columns."""
    with gdal.OpenEx(str(path), gdal.OF_VECTOR) as dataset:
        layer = dataset.GetLayer(0)
        rows = list(layer)
        shapes = [
            row.geometry() and shapely.from_wkb(bytes(row.geometry().ExportToWkb())) for row in rows
        ]
        return np.array(shapes, object), {
            f.name: [row[f.name] for row in rows] for f in layer.schema
        }


def files_in(folder):
    return sorted(path.name for path in Path(folder).iterdir())


def in_encoding(folder, names, encoding):
    """A shapefile of one square for each name, with no .cpg."""
    rows = [(box(20 * n, 0, 20 * n + 20, 20), name) for n, name in enumerate(names)]
    path, source = folder / "labels.shp", write_labels(folder / "source.gpkg", rows)
    gdal.VectorTranslate(str(path), source, layerCreationOptions=["ENCODING=UTF-8"]).Close()
    table = path.with_suffix(".dbf").read_bytes()
    for name in names:
        table = table.replace(name.encode(), name.encode(encoding).ljust(len(name.encode())))
    path.with_suffix(".dbf").write_bytes(table)
    path.with_suffix(".cpg").unlink()
    return path
