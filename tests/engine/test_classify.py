"""Labels in and a map out, with the user's own classes."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from osgeo import gdal

from dcam.engine import api, jobs
from dcam.engine.contract.classes import Meaning, number_classes
from dcam.engine.contract.colours import distance
from dcam.engine.errors import DcamError
from scripts.synthetic import write_labels
from tests.helpers import Recorder, box, drawn, files_in, read, segment

OWN = {"other": "Bare soil", "vegetation": "forest", "building": "gpkg: <b>x</b>"}


def layers_in(path):
    with gdal.OpenEx(str(path)) as package:
        return {package.GetLayer(n).GetName() for n in range(package.GetLayerCount())} - {
            "layer_styles"
        }


class StopsMapping(Recorder):
    def emit(self, kind, template, values, fraction):
        if template.startswith("Segmenting:"):
            raise KeyboardInterrupt


def test_an_interrupted_run_keeps_its_model_and_each_class_gets_a_layer(
    tmp_path, town, image, labels, model
):
    rows = tuple(jobs.LegendRow(*pair) for pair in OWN.items())
    package = write_labels(tmp_path / "site.gpkg", [(box(0, 0, 9, 9), "theirs")])
    job = jobs.Classify(
        jobs.Raster(image),
        drawn(labels, legend_rows=rows),
        str(tmp_path / "map.tif"),
        roads=package,
        buildings=package,
        class_layers=package,
        model=str(tmp_path / "m.dcam"),
        report=str(tmp_path / "r.html"),
        options=jobs.Training(steps=40),
    )
    with pytest.raises(KeyboardInterrupt):
        api.run(job, StopsMapping())
    assert files_in(tmp_path) == [".map.tif.unfinished", "site.gpkg"]
    result = api.run(job, feedback := Recorder())
    assert "Training" not in feedback.text and result["STEPS"] == 40
    assert files_in(tmp_path) == ["m.dcam", "map.tif", "map.tif.aux.xml", "r.html", "site.gpkg"]
    assert (read(job.output) == segment(tmp_path, image, job.model)).all()
    assert ((read(job.output) == 3) == (town.truth == 3)).mean() > 0.95
    assert [title for title, _ in result["OWN_LAYERS"]] == ["water", *OWN.values()]
    assert result["EMPTY"] == ["BUILDINGS"]
    theirs = {"labels", "roads", "buildings"}
    assert layers_in(package) == theirs | {
        "class_water",
        "class_bare_soil",
        "class_forest",
        "class_gpkg_b_x_b",
    }

    segment(tmp_path, image, model, class_layers=package, water=str(tmp_path / "w.shp"))
    assert layers_in(package) == theirs | {"class_vegetation", "class_building", "class_road"}


def test_what_cannot_be_mapped_is_refused_before_the_training(tmp_path, image, labels):
    job = jobs.Classify(jobs.Raster(image), drawn(labels), str(tmp_path / "map.tif"))
    for wrong, cause in (
        ({"extent": jobs.Extent(0, 0, 1, 1)}, "lies outside"),
        ({"corrections": jobs.Vector(str(tmp_path / "none.gpkg"))}, "Cannot read"),
        ({"class_layers": str(tmp_path / "own.shp")}, r"must end in one of \.gpkg"),
    ):
        with pytest.raises(DcamError, match=cause):
            api.run(replace(job, **wrong), feedback := Recorder())
        assert not feedback.text and not files_in(tmp_path)


def colours(*names):
    return {each.name: each for each in number_classes(map(Meaning, names))}


def test_common_names_get_the_usual_colours():
    found = colours(
        "Forest", "grassland", "Bare soil", "urban", "snow", "lakes", "non-forest", "林地"
    )
    rgb = {name: np.array(each.rgb) for name, each in found.items()}
    assert [rgb[name].argmax() for name in ("Forest", "grassland", "林地", "lakes")] == [1, 1, 1, 2]
    assert rgb["Forest"].sum() < rgb["grassland"].sum() and rgb["snow"].min() > 220
    assert (np.diff(rgb["Bare soil"]) < 0).all() and rgb["urban"][0] > 2 * rgb["urban"][1]
    assert np.ptp(rgb["non-forest"]) < 20


@pytest.mark.parametrize("seed", range(20))
def test_any_dozen_classes_are_easy_to_tell_apart(seed):
    words = "forest pine_forest trees crops grass water river road building other sand barren shrub"
    names = [*words.split(), *(f"kind {letter}" for letter in "abcdefghijkl")]
    found = colours(*np.random.default_rng(seed).choice(names, 12, replace=False))
    assert min(distance(a.color, b.color) for a, b in combinations(found.values(), 2)) > 80
