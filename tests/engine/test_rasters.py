"""Imagery as people have it, through dcam:segment's engine."""

import numpy as np
import pytest
import shapely
from osgeo import gdal, osr
from PIL import Image

from dcam.engine import jobs
from dcam.engine.errors import DcamError
from dcam.engine.geo.projection import reproject
from dcam.engine.imagery.matching import open_scene
from dcam.engine.jobs import Extent, Labels, Raster, Vector
from scripts.synthetic import CRS, TRANSFORM, make_town, write_labels, write_raster
from tests.helpers import box, features, files_in, read, segment, train


@pytest.fixture(scope="module")
def city():
    return make_town(1100, seed=3)


@pytest.fixture(scope="module")
def plain_map(image, model, tmp_path_factory):
    return segment(tmp_path_factory.mktemp("plain"), image, model)


@pytest.mark.parametrize(
    ("height", "width"), [(1, 1), (400, 400), (300, 2000), (511, 512), (513, 543), (544, 545)]
)
def test_any_size_gives_a_full_map_on_the_same_grid(tmp_path, town, model, height, width):
    pixels = np.tile(town.image, (1, 2, 4))[:, :height, :width]
    classes = segment(tmp_path, write_raster(tmp_path / "i.tif", pixels), model)
    assert classes.shape == (height, width) and classes.max() <= 4
    assert gdal.Open(str(tmp_path / "classes.tif")).GetGeoTransform() == TRANSFORM


def test_a_uniform_image_is_one_class(tmp_path, model):
    water = np.full((513, 777, 3), (44, 84, 118), np.uint8).transpose(2, 0, 1)
    assert np.unique(
        segment(tmp_path, write_raster(tmp_path / "i.tif", water), model)
    ).tolist() == [3]


def test_a_new_scene_is_mapped_rightly_and_alike_when_cropped(tmp_path, city, model):
    whole = segment(tmp_path, write_raster(tmp_path / "a.tif", city.image), model)
    part = segment(tmp_path, write_raster(tmp_path / "b.tif", city.image[:, 100:, 100:]), model)
    assert (whole == city.truth).mean() > 0.95
    assert (whole[100:, 100:] == part).mean() > 0.97


def test_every_kind_of_collar_gives_the_same_map(tmp_path, town, image, model):
    inside = np.zeros((512, 512), bool)
    inside[40:, 70:] = True
    alpha = np.concatenate([town.image, 255 * inside[None].astype(np.uint8)])
    masked = write_raster(tmp_path / "mask.tif", town.image)
    with gdal.Open(masked, gdal.GA_Update) as dataset:
        dataset.CreateMaskBand(gdal.GMF_PER_DATASET)
        dataset.GetRasterBand(1).GetMaskBand().WriteArray(alpha[3])
    gdal.Translate(str(tmp_path / "part.tif"), image, srcWin=[70, 40, 442, 472]).Close()
    gdal.BuildVRT(
        str(tmp_path / "gap.vrt"),
        [str(tmp_path / "part.tif")],
        outputBounds=box(0, 0, 512, 512).bounds,
    ).Close()
    gdal.BuildVRT(str(tmp_path / "nested.vrt"), [str(tmp_path / "gap.vrt")]).Close()
    images = [
        write_raster(tmp_path / "nodata.tif", town.image * inside, nodata=0),
        write_raster(tmp_path / "alpha.tif", alpha, options=["PHOTOMETRIC=RGB", "ALPHA=YES"]),
        write_raster(tmp_path / "nan.tif", np.where(inside, town.image, np.nan).astype(np.float32)),
        write_raster(
            tmp_path / "low.tif",
            np.where(inside, town.image, -3.4e38).astype(np.float32),
            nodata=-3.4e38,
        ),
        Raster(
            write_raster(tmp_path / "user.tif", town.image * inside),
            nodata=tuple((b, 0, 0) for b in (1, 2, 3)),
        ),
        masked,
        tmp_path / "gap.vrt",
        tmp_path / "nested.vrt",
    ]
    maps = [segment(tmp_path, each, model) for each in images]
    np.testing.assert_array_equal(maps[0] != 255, inside)
    for other in maps[1:]:
        np.testing.assert_array_equal(other, maps[0])


def test_one_band_at_the_nodata_value_is_still_data(tmp_path, town, model):
    pixels = town.image.copy()
    pixels[0, :50] = 0
    assert segment(tmp_path, write_raster(tmp_path / "i.tif", pixels, nodata=0), model).max() <= 4


def test_band_layouts_are_read_as_what_they_are(tmp_path, town, model, plain_map):
    reversed_bands = write_raster(
        tmp_path / "bgr.tif", town.image[::-1], options=["PHOTOMETRIC=MINISBLACK"]
    )
    with gdal.Open(reversed_bands, gdal.GA_Update) as dataset:
        for number, role in enumerate([gdal.GCI_BlueBand, gdal.GCI_GreenBand, gdal.GCI_RedBand], 1):
            dataset.GetRasterBand(number).SetColorInterpretation(role)
    four = np.concatenate([town.image, town.image[1:2]])
    infrared = write_raster(tmp_path / "nir.tif", four, options=["PHOTOMETRIC=RGB"])
    np.testing.assert_array_equal(segment(tmp_path, reversed_bands, model), plain_map)
    np.testing.assert_array_equal(segment(tmp_path, infrared, model), plain_map)
    assert open_scene(Raster(infrared)).count == 4
    Image.fromarray(town.image.transpose(1, 2, 0)).quantize(256).save(tmp_path / "palette.png")
    assert (segment(tmp_path, tmp_path / "palette.png", model) == plain_map).mean() > 0.99


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda p: (255 - p).astype(np.uint16) ** 2, "values of .* reach"),
        (lambda p: np.log(p / 255, dtype=np.float32) / 9, "Rescale"),
        (lambda p: p[0], "reads 3 bands"),
    ],
)
def test_imagery_of_another_kind_is_refused(tmp_path, town, model, change, cause):
    with pytest.raises(DcamError, match=cause):
        segment(tmp_path, write_raster(tmp_path / "i.tif", change(town.image)), model)
    assert files_in(tmp_path) == ["i.tif"]


def test_every_value_range_trains_alike(tmp_path, town, labels):
    wide = town.image.astype(np.uint16)
    maps = []
    for pixels in (town.image, wide * 16, town.image / np.float32(255)):
        path = write_raster(tmp_path / "i.tif", pixels)
        maps.append(segment(tmp_path, path, train(tmp_path, path, labels, steps=25)[0]))
    accuracies = [(each == town.truth).mean() for each in maps]
    # Reflectances get no imitated light, and so are learnt sooner.
    assert min(accuracies) > 0.88 and np.ptp(accuracies[:2]) < 0.02


FOOT = 1200 / 3937


@pytest.mark.parametrize(
    ("crs", "transform"),
    [
        ("EPSG:4326", (15, 0.5 / 55800, 0, 60, 0, -0.5 / 111412)),
        ("EPSG:3857", (0, 0.9975, 0, 8399737.9, 0, -0.99916)),
        ("EPSG:2263", (1e6, 0.5 / FOOT, 0, 2e5, 0, -0.5 / FOOT)),
        (CRS, (5e5, 0.4, 0, 5e6, 0, -0.625)),
        (CRS, (5e5, 0.4, 0.3, 5e6, 0.3, -0.4)),
        (CRS, (5e5, 0.5, 0, 5e6, 0, 0.5)),
        (CRS, "gcps"),
        (None, None),
    ],
)
def test_the_output_overlays_the_input_with_true_areas(
    tmp_path, town, model, plain_map, crs, transform
):
    path = write_raster(
        tmp_path / "i.tif", town.image, None if transform == "gcps" else transform, crs
    )
    corners = [(0, 0), (512, 0), (0, 512), (512, 512)]
    if transform == "gcps":
        with gdal.Open(path, gdal.GA_Update) as dataset:
            dataset.SetGCPs(
                [gdal.GCP(5e5 + x / 2, 5e6 - y / 2, 0, x, y) for x, y in corners],
                osr.GetUserInputAsWKT(crs),
            )
    classes = segment(tmp_path, path, model, water=str(tmp_path / "water.gpkg"))
    np.testing.assert_array_equal(classes, plain_map)
    shapes, columns = features(tmp_path / "water.gpkg")
    assert sum(columns["area_m2"]) == pytest.approx(
        (classes == 3).sum() * (0.25 if crs else 1), rel=0.002
    )
    row, column = np.argwhere(classes == 3)[0] + 0.5
    place = (column, -row)  # as QGIS draws an image with no georeference
    if crs:
        given, written = (
            gdal.Transformer(gdal.Open(p), None, []) for p in (path, str(tmp_path / "classes.tif"))
        )
        np.testing.assert_allclose(
            given.TransformPoints(0, corners)[0], written.TransformPoints(0, corners)[0]
        )
        place = given.TransformPoint(0, column, row)[1][:2]
    assert shapely.contains_xy(shapes, *place).sum() == 1


def test_finer_imagery_is_resampled_to_the_model(tmp_path, town, model, plain_map):
    x, y = TRANSFORM[::3]
    fine = write_raster(
        tmp_path / "i.tif", town.image.repeat(2, 1).repeat(2, 2), (x, 0.25, 0, y, 0, -0.25)
    )
    np.testing.assert_array_equal(segment(tmp_path, fine, model), plain_map)
    assert gdal.Open(str(tmp_path / "classes.tif")).GetGeoTransform() == TRANSFORM
    assert segment(tmp_path, fine, model, resolution=0.25).shape == (1024, 1024)
    with pytest.raises(DcamError, match="too coarse"):
        segment(
            tmp_path, write_raster(tmp_path / "i.tif", town.image, (x, 30, 0, y, 0, -30)), model
        )


def test_an_extent_or_area_gives_the_pixels_of_the_whole(tmp_path, city, model):
    path = write_raster(tmp_path / "i.tif", city.image)
    whole = segment(tmp_path, path, model)
    part = segment(tmp_path, path, model, extent=Extent(*box(520, 530, 1100, 900).bounds, CRS))
    np.testing.assert_array_equal(part, whole[530:900, 520:])
    shape = shapely.transform(
        box(10, 10, 60, 60) | box(1000, 1050, 1090, 1090),
        lambda xy: reproject(xy, CRS, "EPSG:4326"),
    )
    area = Vector(write_labels(tmp_path / "area.gpkg", [(shape, "")], "EPSG:4326"))
    part = segment(tmp_path, path, model, area=area)
    assert (part != 255).sum() == 50 * 50 + 90 * 40
    np.testing.assert_array_equal(part[part != 255], whole[10:1090, 10:1090][part != 255])
    with pytest.raises(DcamError, match="outside"):
        segment(tmp_path, path, model, extent=Extent(0, 0, 1, 1, "EPSG:4326"))


@pytest.mark.parametrize("name", ["cut.tif", "cut.jpg", "cut.png", "lost.vrt", "text.tif"])
def test_unreadable_imagery_names_the_file_and_leaves_nothing(tmp_path, town, image, model, name):
    path, out, culprit = tmp_path / name, tmp_path / "out", name
    out.mkdir()
    if name == "lost.vrt":
        culprit = "gone.tif"
        gone = write_raster(tmp_path / culprit, town.image, (TRANSFORM[0] + 256, *TRANSFORM[1:]))
        gdal.BuildVRT(str(path), [image, gone]).Close()
        (tmp_path / culprit).unlink()
    else:
        gdal.Translate(str(path), image).Close()
        path.write_bytes(
            b"text" if name == "text.tif" else path.read_bytes()[: path.stat().st_size // 2]
        )
    with pytest.raises(DcamError, match=culprit):
        segment(out, path, model, buildings=str(out / "b.gpkg"))
    assert files_in(out) == []


def formats():
    from scripts import DATA

    found = [
        p for p in sorted(DATA.glob("formats/*/*")) if p.suffix not in (".wld", ".msk", ".xml")
    ]
    return [pytest.param(path, id=path.name) for path in found]


@pytest.mark.parametrize("path", formats())
def test_real_formats_train_and_segment_with_the_right_gaps(tmp_path, path):
    dataset = gdal.Open(str(path))
    shape = dataset.RasterYSize, dataset.RasterXSize
    stripes = write_raster(
        tmp_path / "labels.tif", (np.indices(shape)[1] * 16 // shape[1] % 2).astype(np.uint8), None
    )
    bands = [dataset.GetRasterBand(n + 1) for n in range(dataset.RasterCount)]
    valid = np.any(
        [
            b.GetMaskBand().ReadAsArray()
            for b in bands
            if b.GetColorInterpretation() != gdal.GCI_AlphaBand
        ],
        axis=0,
    )
    if not valid.any():
        with pytest.raises(DcamError, match="no valid pixels"):
            train(tmp_path, path, Labels(raster=Raster(stripes)), steps=1)
        return
    model, _ = train(tmp_path, path, Labels(raster=Raster(stripes)), steps=1)
    np.testing.assert_array_equal(segment(tmp_path, path, model) != 255, valid)
    written = gdal.Open(str(tmp_path / "classes.tif"))
    assert written.GetGeoTransform() == dataset.GetGeoTransform()
    assert written.GetGCPCount() == dataset.GetGCPCount()
    assert bool(written.GetMetadata("RPC")) == bool(dataset.GetMetadata("RPC"))


def test_the_class_raster_and_its_companions(tmp_path, image, model):
    paths = {name: str(tmp_path / f"{name}.tif") for name in ("confidence", "probabilities")}
    classes = segment(tmp_path, image, model, **paths)
    dataset = gdal.Open(str(tmp_path / "classes.tif"))
    band = dataset.GetRasterBand(1)
    assert (
        dataset.GetMetadata("IMAGE_STRUCTURE")["COMPRESSION"] == "DEFLATE"
        and band.GetOverviewCount() > 0
    )
    assert band.GetCategoryNames() == ["other", "vegetation", "building", "water", "road"]
    assert (band.DataType, band.GetNoDataValue(), band.GetBlockSize()) == (
        gdal.GDT_Byte,
        255,
        [512, 512],
    )
    probabilities = read(paths["probabilities"])
    assert np.abs(probabilities.sum(axis=0, dtype=int) - 100).max() <= 2
    np.testing.assert_array_equal(
        np.take_along_axis(probabilities, classes[None], 0)[0], read(paths["confidence"])
    )


def test_flip_averaging_changes_little(tmp_path, image, model, plain_map):
    assert 0.98 < (segment(tmp_path, image, model, flips=True) == plain_map).mean() < 1


def test_options_out_of_range_are_refused():
    with pytest.raises(DcamError, match="MINUTES must be above 0"):
        jobs.Training(minutes=-1)
