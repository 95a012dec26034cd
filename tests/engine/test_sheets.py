"""Several sheets give one map."""

from itertools import pairwise

import numpy as np
import pytest
from osgeo import gdal

from dcam.engine import api, cli, jobs
from dcam.engine.errors import DcamError
from scripts.synthetic import TRANSFORM, write_labels, write_raster
from tests.helpers import drawn, read, segment

CUTS = (0, 170, 301, 512)


def sheet(path, pixels, left, top, **options):
    x, width, _, y, _, height = TRANSFORM
    return jobs.Raster(
        write_raster(
            path, pixels, (x + left * width, width, 0, y + top * height, 0, height), **options
        )
    )


def nine(folder, pixels, overlap=0):
    folder.mkdir()
    spans = [(max(start - overlap, 0), end + overlap) for start, end in pairwise(CUTS)]
    return [
        sheet(folder / f"{top}-{left}.tif", pixels[:, top:bottom, left:right], left, top)
        for top, bottom in spans
        for left, right in spans
    ]


@pytest.fixture(scope="module")
def uncut(image, model, tmp_path_factory):
    return segment(tmp_path_factory.mktemp("uncut"), image, model)


@pytest.mark.parametrize("overlap", [0, 20])
def test_nine_sheets_in_any_order_give_the_pixels_of_the_uncut_image(
    tmp_path, town, model, uncut, overlap
):
    first, *more = np.random.default_rng(overlap).permutation(
        nine(tmp_path / "in", town.image, overlap)
    )
    assert (segment(tmp_path, first, model, more_inputs=tuple(more)) == uncut).all()
    with gdal.Open(str(tmp_path / "classes.tif")) as dataset:
        assert dataset.GetGeoTransform() == TRANSFORM


def test_a_folder_is_mapped_twice_and_its_missing_sheet_is_no_data(tmp_path, town, model, uncut):
    nine(folder := tmp_path / "in", town.image)
    (folder / "170-170.tif").unlink()
    for _ in range(2):
        assert cli.main(["segment", str(folder), model, "-o", str(folder / "map.tif")]) == 0
    found, is_gap = read(folder / "map.tif"), np.zeros((512, 512), bool)
    is_gap[170:301, 170:301] = True
    assert ((found == 255) == is_gap).all() and (found == uncut)[~is_gap].mean() > 0.98


def test_a_collar_or_another_band_order_changes_nothing(tmp_path, town, model, uncut):
    west = town.image[:, :, :400].copy()
    west[:, :, 300:] = 0
    east = sheet(tmp_path / "east.tif", town.image[::-1, :, 250:], 250, 0)
    with gdal.Open(east.path, gdal.GA_Update) as dataset:
        for number, name in enumerate(("blue", "green", "red"), 1):
            dataset.GetRasterBand(number).SetDescription(name)
    assert (
        segment(tmp_path, sheet(tmp_path / "west.tif", west, 0, 0), model, more_inputs=(east,))
        == uncut
    ).all()


@pytest.mark.parametrize(
    "warp", [{"dstSRS": "EPSG:4326", "dstAlpha": True}, {"xRes": 0.25, "yRes": 0.25}]
)
def test_a_sheet_may_have_another_crs_or_resolution(tmp_path, town, model, uncut, warp):
    west = sheet(tmp_path / "west.tif", town.image[:, :, :256], 0, 0)
    east = sheet(tmp_path / "east.tif", town.image[:, :, 250:], 250, 0)
    gdal.Warp(
        warped := str(tmp_path / "warped.tif"), east.path, resampleAlg="cubic", **warp
    ).Close()
    extent = jobs.Extent(500_001, 4_999_745, 500_255, 4_999_999)
    found = segment(tmp_path, west, model, more_inputs=(jobs.Raster(warped),), extent=extent)
    assert (found != 255).all() and (found == uncut[2:-2, 2:-2])[:, 250:].mean() > 0.96


def test_the_labels_on_any_sheet_are_left_out_of_the_scores(tmp_path, town, model, image):
    truth, counts = drawn(write_labels(tmp_path / "truth.gpkg", town.shapes)), []
    first, *more = nine(tmp_path / "in", town.image)[::-1]
    for given, sheets in ((image, ()), (first, tuple(more))):
        segment(tmp_path, given, model, more_inputs=sheets)
        counts.append(
            api.run(jobs.Assess(jobs.Raster(str(tmp_path / "classes.tif")), truth))["LEFT_OUT"]
        )
    assert counts[0] == counts[1] > 10_000


def test_what_is_no_sheet_of_the_mosaic_is_named(tmp_path, town, model, image):
    for other, cause in (
        (sheet(tmp_path / "far.tif", town.image, 10**6, 10**6), "far apart"),
        (
            jobs.Raster(write_raster(tmp_path / "nowhere.tif", town.image, None)),
            "nowhere.tif cannot be placed",
        ),
        (
            sheet(tmp_path / "deep.tif", town.image.astype(np.uint16) * 16, 512, 0),
            "different ranges",
        ),
        (sheet(tmp_path / "grey.tif", town.image[0], 512, 0), "grey.tif gives 1"),
    ):
        with pytest.raises(DcamError, match=cause):
            segment(tmp_path, image, model, more_inputs=(other,))
