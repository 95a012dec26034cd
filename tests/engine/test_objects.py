"""One polygon for each building, also where buildings touch."""

import shutil

import numpy as np
import pytest
import shapely
from scipy import ndimage
from shapely import affinity

from dcam.engine import api, jobs
from dcam.engine.contract.classes import STANDARD, ObjectClass
from dcam.engine.contract.window import Window
from dcam.engine.errors import DcamError
from dcam.engine.feedback import Feedback
from dcam.engine.geo.shapes import burn
from dcam.engine.model.file import read_card
from dcam.engine.polygons.separation import numbered
from dcam.engine.training.material import Labelling, Material
from scripts.synthetic import TRANSFORM, on_ground, write_labels, write_raster
from tests.helpers import Recorder, box, drawn, features, files_in, read, segment, train, write_map


def terraces(folder, seed, east=0, side=640):
    """An image of rows of four houses, and their footprints on the ground."""
    rng, houses = np.random.default_rng(seed), []
    for x, y in np.mgrid[10 : side - 110 : 125, 25 : side - 45 : 62].reshape(2, -1).T:
        walls, turn = x + np.r_[0, rng.uniform(20, 28, 4).cumsum()], rng.normal(0, 5)
        row = shapely.box(walls[:-1], y, walls[1:], y + 26)
        houses += [affinity.rotate(house, turn, (x + 50, y + 13)) for house in row]
    numbers = np.zeros((side, side), np.uint16)
    burn([(house.wkb, n) for n, house in enumerate(houses, 1)], Window(0, 0, side, side), numbers)
    colours = np.vstack([(70, 120, 60), rng.normal((190, 100, 80), 18, (len(houses), 3))])
    is_wall = ndimage.maximum_filter(numbers, 2) != ndimage.minimum_filter(numbers, 2)
    pixels = colours[numbers].transpose(2, 0, 1) - 50 * is_wall + rng.normal(0, 4, (3, side, side))
    transform = TRANSFORM[0] + east, *TRANSFORM[1:]
    image = write_raster(folder / f"{seed}.tif", pixels.clip(1, 254).astype(np.uint8), transform)
    return image, on_ground(np.array([affinity.translate(house, 2 * east) for house in houses]))


def as_labels(path, shapes, name="building"):
    return drawn(write_labels(path, [(shape, name) for shape in shapes]), undrawn="other")


def matches(found, houses):
    iou = shapely.area(found[:, None] & houses) / shapely.area(found[:, None] | houses)
    return int((iou.max(axis=0) > 0.7).sum())


@pytest.fixture(scope="module")
def street(tmp_path_factory):
    """A model from one town, and its map of another, which is wider than a tile."""
    folder = tmp_path_factory.mktemp("street")
    image, houses = terraces(folder, 0, east=1000)
    model = train(folder, image, as_labels(folder / "l.gpkg", houses), steps=100)[0]
    image, houses = terraces(folder, 1)
    segment(folder, image, model, buildings=str(folder / "buildings.gpkg"))
    return folder, model, image, houses


def test_each_house_of_a_terrace_is_one_polygon(street):
    folder, _, _, houses = street
    found = features(folder / "buildings.gpkg")[0]
    assert len(found) == matches(found, houses) == len(houses)
    classes = read(folder / "classes.tif")
    assert set(np.unique(classes)) == {0, 2} and ndimage.label(classes)[1] == len(houses) / 4
    assert shapely.area(found).sum() == pytest.approx((classes == 2).sum() / 4, rel=1e-3)


@pytest.mark.parametrize("batch", [3, 2000])
def test_squared_neighbours_share_a_wall_and_never_overlap(tmp_path, monkeypatch, street, batch):
    monkeypatch.setattr("dcam.engine.polygons.terraces._BATCH", batch)
    folder, _, _, houses = street
    cover, outlines = str(tmp_path / "cover.gpkg"), str(tmp_path / "outlines.gpkg")
    api.run(jobs.Vectorize(jobs.Raster(str(folder / "classes.tif")), cover, outlines=outlines))
    squared = features(outlines)[0]
    assert len(squared) == matches(squared, houses) == len(houses)
    assert shapely.coverage_is_valid(squared) and shapely.coverage_is_valid(features(cover)[0])
    assert len(shapely.get_parts(shapely.union_all(squared))) == len(houses) / 4
    assert np.median(shapely.get_num_coordinates(squared)) <= 9


def test_assess_matches_whole_objects(tmp_path, street):
    folder, _, _, houses = street
    joined = [houses[0] | houses[1].buffer(0.01) | houses[2], *houses[3:-2]]
    report = tmp_path / "r.html"
    labels = as_labels(tmp_path / "l.gpkg", joined)
    scores = api.run(jobs.Assess(jobs.Raster(str(folder / "classes.tif")), labels, "", str(report)))
    count = len(houses)
    assert (scores["OBJECT_COUNT"], scores["REFERENCE_COUNT"]) == (count, count - 4)
    assert scores["OBJECT_F1"] == pytest.approx(2 * (count - 5) / (2 * count - 4))
    assert f"{count - 4}" in report.read_text()


def test_a_map_without_its_rims_says_so(tmp_path, street):
    copy, feedback = shutil.copy(street[0] / "classes.tif", tmp_path), Recorder()
    api.run(jobs.Vectorize(jobs.Raster(copy), str(tmp_path / "cover.gpkg")), feedback)
    names = features(tmp_path / "cover.gpkg")[1]["class"]
    assert "classes.tif.rims is missing" in feedback.text
    assert names.count("building") == len(street[3]) / 4


def test_a_map_without_objects_takes_the_old_rims_away(tmp_path, street, image):
    segment(tmp_path, image, street[1])
    assert "classes.tif.rims" in files_in(tmp_path)
    labels = as_labels(tmp_path / "l.gpkg", street[3])
    segment(tmp_path, image, train(tmp_path, street[2], labels, steps=1, objects="none")[0])
    assert "classes.tif.rims" not in files_in(tmp_path)


def test_a_speck_is_a_building_only_if_it_was_drawn(tmp_path, street):
    _, model, image, houses = street
    fixes = write_labels(tmp_path / "fixes.gpkg", [(box(2, 2, 5, 5), "building")])
    layer = str(tmp_path / "b.gpkg")
    segment(tmp_path, image, model, buildings=layer, corrections=jobs.Vector(fixes))
    assert len(features(layer)[0]) == len(houses) + 1
    outlines = str(tmp_path / "o.gpkg")
    classes = jobs.Raster(str(tmp_path / "classes.tif"))
    api.run(jobs.Vectorize(classes, str(tmp_path / "c.gpkg"), outlines=outlines))
    assert len(features(outlines)[0]) == len(houses)


def test_strokes_on_a_base_model_keep_its_objects(tmp_path, street):
    _, base, image, houses = street
    strokes = [(houses[0].centroid.buffer(2), "building"), (box(0, 0, 200, 10), "other")]
    model = train(
        tmp_path, image, write_labels(tmp_path / "l.gpkg", strokes), base_model=base, steps=15
    )[0]
    assert read_card(model).objects == read_card(base).objects != ()
    segment(tmp_path, image, model, buildings=str(tmp_path / "b.gpkg"))
    assert matches(features(tmp_path / "b.gpkg")[0], houses) > 0.9 * len(houses)


def objects_from(folder, image, rows, asked="auto"):
    labels = drawn(write_labels(folder / "l.gpkg", [*rows, (box(0, 0, 200, 10), "other")]))
    labelling = Labelling([jobs.Raster(image)], labels)
    return Material(labelling, jobs.Training(objects=asked), None, Feedback()).objects


def test_only_whole_outlines_teach_objects(tmp_path, street):
    _, _, image, houses = street
    [learnt] = objects_from(tmp_path, image, [(each, "Houses") for each in houses[:20]])
    assert 1.5 < learnt.rim < 2 and 230 < learnt.least < 310
    assert not objects_from(tmp_path, image, [(h.buffer(-3.5), "building") for h in houses[:20]])
    assert not objects_from(tmp_path, image, [(each, "pond") for each in houses[:20]])
    assert objects_from(tmp_path, image, [(each, "pond") for each in houses[:20]], "Pond")


@pytest.mark.parametrize(("asked", "cause"), [("tree", "the classes are"), ("pond", "a polygon")])
def test_objects_that_cannot_be_learnt_are_refused(tmp_path, street, asked, cause):
    with pytest.raises(DcamError, match=cause):
        objects_from(tmp_path, street[2], [(street[3][0].centroid, "pond")], asked)


@pytest.mark.parametrize("seed", range(6))
def test_objects_are_the_same_however_the_map_is_cut(seed):
    rng, whole = np.random.default_rng(seed), Window(0, 0, 90, 130)
    heights = ndimage.gaussian_filter(rng.normal(size=(2, 130, 90)), (0, 3, 3))
    indices, is_rim = (
        np.digitize(heights[0], [-0.05, 0.03]).astype(np.uint8),
        abs(heights[1]) < 0.02,
    )
    objects = {1: ObjectClass(1, 1.0, 20), 2: ObjectClass(2, 1.0, 40)}

    def cut_into(rows):
        def read(window):
            return indices[window.within(whole)], is_rim[window.within(whole)]

        return np.vstack(list(numbered(read, list(whole.blocks(90, rows)), objects))).ravel()

    one, many = cut_into(130), cut_into(int(rng.integers(5, 40)))
    assert (one & 255 == indices.ravel()).all() and len(set(one)) > 10
    assert len(set(zip(one, many, strict=True))) == len(set(one)) == len(set(many))


def test_outlines_of_a_map_without_buildings_are_empty(tmp_path):
    classes = write_map(tmp_path / "m.tif", np.zeros((9, 9), np.uint8), STANDARD)
    api.run(jobs.Vectorize(classes, str(tmp_path / "c.gpkg"), outlines=str(tmp_path / "o.gpkg")))
    assert len(features(tmp_path / "o.gpkg")[0]) == 0
