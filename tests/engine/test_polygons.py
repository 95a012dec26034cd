import numpy as np
import pytest
import shapely
from scipy import ndimage
from shapely import affinity
from skimage import measure

from dcam.engine import api, jobs
from dcam.engine.contract.window import Window
from dcam.engine.errors import DcamError
from dcam.engine.geo.shapes import burn
from dcam.engine.polygons import tracing
from dcam.engine.polygons.outlines import _inside
from scripts.synthetic import TRANSFORM, on_ground, write_raster
from tests.helpers import features, write_map

PIXEL = 0.25 / 0.9996**2  # true square metres, on a UTM zone's central meridian


def vectorize(tmp_path, indices, output="out.gpkg", **options):
    api.run(
        jobs.Vectorize(write_map(tmp_path / "map.tif", indices), str(tmp_path / output), **options)
    )
    return features(tmp_path / output)


def painted(shapes, side, index):
    canvas = np.zeros((side, side), np.uint8)
    burn([(shape.wkb, index) for shape in shapes], Window(0, 0, side, side), canvas)
    return canvas


@pytest.mark.parametrize("seed", range(30))
def test_polygons_are_a_valid_coverage_of_the_map(tmp_path, monkeypatch, seed):
    rows = (40, 1, 3, 7, 16)[seed % 5]
    monkeypatch.setattr(tracing, "strips", lambda whole, _: whole.blocks(whole.width, rows))
    random = np.random.default_rng(seed)
    indices = (
        ndimage.gaussian_filter(random.random((6, 40, 50)), (0, seed % 3, seed % 3))
        .argmax(0)
        .astype(np.uint8)
    )
    indices[indices == 5] = 255 if seed % 4 == 0 else 0
    options = {"simplify": random.choice([0, 0.7, 3]), "min_area": random.choice([0, 2])}
    shapes, columns = vectorize(tmp_path, indices, **options)
    mapped = (indices != 255).sum()
    assert shapely.is_valid(shapes).all() and shapely.coverage_is_valid(shapes)
    assert shapely.area(shapes).sum() == pytest.approx(mapped / 4) == shapely.union_all(shapes).area
    assert sum(columns["area_m2"]) == pytest.approx(mapped * PIXEL)
    if not options["min_area"]:
        assert len(shapes) == measure.label(indices, 255, connectivity=1).max()
    if not any(options.values()):
        np.testing.assert_allclose(
            np.bincount(columns["code"], shapely.area(shapes)) * 4,
            np.bincount(indices[indices < 5]),
        )


@pytest.mark.parametrize("suffix", ["gpkg", "shp", "geojson", "fgb"])
def test_a_square_has_its_area_and_leaves_a_hole(tmp_path, suffix):
    shapes, columns = vectorize(
        tmp_path, painted([shapely.box(5, 5, 15, 15)], 30, 2), f"out.{suffix}"
    )
    square = columns["class"].index("building")
    assert columns["area_m2"][square] == pytest.approx(100 * PIXEL) and columns["code"][square] == 2
    assert len(shapes[1 - square].interiors) == 1


def test_areas_are_true_over_the_whole_globe(tmp_path):
    north = (np.indices((180, 360))[0] < 60).astype(np.uint8)
    path = write_raster(tmp_path / "w.tif", north, (-180, 1, 0, 90, 0, -1), "EPSG:4326")
    api.run(jobs.Vectorize(jobs.Raster(path), str(tmp_path / "w.gpkg")))
    areas = features(tmp_path / "w.gpkg")[1]["area_m2"]
    assert sum(areas) == pytest.approx(510.0656e12, rel=1e-4) and min(areas) / sum(
        areas
    ) == pytest.approx(0.2508, abs=1e-3)


def test_specks_join_a_neighbour_and_simplifying_drops_vertices(tmp_path):
    indices = painted([shapely.Point(30, 30).buffer(20)], 60, 3)
    indices[30:32, 30:32] = 4
    assert len(vectorize(tmp_path, indices, min_area=1.0)[0]) == 3
    rough, columns = vectorize(tmp_path, indices, min_area=1.2)
    smooth, _ = vectorize(tmp_path, indices, min_area=1.2, simplify=1.0)
    assert sorted(columns["class"]) == ["other", "water"]
    assert shapely.get_num_coordinates(smooth).sum() < shapely.get_num_coordinates(rough).sum() / 3


def test_mean_confidence_equals_the_mean_of_the_pixels(tmp_path):
    random = np.random.default_rng(0)
    indices = (
        ndimage.gaussian_filter(random.random((3, 700, 60)), (0, 3, 3)).argmax(0).astype(np.uint8)
    )
    percent = random.integers(101, size=indices.shape).astype(np.uint8)
    shapes, columns = vectorize(
        tmp_path, indices, confidence=jobs.Raster(write_raster(tmp_path / "c.tif", percent))
    )
    rows, across = np.indices(indices.shape) + 0.5
    x, y = TRANSFORM[0] + across / 2, TRANSFORM[3] - rows / 2
    expected = [percent[shapely.contains_xy(shape, x, y)].mean() for shape in shapes]
    np.testing.assert_allclose(columns["confidence"], expected, atol=0.006)


@pytest.mark.parametrize("angle", [0, 17, 45, 70])
def test_an_l_shaped_building_gets_six_square_corners(tmp_path, angle):
    building = affinity.rotate(shapely.box(25, 25, 75, 75) - shapely.box(50, 50, 80, 80), angle)
    vectorize(tmp_path, painted([building], 100, 2), outlines=str(tmp_path / "o.gpkg"))
    [outline], _ = features(tmp_path / "o.gpkg")
    walls = np.diff(shapely.get_coordinates(outline), axis=0)
    assert len(walls) == 6 and np.abs((walls * np.roll(walls, 1, axis=0)).sum(axis=1)).max() < 1e-5
    assert (outline & on_ground(building)).area / (outline | on_ground(building)).area > 0.95


def test_centre_lines_form_a_network_across_blocks(tmp_path):
    roads = [
        shapely.LineString([(-9, 100), (2400, 180)]).buffer(8),
        shapely.LineString([(2040, -9), (2060, 2400)]).buffer(4),
    ]
    vectorize(tmp_path, painted(roads, 2300, 4), centre_lines=str(tmp_path / "c.gpkg"))
    lines, columns = features(tmp_path / "c.gpkg")
    assert 4 <= len(lines) <= 5 and shapely.union_all(lines).buffer(1e-6).geom_type == "Polygon"
    assert sum(columns["length_m"]) == pytest.approx(2300, rel=0.01)
    long = [
        width
        for width, length in zip(columns["width_m"], columns["length_m"], strict=True)
        if length > 20
    ]
    np.testing.assert_allclose(sorted(long), [4, 4, 8, 8], atol=0.7)


def test_a_map_without_roads_has_no_centre_lines(tmp_path):
    vectorize(
        tmp_path,
        np.zeros((9, 9), np.uint8),
        centre_lines=str(tmp_path / "c.gpkg"),
        outlines=str(tmp_path / "o.gpkg"),
    )
    assert len(features(tmp_path / "c.gpkg")[0]) == len(features(tmp_path / "o.gpkg")[0]) == 0


def test_an_image_is_no_class_raster(tmp_path, image):
    with pytest.raises(DcamError, match="not a class raster"):
        api.run(jobs.Vectorize(jobs.Raster(image), str(tmp_path / "o.gpkg")))


@pytest.mark.parametrize("seed", range(10))
def test_the_lattice_inside_an_outline_is_that_of_geos(seed):
    random = np.random.default_rng(seed)
    blobs = shapely.buffer(shapely.points(random.uniform(0, 20, (40, 2))), 2.5, quad_segs=2)
    shape = max(shapely.get_parts(shapely.union_all(blobs)), key=shapely.area)
    xs, ys = np.linspace(-1, 21, 37), np.linspace(2, 24, 53)
    assert (_inside(shape, xs, ys) == shapely.contains_xy(shape, xs, ys[:, None])).all()
