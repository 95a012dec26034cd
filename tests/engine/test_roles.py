"""Which band is which: by marks, names and files, and alpha that is no transparency."""

import numpy as np
import pytest
from scipy import ndimage

from dcam.engine import api, jobs
from dcam.engine.errors import DcamError
from dcam.engine.geo.roles import role_in, roles_of_files
from dcam.engine.jobs import Raster
from scripts.synthetic import write_raster
from tests.engine.stacks import PLAIN, declared, stack, whole
from tests.helpers import drawn, segment, train


@pytest.fixture(scope="module")
def rgb_model(tmp_path_factory, town, labels):
    folder = tmp_path_factory.mktemp("rgb")
    return train(
        folder, declared(folder / "i.tif", town.image, ["Red", "Green", "Blue"]), labels, steps=8
    )[0]


@pytest.mark.parametrize(
    ("text", "role"),
    [
        ("Near Infra-Red", "nir"),
        ("B8 (NIR)", "nir"),
        ("Red Edge 2", "red edge 2"),
        ("SWIR_1", "swir 1"),
        ("Thermal infrared", "thermal"),
        ("red", "red"),
        ("SR_B04", "B4"),
        ("band 4 reflectance", ""),
        ("red/green ratio", ""),
        ("predicted", ""),
    ],
)
def test_roles_are_read_from_words_and_never_from_numbers(text, role):
    assert role_in(text) == role


def test_band_files_are_known_by_what_differs_in_their_names():
    assert roles_of_files([f"red_sea-{n}.tif" for n in "BGRN"]) == ["blue", "green", "red", "nir"]
    assert roles_of_files(["a.tif", "b.tif", "c.tif"]) == ["", "", ""]


@pytest.mark.parametrize("trained_on", ["rgb_model", "model"])
def test_bands_are_matched_by_role_or_refused(tmp_path, town, image, request, trained_on):
    model, four = request.getfixturevalue(trained_on), town.image[[1, 0, 1, 2]]
    expected = segment(tmp_path, image, model)
    files = [
        write_raster(tmp_path / f"x_{name}.tif", town.image[n])
        for n, name in [(2, "blue"), (0, "red"), (1, "green")]
    ]
    for each in (
        declared(tmp_path / "a.tif", four, names=["nir", "red", "green", "blue"]),
        declared(
            tmp_path / "b.tif",
            four,
            ["Red", "Green", "Blue", "Alpha"],
            ["NIR", "Red", "Green", "Blue"],
        ),
        declared(tmp_path / "c.tif", town.image[::-1], names=["Blue", "Green", "Red"]),
        stack(*files),
    ):
        np.testing.assert_array_equal(segment(tmp_path, each, model), expected)
    infrared = declared(tmp_path / "cir.tif", town.image, ["NIR", "Red", "Green"])
    with pytest.raises(DcamError, match="no band for blue"):
        segment(tmp_path, infrared, model)
    np.testing.assert_array_equal(segment(tmp_path, infrared, model, bands=(1, 2, 3)), expected)


@pytest.mark.parametrize("marks", [(), ("Blue", "Green", "Red")])
def test_remembered_bands_never_override_a_files_marks(tmp_path, town, labels, marks):
    reverse = declared(tmp_path / "bgr.tif", town.image[::-1], marks)
    model = train(tmp_path, reverse, labels, steps=8, bands=(3, 2, 1))[0]
    expected = segment(tmp_path, reverse, model)
    forward = declared(tmp_path / "rgb.tif", town.image, ["Red", "Green", "Blue"])
    np.testing.assert_array_equal(segment(tmp_path, forward, model), expected)
    with pytest.raises(DcamError, match="BANDS"):
        segment(
            tmp_path, declared(tmp_path / "cir.tif", town.image, ["NIR", "Red", "Green"]), model
        )


def test_further_bands_are_never_dropped_by_their_place(tmp_path, town, image, labels):
    extra = write_raster(tmp_path / "extra.tif", town.truth * np.uint8(50))
    model = train(tmp_path, stack(image, extra), labels, steps=1)[0]
    with_infrared = write_raster(tmp_path / "four.tif", town.image[[0, 1, 2, 1]], options=PLAIN)
    with pytest.raises(DcamError, match=r"reads 4 bands, but .* gives 5"):
        segment(tmp_path, stack(with_infrared, extra), model)


def test_band_files_are_matched_by_number_in_any_order(tmp_path, town, labels):
    files = [
        write_raster(tmp_path / f"LE07_B{n + 3}.TIF", band) for n, band in enumerate(town.image)
    ]
    model = train(tmp_path, stack(*files), labels, steps=8)[0]
    np.testing.assert_array_equal(
        segment(tmp_path, stack(*files[::-1]), model), segment(tmp_path, stack(*files), model)
    )


@pytest.mark.parametrize(
    ("names", "are_bands"),
    [(("B1", "B2"), True), (("a", "b"), True), (("pan_2019", "pan_2021"), False)],
)
def test_band_files_given_as_more_images_are_recognised(tmp_path, town, labels, names, are_bands):
    images = tuple(
        Raster(write_raster(tmp_path / f"{name}.tif", band))
        for name, band in zip(names, town.image, strict=False)
    )
    job = jobs.CheckLabels(images, drawn(labels))
    if are_bands:
        with pytest.raises(DcamError, match="MORE_BANDS"):
            api.run(job)
    else:
        assert "off the image" not in api.run(job)


@pytest.mark.parametrize("resolution", [None, 1.0])
def test_infrared_that_gdal_marked_as_alpha_is_a_band(tmp_path, town, resolution):
    four = np.concatenate([town.image, town.image[1:2] * (town.truth != 3)])
    marked = whole(
        write_raster(tmp_path / "a.tif", four, options=["PHOTOMETRIC=RGB", "ALPHA=YES"]), resolution
    )
    plain = whole(write_raster(tmp_path / "b.tif", four, options=PLAIN), resolution)
    assert marked.valid.all() and np.abs(marked.pixels.astype(int) - plain.pixels).max() <= 1


def test_infrared_that_saturates_is_still_a_band(tmp_path, town):
    infrared = (town.image[1:2] * 1.6).clip(0, 255).astype(np.uint8)
    path = write_raster(
        tmp_path / "a.tif",
        np.concatenate([town.image, infrared]),
        options=["PHOTOMETRIC=RGB", "ALPHA=YES"],
    )
    assert (infrared == 255).mean() > 0.25 and len(whole(path).pixels) == 4


def test_a_feathered_or_translucent_alpha_is_no_band(tmp_path, town):
    inside = np.pad(np.ones((300, 300)), 106)
    for alpha in (ndimage.uniform_filter(inside, 60) * 255.4, inside * 128):
        four = np.concatenate([town.image, alpha[None].astype(np.uint8)])
        patch = whole(
            write_raster(tmp_path / "a.tif", four, options=["PHOTOMETRIC=RGB", "ALPHA=YES"])
        )
        assert len(patch.pixels) == 3 and (patch.valid == (four[3] > 0)).all()
