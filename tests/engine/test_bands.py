"""Bands of any units, files and grids, and the voids in them."""

import numpy as np
import pytest
from osgeo import gdal

from dcam.engine import jobs
from dcam.engine.contract.window import Window
from dcam.engine.errors import DcamError
from dcam.engine.feedback import Feedback
from dcam.engine.geo.projection import reproject
from dcam.engine.imagery.matching import open_scene
from dcam.engine.jobs import Raster
from dcam.engine.model.file import read_card
from dcam.engine.training.material import Labelling, Material
from scripts.synthetic import CRS, TRANSFORM, write_raster
from tests.engine.stacks import PLAIN, declared, stack, whole
from tests.helpers import Recorder, drawn, read, segment, train

X, Y = TRANSFORM[::3]


@pytest.fixture(scope="module")
def height(town):
    return (town.truth == 2) * np.float32(6) + np.random.default_rng(0).random(
        (512, 512), np.float32
    )


@pytest.fixture(scope="module")
def height_model(tmp_path_factory, image, labels, height):
    folder = tmp_path_factory.mktemp("height")
    return train(folder, stack(image, write_raster(folder / "dsm.tif", height)), labels, steps=55)[
        0
    ]


def test_an_index_counts_beside_reflectances_in_thousands(tmp_path, town, labels):
    random = np.random.default_rng(0)
    index = np.array([-0.1, 0.8, 0.2, -0.7, 0.5])[town.truth] + random.normal(0, 0.02, (512, 512))
    pixels = np.stack([*random.normal(3000, 400, (3, 512, 512)), index]).astype(np.float32)
    path = write_raster(tmp_path / "i.tif", pixels)
    model = train(tmp_path, path, labels, steps=120)[0]
    assert read_card(model).scaling.std[3] < 1
    assert (segment(tmp_path, path, model) == town.truth).mean() > 0.95


@pytest.mark.parametrize(
    ("void", "nodata"), [(-9999, -9999), (-9999, None), (np.nan, None), (-3.4e38, None)]
)
def test_a_void_in_one_band_is_no_data_and_harms_nothing_else(
    tmp_path, town, image, labels, height, height_model, void, nodata
):
    holed, said = height.copy(), Recorder()
    holed[200:270, 100:175] = void
    scene = stack(image, write_raster(tmp_path / "dsm.tif", holed, nodata=nodata))
    classes = segment(tmp_path, scene, height_model, said)
    np.testing.assert_array_equal(classes == 255, holed != height)
    assert (classes == town.truth)[classes != 255].mean() > 0.93
    assert "5250 pixels lack band 4 (height, dsm.tif)" in said.text
    scaling = Material(
        Labelling([scene], drawn(labels)), jobs.Training(), None, Feedback()
    ).scaling()
    assert scaling.std == pytest.approx(read_card(height_model).scaling.std, rel=0.1)


@pytest.mark.parametrize("resolution", [0.125, 0.31, 1.3])
@pytest.mark.parametrize("how", ["declared", "undeclared", "on the layer"])
def test_resampling_blends_no_void_into_its_neighbours(tmp_path, height, resolution, how):
    holed = height[:90, :70].copy()
    holed[::7, ::5] = -77 if how == "on the layer" else -9999
    path = write_raster(tmp_path / "i.tif", holed, nodata=-9999 if how == "declared" else None)
    patch = whole(Raster(path, nodata=((1, -77, -77),) * (how == "on the layer")), resolution)
    assert 0.9 < patch.valid.mean() < 1 and 0 <= patch.pixels.min() <= patch.pixels.max() <= 7


def test_a_void_file_among_the_further_bands_is_left_out(tmp_path, town, labels):
    void = write_raster(tmp_path / "b.tif", np.full((512, 512), -9999, np.int16), nodata=-9999)
    scene = stack(write_raster(tmp_path / "a.tif", town.image[1]), void)
    assert segment(tmp_path, scene, train(tmp_path, scene, labels, steps=1)[0]).max() < 5


def test_a_band_that_is_void_everywhere_is_left_out(tmp_path, town, labels):
    pixels, said = np.insert(town.image.astype(np.float32), 1, np.nan, axis=0), Recorder()
    path = write_raster(tmp_path / "i.tif", pixels)
    model = train(tmp_path, path, labels, said, steps=30)[0]
    assert "Band 2 has no value anywhere" in said.text and read_card(model).band_count == 3
    assert (segment(tmp_path, path, model) == town.truth).mean() > 0.9


def test_a_gap_in_one_file_of_a_stack_is_no_data(tmp_path, town):
    files = [
        write_raster(tmp_path / f"{n}.tif", town.image[n, :, : 512 - 100 * (n == 2)])
        for n in range(3)
    ]
    gdal.BuildVRT(str(tmp_path / "stack.vrt"), files, separate=True).Close()
    for raster in (tmp_path / "stack.vrt", stack(*files)):
        patch = whole(raster)
        assert patch.valid[:, :412].all() and not patch.valid[:, 412:].any()
        np.testing.assert_array_equal(patch.pixels[:, :, :412], town.image[:, :, :412])


def test_nodata_in_one_band_is_a_colour_only_in_a_photograph(tmp_path, town):
    photo = town.image.copy()
    photo[0, :50] = 0
    assert whole(write_raster(tmp_path / "a.tif", photo.astype(np.uint16), nodata=0)).valid.all()
    for pixels in (np.concatenate([photo, town.image]), photo * np.uint16(40)):
        assert (
            whole(write_raster(tmp_path / "b.tif", pixels, nodata=0, options=PLAIN)).valid.mean()
            == 462 / 512
        )


def test_a_declared_scale_and_offset_give_the_same_map(tmp_path, town, labels):
    reflectance = town.image * np.uint16(20)
    plain = declared(tmp_path / "2021.tif", reflectance)
    model = train(tmp_path, plain, labels, steps=10)[0]
    expected = segment(tmp_path, plain, model)
    for stored, scale, offset in ((reflectance + 1000, 1, -1000), (town.image, 20, 0)):
        path = declared(tmp_path / "2022.tif", stored, scale=scale, offset=offset)
        np.testing.assert_array_equal(segment(tmp_path, path, model), expected)
    assert len(np.unique(expected)) > 1


@pytest.mark.parametrize(("crs", "metres_a_unit"), [(CRS, 1), ("EPSG:4326", 9e4), ("EPSG:3035", 1)])
@pytest.mark.parametrize("size", [0.3, 3.0])
def test_more_bands_on_any_grid_land_on_their_ground(tmp_path, image, crs, metres_a_unit, size):
    (left, top), step = (
        reproject(np.array([[X - 40.3, Y + 40.3]]), CRS, crs)[0],
        size / metres_a_unit,
    )
    rows, columns = (np.indices([round(400 / size)] * 2) + 0.5) * step
    x, y = reproject(np.column_stack([left + columns.ravel(), top - rows.ravel()]), crs, CRS).T
    slope = (x - X + 2 * (Y - y)).reshape(rows.shape).astype(np.float32)
    path = write_raster(tmp_path / "slope.tif", slope, (left, step, 0, top, 0, -step), crs)
    patch, metres = whole(stack(image, path)), np.arange(512) / 2 + 0.25
    assert patch.valid.all()
    np.testing.assert_allclose(patch.pixels[3], metres[None] + 2 * metres[:, None], atol=0.3)


def test_more_bands_that_miss_the_image_or_have_other_units_are_refused(
    tmp_path, image, height, height_model
):
    far = write_raster(tmp_path / "dsm.tif", height, (X + 9000, *TRANSFORM[1:]))
    with pytest.raises(DcamError, match="does not overlap"):
        segment(tmp_path, stack(image, far), height_model)
    with pytest.raises(DcamError, match=r"Band 4 .* their units"):
        segment(tmp_path, stack(image, write_raster(far, height * 100)), height_model)
    opaque = np.concatenate([read(image), np.full((1, 512, 512), 255, np.uint8)])
    for photo in (
        image,
        declared(tmp_path / "rgba.tif", opaque, ["Red", "Green", "Blue", "Alpha"]),
    ):
        with pytest.raises(DcamError, match="MORE_BANDS"):
            segment(tmp_path, photo, height_model)


@pytest.mark.parametrize(("values", "masked"), [((), (2, 4)), ((4,), (4,)), ((0, 2), (0, 2))])
def test_a_mask_takes_its_values_away(tmp_path, town, image, values, masked):
    flags = np.random.default_rng(0).choice(np.array([0, 2, 4], np.uint8), (128, 100))
    coarse = Raster(write_raster(tmp_path / "qa.tif", flags, (X, 2, 0, Y, 0, -2), nodata=0))
    fine = np.pad(flags.repeat(4, 0).repeat(4, 1), ((0, 0), (0, 112)), constant_values=9)
    np.testing.assert_array_equal(
        whole(Raster(image, mask=coarse, mask_values=values)).valid, ~np.isin(fine, masked)
    )
    both = write_raster(
        tmp_path / "both.tif", np.concatenate([town.image, fine[None] % 9]), options=PLAIN
    )
    own = whole(Raster(both, mask=Raster(both), mask_values=values))
    np.testing.assert_array_equal(own.valid, ~np.isin(fine % 9, masked))
    assert len(own.pixels) == 3
    with pytest.raises(DcamError, match="which one masks"):
        whole(Raster(image, mask=Raster(image)))


def test_a_netcdf_of_several_variables_lists_them(tmp_path, image, model):
    gdal.Translate(str(tmp_path / "cube.nc"), image).Close()
    with pytest.raises(DcamError, match=r'NETCDF:".*cube.nc":Band1, .*Band3'):
        segment(tmp_path, tmp_path / "cube.nc", model)


@pytest.mark.parametrize("seed", range(12))
def test_any_window_at_any_ratio_is_a_part_of_the_whole(tmp_path, town, seed):
    random = np.random.default_rng(seed)
    width, height = random.integers(20, 90, 2).tolist()
    pixels = town.image[:, :height, :width].astype([np.uint8, np.float32][seed % 2])
    scene = open_scene(Raster(write_raster(tmp_path / "i.tif", pixels)))
    scene.resample_to(0.5 / [4, 8, 2, 0.4, 0.25, random.uniform(0.2, 8)][seed // 2], exactly=True)
    everything = scene.read(scene.window).pixels.astype(float)
    for _ in range(150):
        left, top = random.integers(scene.window.bounds[2:]).tolist()
        part = scene.read(Window(left, top, *random.choice([1, 2, 999], 2).tolist()))
        errors = np.abs(part.pixels - everything[(slice(None), *part.window.within(scene.window))])
        assert np.median(errors) <= 1 and errors[:, 1:-1, 1:-1].max(initial=0) <= 1


def test_carolinas_band_files_at_a_quarter_of_their_pixel(tmp_path, data):
    files = [str(data / f"landsat/carolina/lsat7_2000_B{n}.tif") for n in (1, 2, 3, 4, 5, 7)]
    polygons = jobs.Vector(
        str(data / "landsat/carolina/landsat96_polygons.shp"), class_field="label"
    )
    model = train(tmp_path, stack(*files), jobs.Labels((polygons,)), steps=2, resolution=7.125)[0]
    said = Recorder()
    classes = segment(tmp_path, stack(*files), model, said)
    assert classes.shape == (443 * 4, 489 * 4) and "lack band 6 (B7" in said.text
    np.testing.assert_array_equal(classes[::4, ::4] != 255, whole(stack(*files)).valid)
