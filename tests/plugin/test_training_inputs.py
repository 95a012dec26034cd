"""Each input of training, through QGIS."""

import numpy as np
import processing

from dcam.engine.model.file import read_card
from scripts.synthetic import TRANSFORM, write_labels, write_raster
from tests.helpers import box, read, segment

TEMPORARY = "TEMPORARY_OUTPUT"


def test_a_folder_of_pairs_trains(tmp_path, town):
    for name, left in (("west", 0), ("east", 256)):
        write_raster(tmp_path / f"{name}.tif", town.image[:, :, left : left + 256], None)
        write_raster(tmp_path / f"{name}_mask.tif", town.truth[:, left : left + 256], None)
    parameters = {"LEGEND": "ccf", "CLASS_MAP": ["3", "River"], "STEPS": 25, "OUTPUT": TEMPORARY}
    result = processing.run("dcam:trainpairs", {"IMAGE_FOLDER": str(tmp_path), **parameters})
    names = [each.name for each in read_card(result["OUTPUT"]).classes]
    assert names == ["other", "vegetation", "building", "road", "River"] and result["MIOU"] > 0.5


def test_an_export_maps_as_its_model_does(tmp_path, image, model):
    exported = processing.run("dcam:exportonnx", {"MODEL": model, "OUTPUT": TEMPORARY})["OUTPUT"]
    result = processing.run(
        "dcam:segment", {"INPUT": image, "MODEL": exported, "OUTPUT": TEMPORARY}
    )
    assert (read(result["OUTPUT"]) == segment(tmp_path, image, model)).mean() > 0.995


def test_a_base_model_is_scored_on_the_validation_labels(tmp_path, town, image, labels, model):
    """They call the water a road, so that their score cannot be taken for the hold-out's."""
    check = write_labels(tmp_path / "v.gpkg", [(town.shapes[3][0], "road")], fields=["truth"])
    parameters = {
        "INPUT": image,
        "LABELS": labels,
        "BASE_MODEL": model,
        "STEPS": 1,
        "OUTPUT": TEMPORARY,
    }
    own = processing.run("dcam:train", parameters)
    wrong = processing.run(
        "dcam:train", parameters | {"VALIDATION_LABELS": check, "VALIDATION_FIELD": "truth"}
    )
    assert min(own["MIOU_BEFORE"], own["MIOU"]) > 0.8 and wrong["MIOU_BEFORE"] < 0.05


def test_further_images_and_chosen_bands_are_trained_on(tmp_path, town, image):
    beside = write_raster(tmp_path / "east.tif", town.image, (TRANSFORM[0] + 256, *TRANSFORM[1:]))
    rows = [(box(0, 0, 99, 99), "other"), (box(600, 0, 699, 99), "water")]
    parameters = {
        "LABELS": write_labels(tmp_path / "l.gpkg", rows),
        "STEPS": 1,
        "OUTPUT": TEMPORARY,
    }
    result = processing.run(
        "dcam:train", {"INPUT": image, "MORE_INPUTS": [beside], "BANDS": "3,1", **parameters}
    )
    card = read_card(result["OUTPUT"])
    assert [each.name for each in card.classes] == ["other", "water"] and card.bands == (3, 1)
    np.testing.assert_allclose(
        card.scaling.mean, town.image[[2, 0], :256, :256].mean((1, 2)), rtol=0.05
    )
