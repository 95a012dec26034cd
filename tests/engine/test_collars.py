"""A black or white surround that the file does not declare."""

import numpy as np
import pytest
from osgeo import gdal
from scipy import ndimage

from dcam.engine.contract.window import Window
from dcam.engine.imagery.matching import open_scene
from dcam.engine.jobs import Raster
from scripts.synthetic import TRANSFORM, write_raster
from tests.helpers import box, segment


def valid(path, **options):
    scene = open_scene(Raster(str(path), **options))
    return scene.read(scene.window).valid


def tilted(side, degrees):
    inside = np.pad(np.ones((side - 140, side - 140)), 70)
    return ndimage.rotate(inside, degrees, reshape=False, order=0) > 0


@pytest.mark.parametrize("level", [0, 255])
def test_a_collar_is_no_data_but_black_water_and_white_roofs_are_mapped(
    tmp_path, town, model, level
):
    inside, pixels = tilted(512, 20), town.image.copy()
    pixels[:, 150:260, 150:300], pixels[:, 300:340, 240:280] = 0, 255
    undeclared = write_raster(tmp_path / "a.tif", np.where(inside, pixels, np.uint8(level)))
    alpha = np.concatenate([pixels, inside[None] * np.uint8(255)])
    declared = write_raster(tmp_path / "b.tif", alpha, options=["PHOTOMETRIC=RGB", "ALPHA=YES"])
    classes = segment(tmp_path, undeclared, model)
    np.testing.assert_array_equal(classes != 255, inside)
    np.testing.assert_array_equal(classes, segment(tmp_path, declared, model))


@pytest.mark.parametrize(("level", "nodata"), [(0, 0), (0, None), (255, 255), (255, None)])
@pytest.mark.parametrize("quality", [60, 90])
def test_the_ringing_of_a_jpeg_collar_is_no_data_too(tmp_path, town, level, nodata, quality):
    inside, options = (
        tilted(512, 12),
        ["COMPRESS=JPEG", "PHOTOMETRIC=YCBCR", f"JPEG_QUALITY={quality}"],
    )
    path = write_raster(
        tmp_path / "i.tif",
        np.where(inside, town.image, np.uint8(level)),
        nodata=nodata,
        options=options,
    )
    gdal.BuildVRT(str(tmp_path / "i.vrt"), [path]).Close()
    for found in map(valid, (path, tmp_path / "i.vrt")):
        assert found[~inside].mean() < 0.002 and found[inside].mean() > 0.995


@pytest.mark.parametrize("seed", range(6))
def test_any_window_finds_the_blank_ground_that_joins_the_edge(tmp_path, seed):
    random = np.random.default_rng(seed)
    blank = ndimage.gaussian_filter(random.normal(size=(900, 1100)), 25) > 0
    blank[:10], blank[-10:], blank[:, :10], blank[:, -10:] = (True,) * 4
    labels = ndimage.label(blank)[0]
    pixels = np.where(blank, 0, random.integers(1, 255, (3, 900, 1100))).astype(np.uint8)
    scene = open_scene(Raster(write_raster(tmp_path / "i.tif", pixels)))
    for _ in range(12):
        patch = scene.read(Window(*random.integers(800, size=2).tolist(), 300, 200))
        np.testing.assert_array_equal(patch.valid, (labels != 1)[patch.window.within(scene.window)])


def test_what_is_no_collar_stays(tmp_path, town):
    roof, sea = town.image.copy(), town.image.copy()
    roof[:, :40, :40] = roof[:, 200:290, -60:] = 255
    sea[:, :200] = np.random.default_rng(0).integers(3, size=(3, 200, 512))
    flat_ground = np.where(town.truth == 2, 6.5, 0).astype(np.float32)
    for pixels in (roof, sea, flat_ground, np.zeros((3, 99, 99), np.uint8)):
        assert valid(write_raster(tmp_path / "i.tif", pixels)).all()
    collared = write_raster(tmp_path / "i.tif", town.image * tilted(512, 5))
    assert not valid(collared).all() and valid(collared, nodata=((1, 1, 1),))[0].all()


def test_the_collars_of_a_mosaics_sheets_are_no_data(tmp_path, town):
    inside, (x, y) = tilted(512, 20), TRANSFORM[::3]
    sheets = [
        write_raster(tmp_path / f"{n}.tif", town.image * inside, (x + 256 * n, 0.5, 0, y, 0, -0.5))
        for n in (0, 1)
    ]
    gdal.BuildVRT(
        str(tmp_path / "m.vrt"), sheets, outputBounds=box(-50, -50, 1074, 562).bounds
    ).Close()
    np.testing.assert_array_equal(valid(tmp_path / "m.vrt"), np.pad(np.tile(inside, 2), 50))
