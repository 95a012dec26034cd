"""The `dcam` command has what Processing has."""

import json

import pytest
from qgis.core import QgsApplication

from dcam.engine import cli, jobs
from dcam.engine.command.parser import job_from, parser
from tests.helpers import features, write_map

POSITIONAL = {"INPUT", "MORE_INPUTS", "IMAGE_FOLDER"}


def job_of(line):
    return job_from(parser().parse_args(line.split()))


@pytest.mark.parametrize("name", [name.lower() for name in jobs.JOBS if name != "CheckEngine"])
def test_every_parameter_is_an_option(capsys, name):
    algorithm = QgsApplication.processingRegistry().algorithmById(f"dcam:{name}")
    with pytest.raises(SystemExit):
        cli.main([name, "--help"])
    words = {word.strip(",[]") for word in capsys.readouterr().out.split()}
    web_only = {"EXTENT"} if name not in ("segment", "classify") else set()
    for each in {each.name() for each in algorithm.parameterDefinitions()} - POSITIONAL - web_only:
        assert {each, "--" + each.lower().replace("_", "-")} & words, each


def test_options_reach_their_fields():
    labels = jobs.Labels(
        (jobs.Vector("l.gpkg", "a", "kind", "", "w"), jobs.Vector("r.shp", "", "", "road", "w")),
        legend_rows=(jobs.LegendRow("Hydro", "water"),),
    )
    assert job_of(
        "train a.tif b.tif -o m.dcam --labels l.gpkg|a --class-field kind --road-labels r.shp "
        "--width-field w --class-map Hydro,water --validation-labels v.shp --bands 3 1 "
        "--model-size accurate --minutes 2 --mask q.tif --mask-values 2 4"
    ) == jobs.Train(
        tuple(jobs.Raster(f"{n}.tif", mask=jobs.Raster("q.tif"), mask_values=(2, 4)) for n in "ab"),
        labels,
        "m.dcam",
        validation=jobs.Vector("v.shp", class_field="kind"),
        options=jobs.Training(minutes=2, size="accurate", bands=(3, 1)),
    )
    assert job_of(
        "segment a.tif m.dcam -o c.tif --flips --extent 0 1 2 3 --area z.gpkg"
    ) == jobs.Segment(
        jobs.Raster("a.tif"),
        "m.dcam",
        "c.tif",
        extent=jobs.Extent(0, 1, 2, 3),
        area=jobs.Vector("z.gpkg"),
        flips=True,
    )
    assert job_of("train . --labels masks --legend ccf -o m.dcam") == job_of(
        "trainpairs . --label-folder masks --legend ccf -o m.dcam"
    )


def test_a_job_runs_and_prints_its_figures(tmp_path, town, capsys):
    classes, output = write_map(tmp_path / "map.tif", town.truth).path, str(tmp_path / "s.gpkg")
    assert cli.main(["samplepoints", classes, "--count", "40", "-o", output]) == 0
    assert json.loads(capsys.readouterr().out) == {"POINTS": 40} and len(features(output)[0]) == 40
    assert cli.main(["samplepoints", classes, "--count", "0", "-o", output]) == 1
