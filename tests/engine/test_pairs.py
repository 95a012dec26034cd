"""Folders of images and masks, as data sets come."""

import numpy as np
import pytest
from PIL import Image

from dcam.engine.errors import DcamError
from dcam.engine.feedback import Feedback
from dcam.engine.jobs import Labels, LegendRow, Raster, Training
from dcam.engine.labels.pairs import find_pairs
from dcam.engine.training.material import Labelling, Material
from scripts.synthetic import TRANSFORM, write_raster
from tests.helpers import Recorder, burnt


def saved(path, array, **options):
    Image.fromarray(array).save(path, **options)
    return str(path)


@pytest.mark.parametrize(
    ("orientation", "width", "mask_is_turned", "is_clear"),
    [
        (6, 512, True, False),
        (3, 300, False, False),
        (8, 300, True, False),
        (6, 300, False, True),
        (1, 512, False, True),
    ],
)
def test_an_exif_rotation_is_refused_where_it_leaves_doubt(
    tmp_path, town, orientation, width, mask_is_turned, is_clear
):
    exif, truth = Image.Exif(), town.truth[:, :width]
    exif[274] = orientation
    image = saved(tmp_path / "i.jpg", town.image[:, :, :width].transpose(1, 2, 0), exif=exif)
    labels = Labels(raster=Raster(saved(tmp_path / "m.png", np.rot90(truth, -mask_is_turned))))
    if is_clear:
        np.testing.assert_array_equal(burnt(image, labels)[1], truth)
    else:
        with pytest.raises(DcamError, match="EXIF rotation"):
            burnt(image, labels)


@pytest.mark.parametrize("quality", [60, 95])
@pytest.mark.parametrize("bands", [1, 3])
def test_a_black_and_white_jpeg_mask_has_two_classes(tmp_path, town, image, quality, bands):
    mask = (town.truth == 2) * np.uint8(255)
    path = saved(tmp_path / "m.jpg", np.dstack([mask] * bands).squeeze(), quality=quality)
    np.testing.assert_array_equal(burnt(image, Labels(raster=Raster(path)))[1], mask)
    resaved = saved(tmp_path / "m.png", np.asarray(Image.open(path)))
    with pytest.raises(DcamError, match="JPEG"):
        burnt(image, Labels(raster=Raster(resaved)))


@pytest.mark.parametrize(
    "tones", [[0, 1, 2, 3, 4], [0, 0, 255, 128, 0], [0, 0, 255, 2, 0], [(0, 0, 0), (255, 0, 0)] * 3]
)
def test_other_jpeg_masks_are_refused(tmp_path, town, image, tones):
    path = saved(tmp_path / "m.jpg", np.array(tones, np.uint8)[town.truth], quality=90)
    with pytest.raises(DcamError, match="is a JPEG"):
        burnt(image, Labels(raster=Raster(path)))


def test_black_and_grey_are_colours_among_colours(tmp_path, town, image):
    colours = np.array(
        [(0, 0, 0), (0, 255, 0), (255, 0, 0), (0, 0, 255), (128, 128, 128)], np.uint8
    )
    mask = Raster(saved(tmp_path / "m.png", colours[town.truth]))
    survey, codes = burnt(image, Labels(raster=mask))
    assert [each.name for each in survey.classes] == [
        "#000000",
        "#0000FF",
        "#00FF00",
        "#808080",
        "#FF0000",
    ]
    np.testing.assert_array_equal(codes == 5, town.truth == 0)
    rows = LegendRow("0", "other"), LegendRow("#808080", "road")
    codes = burnt(image, Labels(raster=mask, legend_rows=rows))[1]
    assert (codes[town.truth == 0] == 0).all() and (codes[town.truth == 4] == 4).all()


@pytest.mark.parametrize("shift", [240, 90_000])
def test_a_mask_that_misses_its_image_is_named(tmp_path, town, image, shift):
    right = write_raster(tmp_path / "right.tif", town.truth)
    astray = write_raster(
        tmp_path / "astray.tif", town.truth, (TRANSFORM[0] + shift, *TRANSFORM[1:])
    )
    with pytest.raises(DcamError, match=r"do not lie on their images: \S*astray.tif\.$"):
        Material(
            Labelling([Raster(image)] * 2, Labels(), [Raster(right), Raster(astray)]),
            Training(),
            None,
            Feedback(),
        )


@pytest.mark.parametrize("label_folder", ["", "masks"])
def test_an_images_name_may_hold_a_label_word(tmp_path, label_folder):
    (tmp_path / "masks").mkdir()
    pairs = {
        tmp_path / f"{name}.png": tmp_path / label_folder / f"{name}_mask.png"
        for name in ("a_class_1", "gt_b", "c_labels")
    }
    for path in (*pairs, *pairs.values(), tmp_path / label_folder / "lost_mask.png"):
        path.touch()
    said = Recorder()
    found = find_pairs(str(tmp_path), str(tmp_path / label_folder), said)
    assert dict(found) == {str(image): str(mask) for image, mask in pairs.items()}
    assert "no image, and are not used: lost_mask.png" in said.text
