"""Change between two maps, and what only looks like it."""

import csv
from dataclasses import replace

import numpy as np
import pytest
import shapely
from osgeo import gdal

from dcam.engine import api, jobs
from dcam.engine.contract.classes import STANDARD, LandClass
from dcam.engine.errors import DcamError
from dcam.engine.maps.class_raster import ClassRaster
from dcam.engine.model.file import read_card
from scripts.synthetic import TRANSFORM, write_labels, write_raster
from tests.helpers import Recorder, box, features, read, segment, write_map

FOREST, SOIL = LandClass(5, "forest", "#1B6B35"), LandClass(6, "bare soil", "#C9A677")


def change(folder, before, after, feedback=None, **options):
    """The figures, and the name of each pixel's class."""
    figures = api.run(jobs.Change(before, after, str(folder / "change.tif"), **options), feedback)
    names = np.full(256, "", object)
    for each in ClassRaster(jobs.Raster(str(folder / "change.tif"))).classes:
        names[each.code] = each.name
    return figures, names[read(folder / "change.tif")]


@pytest.fixture
def clearing(tmp_path):
    """The later map has other codes, and its classes in another order and case."""
    earlier = np.zeros((600, 200), np.uint8)
    earlier[:, 150:], earlier[:10] = 1, 255
    later = earlier.copy()
    later[490:530, 20:70], later[100:140, 20:70], later[300:302, 30:32] = 1, 1, 1
    later[:, 148:150] = 1
    others = [replace(SOIL, code=1, name="Bare Soil"), replace(FOREST, code=9)]
    return write_map(tmp_path / "a.tif", earlier, [FOREST, SOIL]), write_map(
        tmp_path / "b.tif", 1 - later, others
    )


def test_change_is_named_measured_and_told_from_doubt(tmp_path, clearing):
    percent = np.full((600, 200), 95, np.uint8)
    percent[80:160] = 50
    confidence = jobs.Raster(write_raster(tmp_path / "c.tif", percent))
    files = {"polygons": "p.gpkg", "table": "t.csv", "report": "r.html"}
    outputs = {name: str(tmp_path / file) for name, file in files.items()}
    figures, names = change(
        tmp_path, *clearing, before_confidence=confidence, after_confidence=confidence, **outputs
    )
    expected = np.full((600, 200), "no change", object)
    expected[:10], expected[490:530, 20:70], expected[100:140, 20:70] = (
        "",
        "forest → bare soil",
        "uncertain",
    )
    assert (names == expected).all()
    assert [figures["CHANGED"], figures["UNCERTAIN"]] == pytest.approx([2000 / 118_000] * 2)
    shapes, columns = features(outputs["polygons"])
    assert columns["class"] == ["forest → bare soil"] and shapes[0].equals(box(20, 490, 70, 530))
    with open(outputs["table"], encoding="utf-8-sig") as file:
        table = {
            (row["from"], row["to"]): 40_000 * float(row["area_ha"]) for row in csv.DictReader(file)
        }
    pixels = {"forest": 84_500, "bare soil": 2000, "uncertain": 2000}
    assert table == pytest.approx(
        {("forest", to): count for to, count in pixels.items()}
        | {("bare soil", "bare soil"): 29_500},
        rel=1e-3,
    )
    assert "forest → bare soil" in (tmp_path / "r.html").read_text()


def test_with_nothing_forgiven_every_difference_is_change(tmp_path, clearing):
    names = change(tmp_path, *clearing, feedback := Recorder(), min_area=0, tolerance=0)[1]
    assert (
        names == "forest → bare soil"
    ).sum() == 4004 + 2 * 590 and "mistakes count as change" in feedback.text


@pytest.mark.parametrize(
    "warp",
    [
        {"dstSRS": "EPSG:4326"},
        {"xRes": 2, "yRes": 2},
        {"outputBounds": (500_050.3, 4_999_800.3, 500_400.3, 5_000_100.3)},
    ],
)
def test_another_grid_and_a_slight_shift_are_no_change(tmp_path, town, warp):
    shifted = (TRANSFORM[0] + 0.5, *TRANSFORM[1:])
    later = town.truth.copy()
    later[200:260, 200:260] = 3
    moved = write_map(tmp_path / "moved.tif", later, transform=shifted)
    gdal.Warp(warped := str(tmp_path / "b.tif"), moved.path, **warp).Close()
    polygons = str(tmp_path / "p.gpkg")
    change(
        tmp_path, write_map(tmp_path / "a.tif", town.truth), jobs.Raster(warped), polygons=polygons
    )
    found, real = (
        shapely.union_all(features(polygons)[0]),
        box(200, 200, 260, 260) - town.shapes[3][0],
    )
    assert (found & real).area > 0.85 * (found | real).area


def test_a_change_map_is_sampled_and_assessed_off_the_labels(tmp_path, town, image, model):
    later = town.image.copy()
    later[:, :200, :200] = town.image[:, 250:450, 250:450]
    for name, pixels in (("a.tif", image), ("b.tif", write_raster(tmp_path / "later.tif", later))):
        segment(tmp_path, pixels, model, name=name)
    names = change(tmp_path, *(jobs.Raster(str(tmp_path / name)) for name in ("a.tif", "b.tif")))[1]
    mapped, sample = jobs.Raster(str(tmp_path / "change.tif")), str(tmp_path / "s.gpkg")
    api.run(jobs.SamplePoints(mapped, sample, count=80), feedback := Recorder())
    points, columns = features(sample)
    rows = [
        (point, names[int((5e6 - point.y) * 2), int((point.x - 5e5) * 2)], seal)
        for point, seal in zip(points, columns["sample_id"], strict=True)
    ]
    answered = write_labels(tmp_path / "answers.gpkg", rows, fields=["reference", "sample_id"])
    result = api.run(
        jobs.Assess(mapped, jobs.Labels((jobs.Vector(answered, class_field="reference"),)))
    )
    assert (result["PA"], result["PA_MARGIN"]) == pytest.approx(
        (1, 3 / 80)
    ) and "cannot be known" not in feedback.text
    everywhere = jobs.Vector(
        write_labels(tmp_path / "all.gpkg", [(box(0, 0, 512, 512), "no change")]),
        class_field="class",
    )
    assert api.run(jobs.Assess(mapped, jobs.Labels((everywhere,))))["LEFT_OUT"] > 10_000


def test_maps_that_cannot_be_compared_are_refused(tmp_path, town):
    before, far = write_map(tmp_path / "a.tif", town.truth), (600_000, *TRANSFORM[1:])
    for after, cause in (
        (write_map(tmp_path / "b.tif", town.truth % 2, [FOREST, SOIL]), "no class in common"),
        (jobs.Raster(write_raster(tmp_path / "c.tif", town.truth)), "Bare numbers"),
        (write_map(tmp_path / "d.tif", town.truth, STANDARD, transform=far), "does not overlap"),
    ):
        with pytest.raises(DcamError, match=cause):
            change(tmp_path, before, after)


def test_change_is_learnt_from_folders_of_two_dates(tmp_path, town):
    before, after = town.image[:, :128, :128], town.image[:, 128:256, :128]
    for folder, pixels in (
        ("before", before),
        ("after", after),
        ("change", town.truth[:128, :128] % 2 * 255),
    ):
        (tmp_path / folder).mkdir()
        write_raster(tmp_path / folder / "one.png", pixels, None, driver="PNG")
    job = jobs.TrainPairs(
        str(tmp_path / "before"),
        str(tmp_path / "m.dcam"),
        str(tmp_path / "change"),
        options=jobs.Training(steps=1),
        more_bands_folder=str(tmp_path / "after"),
    )
    api.run(job)
    assert read_card(job.output).scaling.mean == pytest.approx(
        np.r_[before, after].mean((1, 2)), abs=3
    )
    (tmp_path / "after" / "one.png").rename(tmp_path / "after" / "two.png")
    with pytest.raises(DcamError, match=r"does not for: one\.png"):
        api.run(job)
