"""Nothing that is handed on tells where a site lies, and yet its labels are never scored."""

import json
import re
import shutil
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
import onnx
import pytest
from osgeo import gdal
from safetensors import safe_open
from safetensors.numpy import save_file

from dcam.engine import api, jobs
from dcam.engine.model.file import read_card, read_weights
from dcam.engine.model.places import read_ledger
from scripts.synthetic import CRS, TRANSFORM, write_labels, write_raster
from tests.helpers import Recorder, box, burnt, drawn, segment, train

FAR_AWAY = (700_000.0, *TRANSFORM[1:])
UNKNOWN = "cannot be known"


@pytest.fixture
def everything(tmp_path, town):
    return drawn(write_labels(tmp_path / "all.gpkg", town.shapes))


@pytest.fixture
def is_label(image, labels):
    return burnt(image, drawn(labels))[1] >= 0


@pytest.fixture
def move_to_another_machine(tmp_path, monkeypatch):
    return lambda: monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "elsewhere"))


@pytest.fixture
def old_model(tmp_path, model):
    """Of format 2, which holds its places in the open."""
    card = read_card(model)
    fields = asdict(
        replace(card, places=read_ledger(card.ledgers[0]), resolution=0.5002000800320128)
    )
    for new in ("roles", "reads_stored_values", "ledgers", "sealed"):
        del fields[new]
    metadata = {"format": "dcam", "format_version": "2", "card": json.dumps(fields)}
    save_file(read_weights(model), tmp_path / "old.dcam", metadata)
    return str(tmp_path / "old.dcam")


def metadata_of(path):
    if str(path).endswith(".onnx"):
        return str(onnx.load(path).metadata_props)
    if str(path).endswith(".dcam"):
        with safe_open(path, "numpy") as file:
            return str(file.metadata())
    with gdal.Open(str(path)) as dataset:
        return str([dataset.GetMetadata(), dataset.GetMetadata("DCAM")])


def tells_the_site(path):
    return bool(re.search(r"500000|5000000|32633|UTM|0\.5002|50\.02|transform", metadata_of(path)))


def left_out(path, reference, **options):
    said = Recorder()
    result = api.run(jobs.Assess(jobs.Raster(str(path)), reference, **options), said)
    return result["LEFT_OUT"], UNKNOWN in said.text


@pytest.mark.parametrize("age", ["model", "old_model"])
def test_derived_models_exports_and_other_maps_hold_no_place(tmp_path, town, request, age):
    model = request.getfixturevalue(age)
    other_site = write_raster(tmp_path / "b.tif", town.image, FAR_AWAY)
    truth = jobs.Labels(
        raster=jobs.Raster(write_raster(tmp_path / "t.tif", town.truth, FAR_AWAY)), legend="ccf"
    )
    derived = train(tmp_path, other_site, truth, base_model=model, steps=1)[0]
    api.run(jobs.ExportOnnx(model, str(tmp_path / "m.onnx")))
    segment(tmp_path, other_site, model)
    assert tells_the_site(model) == (age == "old_model")
    assert not any(map(tells_the_site, (derived, tmp_path / "m.onnx", tmp_path / "classes.tif")))
    assert "700000" not in metadata_of(derived) and '"boxes": []' in metadata_of(
        tmp_path / "classes.tif"
    )
    assert left_out(tmp_path / "classes.tif", truth) == (0, False)


def test_a_part_of_a_map_records_only_its_own_labels(tmp_path, image, model, everything, is_label):
    corners = write_labels(
        tmp_path / "area.gpkg", [(box(0, 0, 200, 200) | box(400, 400, 512, 512), "")]
    )
    mapped = segment(tmp_path, image, model, area=jobs.Vector(corners)) != 255
    with gdal.Open(str(tmp_path / "classes.tif")) as dataset:
        boxes = np.reshape(
            json.loads(dataset.GetMetadataItem("LABELLED", "DCAM"))["boxes"], (-1, 4)
        )
    assert all(mapped[top:bottom, left:right].any() for left, top, right, bottom in boxes)
    assert left_out(tmp_path / "classes.tif", everything)[0] == (is_label & mapped).sum()


@pytest.mark.parametrize("kind", ["dcam", "onnx"])
def test_the_training_image_opens_the_record_on_any_machine(
    tmp_path, image, model, everything, is_label, move_to_another_machine, kind
):
    copy = shutil.copy(model, tmp_path / "copy.dcam")
    move_to_another_machine()
    if kind == "onnx":
        api.run(jobs.ExportOnnx(str(copy), copy := str(tmp_path / "m.onnx")))
    segment(tmp_path, image, copy)
    assert left_out(tmp_path / "classes.tif", everything) == (is_label.sum(), False)


def test_another_flight_is_known_on_the_trainers_machine_alone(
    tmp_path, town, model, everything, is_label, move_to_another_machine
):
    flight = write_raster(tmp_path / "later.tif", town.image - 1)
    segment(tmp_path, flight, model)
    assert left_out(tmp_path / "classes.tif", everything) == (is_label.sum(), False)
    move_to_another_machine()
    segment(tmp_path, flight, model)
    assert left_out(tmp_path / "classes.tif", everything) == (0, True)


@pytest.mark.parametrize("change", ["clipped", "warped"])
def test_a_map_that_gdal_changed_leaves_labels_out_or_says_that_it_cannot(
    tmp_path, image, model, everything, is_label, move_to_another_machine, change
):
    segment(tmp_path, image, model)
    source, path = str(tmp_path / "classes.tif"), str(tmp_path / "changed.tif")
    if change == "clipped":
        gdal.Translate(path, source, srcWin=[100, 50, 300, 300]).Close()
    else:
        gdal.Warp(path, source, dstSRS="EPSG:3857").Close()
    count, is_unknown = left_out(path, everything)
    expected = is_label[50:350, 100:400].sum() if change == "clipped" else is_label.sum()
    assert not is_unknown and expected <= count <= expected * (1 if change == "clipped" else 1.2)
    move_to_another_machine()
    assert left_out(path, everything) == left_out(path, everything, model=model) == (0, True)


def test_a_map_of_the_first_release_still_leaves_its_labels_out(
    tmp_path, town, old_model, everything, is_label
):
    card, path = read_card(old_model), write_raster(tmp_path / "old.tif", town.truth, crs=CRS)
    with gdal.Open(path, gdal.GA_Update) as dataset:
        fields = {name: asdict(card)[name] for name in ("classes", "places")}
        dataset.SetMetadataItem("MAP", json.dumps(fields), "DCAM")
    assert left_out(Path(path), everything) == (is_label.sum(), False)
