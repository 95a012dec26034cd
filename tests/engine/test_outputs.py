"""An output harms nothing that we did not write, and is never left half written."""

import signal
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
import pytest
import shapely
from osgeo import gdal, osr

from dcam.engine import api, jobs
from dcam.engine.contract.classes import LandClass
from dcam.engine.errors import DcamError
from dcam.engine.geo.projection import reproject
from scripts.synthetic import CRS, TRANSFORM, write_labels, write_raster
from tests.helpers import OnProgress, box, drawn, features, files_in, read, segment, write_map

FORMATS = ["gpkg", "shp", "geojson", "fgb"]


@pytest.fixture
def classes(tmp_path_factory, town):
    return write_map(tmp_path_factory.mktemp("map") / "map.tif", town.truth[:200, :200])


def vectorize(classes, output):
    return api.run(jobs.Vectorize(classes, str(output)))


def rows(path, query):
    with closing(sqlite3.connect(path)) as package:
        return package.execute(query).fetchall()


def layers(path):
    with gdal.OpenEx(str(path), gdal.OF_VECTOR) as dataset:
        found = map(dataset.GetLayer, range(dataset.GetLayerCount()))
        return {each.GetName(): len(each) for each in found if each.GetName() != "layer_styles"}


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir() if path.is_file()}


def theirs(path, name):
    """A GeoPackage with a layer of the user's, a saved project, or both."""
    with gdal.GetDriverByName("GPKG").Create(str(path), 0, 0, 0, 0) as dataset:
        if name:
            source = write_labels(path.with_name("source.gpkg"), [(box(0, 0, 9, 9), "mine")])
            with gdal.OpenEx(source) as labels:
                dataset.CopyLayer(labels.GetLayer(0), name)
            Path(source).unlink()
        dataset.ExecuteSQL("CREATE TABLE qgis_projects (name TEXT, content BLOB)")
        dataset.ExecuteSQL("INSERT INTO qgis_projects VALUES ('plan', 'zip')")
    return str(path)


@pytest.mark.parametrize("name", ["parcels", "project", "LAND_COVER", ""])
def test_only_our_layer_of_a_geopackage_is_written(tmp_path, classes, name):
    path = theirs(tmp_path / "project.gpkg", name)
    for _ in range(2):
        result = vectorize(classes, path)
    ours = {"": "project", "LAND_COVER": "land_cover_2"}.get(name, "land_cover")
    found = layers(path)
    found.pop("qgis_projects", None)
    assert found == {ours: result["POLYGONS"]} | ({name: 1} if name else {})
    assert result.get("OUTPUT", path) == (f"{path}|layername={ours}" if name else path)
    assert rows(path, "SELECT name FROM qgis_projects") == [("plan",)]
    assert rows(path, "SELECT f_table_name FROM layer_styles") == [(ours,)]


def test_the_class_layers_share_a_geopackage_with_their_own_labels(tmp_path, image, model):
    path, names = str(tmp_path / "all.gpkg"), ("vegetation", "buildings", "water", "roads")
    segment(tmp_path, image, model, **dict.fromkeys(names, path))
    first = layers(path)
    segment(tmp_path, image, model, roads=path, water=f'{path}|layername=it\'s "wet"')
    assert set(first) == set(names) and all(first.values())
    assert layers(path) == first | {'it\'s "wet"': first["water"]}
    labels = jobs.Labels((jobs.Vector(path, "roads", class_name="road"),))
    api.run(jobs.CheckLabels((jobs.Raster(image),), labels, problems=path))
    assert layers(path)["roads"] == first["roads"] and "problems" in layers(path)


def test_a_layer_that_is_not_ours_is_never_replaced_even_by_name(tmp_path, classes):
    path = theirs(tmp_path / "project.gpkg", "parcels")
    vectorize(classes, path)
    with gdal.OpenEx(path, gdal.OF_UPDATE) as dataset:
        dataset.ExecuteSQL("ALTER TABLE land_cover RENAME TO final")
    for name in ("Parcels", "final", "qgis_projects"):
        with pytest.raises(DcamError, match="did not write"):
            vectorize(classes, f"{path}|layername={name}")
    vectorize(classes, path)
    assert {"parcels", "final", "land_cover"} <= set(layers(path))


def test_an_unmarked_layer_of_the_first_release_is_replaced(tmp_path, classes):
    path = tmp_path / "cover.gpkg"
    vectorize(classes, path)
    with gdal.OpenEx(str(path), gdal.OF_UPDATE) as dataset:
        dataset.GetLayer(0).SetMetadata({})
    assert "OUTPUT" not in vectorize(classes, path) and list(layers(path)) == ["cover"]


@pytest.mark.parametrize("when", ["before", "meanwhile"])
def test_a_locked_geopackage_is_an_error_and_loses_nothing(tmp_path, image, model, when):
    path = theirs(tmp_path / "project.gpkg", "parcels")
    (tmp_path / "classes.tif").write_text("earlier")
    before = contents(tmp_path)
    with closing(sqlite3.connect(path)) as other:

        def lock():
            other.execute("BEGIN IMMEDIATE")

        feedback = OnProgress(lock if when == "meanwhile" else lock())
        with pytest.raises(DcamError, match="locked"):
            segment(tmp_path, image, model, feedback, roads=path)
    assert contents(tmp_path) == before


def test_what_is_no_layer_never_replaces_a_layers_file(tmp_path, image, labels, classes):
    path, mosaic = theirs(tmp_path / "project.gpkg", "parcels"), str(tmp_path / "map.vrt")
    (tmp_path / "damaged.gpkg").write_text("not a database, but someone's")
    gdal.BuildVRT(mosaic, [classes.path]).Close()
    before = contents(tmp_path)
    for job, cause in [
        (jobs.CheckLabels((jobs.Raster(image),), drawn(labels), report=path), "cannot replace"),
        (jobs.Assess(jobs.Raster(mosaic), drawn(labels), errors=classes.path), "also an input"),
        (jobs.Vectorize(classes, str(tmp_path / "damaged.gpkg")), "left as it was"),
    ]:
        with pytest.raises(DcamError, match=cause):
            api.run(job)
    assert contents(tmp_path) == before


@contextmanager
def files_at_most(size):
    resource = pytest.importorskip("resource")
    handler, limits = (
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN),
        resource.getrlimit(resource.RLIMIT_FSIZE),
    )
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("suffix", ["tif", "shared.gpkg", *FORMATS])
def test_a_disk_that_fills_at_any_point_leaves_the_earlier_output(
    tmp_path, tmp_path_factory, suffix
):
    noise = np.random.default_rng(0).integers(2, size=(700, 700) if suffix == "tif" else (60, 60))
    inputs, output = tmp_path_factory.mktemp("inputs"), tmp_path / f"out.{suffix}"
    classes = write_map(inputs / "map.tif", noise)
    job = jobs.Vectorize(classes, str(output))
    if suffix == "tif":
        reference = jobs.Labels(raster=write_map(inputs / "reference.tif", noise.T))
        job = jobs.Assess(classes, reference, errors=str(output))
    if suffix == "shared.gpkg":
        theirs(output, "parcels")
    api.run(job)
    size = max(map(len, contents(tmp_path).values()))
    if suffix == "shared.gpkg":
        output.unlink()
        theirs(output, "parcels")
    before = contents(tmp_path)
    for missing in (1, 40, 3000, 5000, *(int(size * share) for share in (0.1, 0.2, 0.3, 0.6))):
        with pytest.raises(DcamError, match=r"writ|disk"), files_at_most(size - missing):
            api.run(job)
        assert contents(tmp_path) == before


@pytest.mark.parametrize("suffix", FORMATS)
def test_typed_answers_are_never_wiped(tmp_path, classes, suffix):
    path = tmp_path / f"sample.{suffix}"
    job = jobs.SamplePoints(classes, str(path), count=20)
    api.run(job)
    api.run(job)
    with gdal.OpenEx(str(path), gdal.OF_VECTOR | gdal.OF_UPDATE) as dataset:
        layer = dataset.GetLayer(0)
        point = layer.GetNextFeature()
        point["reference"] = "water"
        layer.SetFeature(point)
    for again in (
        job,
        jobs.Vectorize(classes, f"{path}|sample" if suffix == "gpkg" else str(path)),
    ):
        with pytest.raises(DcamError, match="1 answered sample points"):
            api.run(again)
    assert features(path)[1]["reference"].count("water") == 1


@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.parametrize("neighbour", ["csv", "kml", "jp2"])
def test_another_layers_style_is_never_touched(tmp_path, classes, suffix, neighbour):
    for name in (f"survey.{neighbour}", "survey.qml"):
        (tmp_path / name).write_text("theirs")
    for _ in range(2):
        vectorize(classes, tmp_path / f"survey.{suffix}")
    assert (tmp_path / "survey.qml").read_text() == "theirs"


@pytest.mark.parametrize(
    "names", [("site.asc", "site.prj"), ("site.asc",), ("site.csv", "site.prj"), ("site.dbf",)]
)
def test_a_shapefile_takes_no_other_layers_sidecars(tmp_path, classes, names):
    for name in names:
        (tmp_path / name).write_text("theirs")
    with pytest.raises(DcamError, match=f"share its .prj or .dbf with {names[0]}"):
        vectorize(classes, tmp_path / "site.shp")
    assert contents(tmp_path) == dict.fromkeys(names, b"theirs")


def test_our_own_sidecars_are_never_stale(tmp_path, model, town):
    for name in ("First", "Second"):
        legend = [LandClass(5, name, "#112233")]
        classes = write_map(
            tmp_path / "a.tif", np.zeros((9, 9), int), legend, crs=CRS * (name == "First")
        )
        vectorize(classes, tmp_path / "a.shp")
    style = (tmp_path / "a.qml").read_text()
    vectorize(write_map(tmp_path / "b.tif", town.truth[:9, :9]), tmp_path / "a.geojson")
    assert "Second" in style == (tmp_path / "a.qml").read_text() and "a.prj" not in files_in(
        tmp_path
    )
    (tmp_path / "classes.tfw").write_text("2\n0\n0\n-2\n50\n50\n")
    segment(tmp_path, write_raster(tmp_path / "photo.tif", town.image[:, :40, :40], None), model)
    assert "classes.tfw" not in files_in(tmp_path)


@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.parametrize(
    "crs",
    [
        CRS,
        "+proj=tmerc +lon_0=14.2 +x_0=500000 +ellps=WGS84",
        "+proj=tmerc +lon_0=14.2 +x_0=500000 +ellps=bessel +towgs84=577,90,463,5.1,1.5,5.3,2.4",
        "ESRI:102013",
    ],
)
def test_a_layer_lies_where_its_map_does(tmp_path, crs, suffix):
    vectorize(
        write_map(tmp_path / "map.tif", np.zeros((9, 9), int), crs=crs), tmp_path / f"a.{suffix}"
    )
    with gdal.OpenEx(str(tmp_path / f"a.{suffix}")) as dataset:
        stored = dataset.GetLayer(0).GetSpatialRef().ExportToWkt(["FORMAT=WKT2"])
    corners = shapely.get_coordinates(features(tmp_path / f"a.{suffix}")[0])
    on_the_map = reproject(corners, stored, gdal.Open(str(tmp_path / "map.tif")).GetProjection())
    np.testing.assert_allclose(
        shapely.MultiPoint(on_the_map).bounds, box(0, 0, 9, 9).bounds, rtol=0, atol=0.02
    )
    assert crs != CRS or osr.SpatialReference(stored).GetAuthorityCode(None) == "32633"


def test_geojson_of_a_map_with_no_crs_is_not_taken_for_degrees(tmp_path):
    vectorize(
        write_map(tmp_path / "map.tif", np.zeros((9, 9), int), crs=None), tmp_path / "a.geojson"
    )
    with gdal.OpenEx(str(tmp_path / "a.geojson")) as dataset:
        layer = dataset.GetLayer(0)
        assert layer.GetSpatialRef().IsLocal() and layer.GetExtent()[0] == TRANSFORM[0]


def test_a_geopackage_of_tiles_keeps_them(tmp_path, classes, image):
    path = str(tmp_path / "ortho.gpkg")
    gdal.Translate(path, image, creationOptions=["TILE_FORMAT=PNG"]).Close()
    before = read(path)
    assert vectorize(classes, path)["OUTPUT"].endswith("|layername=land_cover")
    np.testing.assert_array_equal(read(path), before)


def test_a_suffix_in_capitals_is_kept(tmp_path, classes):
    for _ in range(2):
        count = vectorize(classes, tmp_path / "A.SHP")["POLYGONS"]
    assert len(features(tmp_path / "A.SHP")[0]) == count and len(files_in(tmp_path)) == 6
