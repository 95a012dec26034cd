"""What the analyst drew wins over the model, and is never scored."""

import numpy as np
import pytest
import shapely
from osgeo import gdal

from dcam.engine import api, jobs
from dcam.engine.errors import DcamError
from scripts.synthetic import write_labels, write_raster
from tests.helpers import Recorder, box, drawn, features, read, segment, write_map

POND, SPECK, QUARRY = (100, 100, 300, 140), (400, 20, 402, 22), (20, 400, 60, 440)


@pytest.fixture
def corrections(tmp_path):
    rows = [(box(*POND), "Water"), (box(*SPECK), "water"), (box(*QUARRY), "quarry")]
    rows.append((box(5000, 0, 5100, 100), "secret"))
    return jobs.Vector(write_labels(tmp_path / "fixes.gpkg", rows))


def corrected(classes):
    classes = classes.copy()
    for (left, top, right, bottom), code in ((POND, 3), (SPECK, 3), (QUARRY, 5)):
        classes[top:bottom, left:right] = code
    return classes


def test_corrections_win_in_every_output(tmp_path, image, model, corrections):
    plain, feedback = segment(tmp_path, image, model), Recorder()
    files = {name: str(tmp_path / f"{name}.tif") for name in ("confidence", "probabilities")}
    files |= {name: str(tmp_path / f"{name}.gpkg") for name in ("water", "class_layers")}
    fixed = segment(tmp_path, image, model, feedback, corrections=corrections, min_area=20, **files)
    assert (fixed == corrected(plain)).all() and "lacks: quarry." in feedback.text
    with gdal.Open(str(tmp_path / "classes.tif")) as dataset:
        assert (dataset.GetRasterBand(1).GetOverview(0).ReadAsArray()[51:69, 51:149] == 3).all()
    assert (read(files["confidence"])[100:140, 100:300] == 100).all()
    chances = read(files["probabilities"])
    assert (chances[:, 420, 40] == [0, 0, 0, 0, 0, 100]).all() and chances[5].sum() == 100 * 40**2
    assert shapely.union_all(features(files["water"])[0]).contains(box(*POND) | box(*SPECK))
    with gdal.OpenEx(files["class_layers"]) as package:
        assert package.GetLayerByName("class_quarry").GetFeatureCount() == 1


def test_corrections_keep_to_the_extent_and_leave_no_data(tmp_path, town, model, corrections):
    pixels = town.image.copy()
    pixels[:, 110:120] = 0
    image = write_raster(tmp_path / "gap.tif", pixels, nodata=0)
    extent = jobs.Extent(*box(150, 90, 500, 300).bounds)
    fixed = segment(tmp_path, image, model, corrections=corrections, extent=extent)
    assert (fixed[30:50, :150] == 3).all() and (fixed[20:30] == 255).all()


def test_corrected_ground_is_left_out_of_the_scores(tmp_path, town, image, model):
    truth = jobs.Vector(write_labels(tmp_path / "truth.gpkg", town.shapes))
    half = [(shape & box(0, 0, 512, 300), name) for shape, name in town.shapes]
    segment(
        tmp_path, image, model, corrections=jobs.Vector(write_labels(tmp_path / "half.gpkg", half))
    )
    errors = str(tmp_path / "errors.tif")
    api.run(
        jobs.Assess(jobs.Raster(str(tmp_path / "classes.tif")), drawn(truth.path), errors=errors)
    )
    assert (read(errors)[:300] == 2).all() and (read(errors)[300:] != 2).mean() > 0.4


def test_vectorize_takes_corrections(tmp_path, town, corrections):
    confidence = jobs.Raster(write_raster(tmp_path / "c.tif", np.full_like(town.truth, 60)))
    classes, output = write_map(tmp_path / "map.tif", town.truth), str(tmp_path / "cover.gpkg")
    api.run(jobs.Vectorize(classes, output, confidence, min_area=5, corrections=corrections))
    shapes, columns = features(output)
    for bounds, name in ((SPECK, "water"), (QUARRY, "quarry")):
        [index] = np.flatnonzero(shapely.equals(shapes, box(*bounds)))
        assert (columns["class"][index], columns["confidence"][index]) == (name, 100)
    assert shapely.area(shapes).sum() == pytest.approx(256**2)


def test_an_empty_layer_corrects_nothing_and_one_without_classes_is_refused(tmp_path, image, model):
    empty = jobs.Vector(write_labels(tmp_path / "empty.gpkg", []))
    assert (
        segment(tmp_path, image, model, corrections=empty) == segment(tmp_path, image, model)
    ).all()
    nameless = jobs.Vector(write_labels(tmp_path / "n.gpkg", [(box(*POND), "x")], fields=["kind"]))
    with pytest.raises(DcamError, match="has no field “class”"):
        segment(tmp_path, image, model, corrections=nameless)
