"""The built zip through the real qgis_process, and the wheel."""

import configparser
import csv
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile

import pytest
import shapely

from scripts import ROOT
from scripts.synthetic import NAMES, TRANSFORM, write_labels, write_raster
from scripts.translations import catalogue, source_texts
from tests.helpers import box, features, files_in, read


def test_train_segment_and_buffer_in_a_saved_model(tmp_path, qgis_process, town, image, labels):
    folder = tmp_path / "Zoë Müller" / "a b"
    folder.mkdir(parents=True)
    result = qgis_process.run(
        str(ROOT / "resources/models/train-segment-buffer.model3"),
        image=shutil.copy(image, folder / "été.tif"),
        labels=shutil.copy(labels, folder),
        steps=30,
        classes=folder / "classes.tif",
        buffers=folder / "buffers.gpkg",
    )
    assert (read(folder / "classes.tif") == town.truth).mean() > 0.9
    buffers = features(folder / "buffers.gpkg")[0]
    assert sum(shape.area for shape in buffers) > town.shapes[2][0].area * 1.5 and result


def test_segment_and_deliver_in_a_saved_model(tmp_path, qgis_process, image, model):
    outputs = {
        name: tmp_path / f"{name}.gpkg" for name in ("land_cover", "outlines", "centre_lines")
    }
    qgis_process.run(
        str(ROOT / "resources/models/segment-deliver.model3"), image=image, model=model, **outputs
    )
    assert all(len(features(path)[0]) > 3 for path in outputs.values())


def test_sheets_to_hectares_in_a_saved_model(tmp_path, qgis_process, town, model):
    west = write_raster(tmp_path / "west.tif", town.image[:, :, :256])
    east = write_raster(tmp_path / "east.tif", town.image[:, :, 256:], (500_128, *TRANSFORM[1:]))
    zones = write_labels(tmp_path / "zones.gpkg", [(box(200, 0, 400, 200), "Zoë")], fields=["ward"])
    qgis_process.run(
        str(ROOT / "resources/models/sheets-to-hectares.model3"),
        image=west,
        sheets=east,
        model=model,
        zones=zones,
        zone_field="ward",
        map=tmp_path / "map.tif",
        table=tmp_path / "areas.csv",
    )
    rows = list(csv.DictReader((tmp_path / "areas.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["zone"], row["class"]) for row in rows] == [("Zoë", name) for name in NAMES]
    assert sum(float(row["area_ha"]) for row in rows) == pytest.approx(1, rel=1e-3)


def test_two_dates_to_change_in_a_saved_model(tmp_path, qgis_process, town, image, model):
    flooded = town.image.copy()
    flooded[:, 80:160, 100:220] = town.image[:, town.truth == 3].mean(axis=1)[:, None, None]
    qgis_process.run(
        str(ROOT / "resources/models/two-dates-to-change.model3"),
        before=image,
        after=write_raster(tmp_path / "flooded.tif", flooded),
        model=model,
        change=tmp_path / "change.tif",
        polygons=tmp_path / "change.gpkg",
    )
    is_changed = read(tmp_path / "change.tif") > 1
    assert is_changed[80:160, 100:220].mean() > 0.8 and is_changed[200:].mean() < 0.001
    assert "other → water" in features(tmp_path / "change.gpkg")[1]["class"]


def test_footprints_to_buildings_in_a_saved_model(tmp_path, qgis_process, town, image):
    houses = shapely.get_parts(town.shapes[2][0])
    qgis_process.run(
        str(ROOT / "resources/models/footprints-to-buildings.model3"),
        image=image,
        footprints=write_labels(tmp_path / "f.gpkg", [(each, "") for each in houses]),
        area=write_labels(tmp_path / "a.gpkg", [(box(0, 0, 512, 512), "")]),
        minutes=0.4,
        map=tmp_path / "map.tif",
        buildings=tmp_path / "buildings.gpkg",
    )
    assert len(features(tmp_path / "buildings.gpkg")[0]) == pytest.approx(len(houses), rel=0.15)


def test_a_failure_gives_one_clear_error(tmp_path, qgis_process, image):
    with pytest.raises(RuntimeError, match="is not a DCAM model") as failure:
        qgis_process.run("dcam:segment", INPUT=image, MODEL=image, OUTPUT=tmp_path / "c.tif")
    assert "Traceback" not in str(failure.value) and files_in(tmp_path) == []


TORCHLESS = "assess, change, check_labels, review, sample_points, segment, summarize, vectorize"


def modules_after(code):
    script = f"import scripts, sys, importlib, pathlib\n{code}\nprint(*sys.modules)"
    output = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT, check=True, capture_output=True, text=True
    )
    return {name.split(".")[0] for name in output.stdout.split()}


def importing(pattern):
    return f"for p in pathlib.Path().glob({pattern!r}): importlib.import_module('.'.join(('dcam', *p.with_suffix('').parts)))"


def test_the_layers_of_the_code_keep_apart():
    assert not {"qgis", "PyQt5", "PyQt6"} & modules_after(importing("engine/**/*.py"))
    assert not {"torch", "onnxruntime", "filelock"} & modules_after(importing("dcam_qgis/**/*.py"))
    assert "torch" not in modules_after(f"from dcam.engine.tasks import {TORCHLESS}")
    assert "osgeo" not in modules_after(
        "import dcam.engine.training.loop, dcam.engine.prediction.torch_runner, dcam.engine.prediction.predictor"
    )


def test_the_zip_meets_the_plugin_sites_rules(archive):
    with zipfile.ZipFile(archive) as zipped:
        names, metadata = zipped.namelist(), configparser.ConfigParser()
        metadata.read_string(zipped.read("dcam/metadata.txt").decode())
    general = dict(metadata["general"])
    assert {name.split("/")[0] for name in names} == {"dcam"} and archive.stat().st_size < 25e6
    assert {
        "dcam/__init__.py",
        "dcam/LICENSE",
        "dcam/i18n/dcam_es.qm",
        f"dcam/{general['icon']}",
    } <= set(names)
    assert not [
        name for name in names if re.search(r"__pycache__|/tests/|/\.|\.(so|dll|exe|pyc)$", name)
    ]
    assert (general["hasprocessingprovider"], general["qgismaximumversion"]) == ("yes", "4.99")


@pytest.mark.parametrize("language", ["es", "zh_CN"])
def test_translations_are_complete_and_keep_their_placeholders(language):
    translated = catalogue(ROOT / "i18n" / f"dcam_{language}.ts")
    for text in source_texts():
        assert translated.get(text), f"run `make translations`, then translate: {text}"
        assert sorted(re.findall(r"{\w+}", text)) == sorted(re.findall(r"{\w+}", translated[text]))


def test_the_engines_errors_arrive_translated(tmp_path, qgis_process, image):
    command = qgis_process.command(
        "dcam:segment", INPUT=image, MODEL=image, OUTPUT=tmp_path / "c.tif"
    )
    done = subprocess.run(
        command,
        env=qgis_process.environment | {"LANGUAGE": "es", "LC_ALL": "es_ES.UTF-8"},
        capture_output=True,
        text=True,
    )
    assert "no es un modelo DCAM" in done.stderr


def test_a_report_follows_the_language_of_qgis(tmp_path, qgis_process, image):
    labels = write_labels(
        tmp_path / "l.gpkg", [(box(0, 0, 99, 99), "<i>"), (box(50, 50, 200, 200), "other")]
    )
    command = qgis_process.command(
        "dcam:checklabels", INPUT=image, LABELS=labels, REPORT=tmp_path / "r.html"
    )
    spanish = {"LANGUAGE": "es", "LC_ALL": "es_ES.UTF-8"}
    subprocess.run(command, env=qgis_process.environment | spanish, check=True)
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert 'lang="es"' in page and "Revisión de etiquetas" in page and "&lt;i&gt;" in page
    assert "pixels" not in page and "píxeles" in page


def test_the_installed_command_trains_segments_and_assesses(tmp_path, town, image, labels):
    source, site = tmp_path / "source", tmp_path / "site"
    shutil.copytree(ROOT / "engine", source / "engine")
    for name in ("__init__.py", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    subprocess.run(
        [
            sys.executable,
            "-m",
            "pip",
            "install",
            "-q",
            "--no-deps",
            "--no-build-isolation",
            "--target",
            site,
            source,
        ],
        check=True,
    )

    def dcam(*arguments, path=site):
        command = [sys.executable, site / "bin" / "dcam", *map(str, arguments)]
        return subprocess.run(
            command,
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(path)},
            capture_output=True,
            text=True,
        )

    assert (
        json.loads(
            dcam(
                "train",
                image,
                "--labels",
                labels,
                "--steps",
                30,
                "-o",
                "m.dcam",
                "--report",
                "r.html",
            ).stdout
        )["MIOU"]
        > 0.5
    )
    assert dcam("segment", image, "m.dcam", "-o", "c.tif").returncode == 0
    assert (
        json.loads(
            dcam(
                "assess", "c.tif", "--labels", write_labels(tmp_path / "all.gpkg", town.shapes)
            ).stdout
        )["PA"]
        > 0.8
    )
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['osgeo'] = None")
    failed = dcam("segment", image, "m.dcam", "-o", "c.tif", path=f"{site}{os.pathsep}{tmp_path}")
    assert failed.returncode == 1 and "conda install -c conda-forge gdal" in failed.stderr
