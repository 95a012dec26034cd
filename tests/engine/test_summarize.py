"""Hectares by zone, against shapely and a geodesic."""

import csv

import numpy as np
import pytest
import shapely
from osgeo import gdal, ogr, osr

from dcam.engine import api, jobs
from dcam.engine.contract.classes import STANDARD, LandClass
from dcam.engine.errors import DcamError
from dcam.engine.geo.projection import moved
from scripts.synthetic import CRS, TRANSFORM, write_labels
from tests.helpers import Recorder, box, write_map

GRIDS = {
    CRS: TRANSFORM,
    "EPSG:4326": (10, 0.05, 0, 62, 0, -0.04),
    "EPSG:2264": (2_000_000, 90, 20, 700_000, 20, -90),
    "EPSG:3857": (1e6, 3000, 0, 8e6, 0, -3000),
}


def summary(folder, classes, zones=None, crs=CRS, feedback=None, **options):
    vector = zones and jobs.Vector(write_labels(folder / "zones.gpkg", zones, crs, ["name"]))
    api.run(jobs.Summarize(classes, str(folder / "areas.csv"), vector, **options), feedback)
    with open(folder / "areas.csv", encoding="utf-8-sig") as file:
        return {
            (r["zone"], r["class"]): (float(r["area_ha"]), float(r["share"]))
            for r in csv.DictReader(file)
        }


def hectares(shape, crs):
    geometry, reference = ogr.CreateGeometryFromWkb(shape.wkb), osr.SpatialReference()
    reference.SetFromUserInput(crs)
    reference.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    geometry.AssignSpatialReference(reference)
    return geometry.GeodesicArea() / 10_000 if shape.area else 0


@pytest.mark.parametrize("crs", GRIDS)
@pytest.mark.parametrize("zone_crs", ["", "EPSG:4326"])
def test_areas_are_true_and_each_zone_adds_up(tmp_path, crs, zone_crs):
    rng, (x, a, b, y, c, d) = np.random.default_rng(len(crs)), GRIDS[crs]
    indices = rng.choice([0, 1, 2, 255], (40, 50)).astype(np.uint8)
    rows, columns = np.indices(indices.shape)
    cover = [
        shapely.union_all(shapely.box(columns, rows, columns + 1, rows + 1)[indices == n])
        for n in range(3)
    ]
    shapes = [
        shapely.Point(25, 20).buffer(17) - shapely.Point(22, 22).buffer(5),
        shapely.Polygon([(-30, 5.5), (33.3, -8), (20, 31.2)]),
        shapely.box(7.2, 9.1, 7.5, 9.9) | shapely.box(30.8, 3.7, 31.1, 4.2),
        shapely.box(-40, -40, 90, 80),
        shapely.box(200, 0, 210, 10),
    ]

    def on_ground(shape):
        return shapely.affinity.affine_transform(shapely.segmentize(shape, 0.5), [a, b, c, d, x, y])

    zones = [
        (moved(np.array([on_ground(s)]), crs, zone_crs or crs)[0], str(n))
        for n, s in enumerate(shapes)
    ]
    classes = write_map(tmp_path / "map.tif", indices, STANDARD[:3], transform=GRIDS[crs], crs=crs)
    found = summary(tmp_path, classes, zones, zone_crs or crs)
    for number, shape in enumerate(shapes):
        for land_class, own in zip(STANDARD, cover, strict=False):
            polygons = [part for part in shapely.get_parts(shape & own) if part.area]
            expected = hectares(on_ground(shapely.MultiPolygon(polygons)), crs)
            assert found[str(number), land_class.name][0] == pytest.approx(expected, rel=1e-3)
        total = np.sum(
            [figures for (zone, _), figures in found.items() if zone == str(number)], axis=0
        )
        assert total == pytest.approx([hectares(on_ground(shape), crs), 1], rel=1e-3)


def test_zones_across_blocks_share_the_whole_map_between_them(tmp_path):
    indices = (
        np.random.default_rng(0).integers(0, 5, (110, 900), np.uint8).repeat(5, 0).repeat(5, 1)
    )
    classes, frame = write_map(tmp_path / "map.tif", indices), box(0, 0, 4500, 550)
    points = shapely.multipoints(
        np.random.default_rng(1).uniform(frame.bounds[:2], frame.bounds[2:], (300, 2))
    )
    cells = shapely.get_parts(shapely.voronoi_polygons(points, extend_to=frame)) & frame
    parts, whole = (
        summary(tmp_path, classes, [(c, str(n)) for n, c in enumerate(cells)]),
        summary(tmp_path, classes),
    )
    assert len(parts) == 300 * 5
    for (_, name), (area, share) in whole.items():
        assert sum(a for (_, own), (a, _) in parts.items() if own == name) == pytest.approx(
            area, rel=1e-5
        )
        assert share == pytest.approx(
            (indices == [c.name for c in STANDARD].index(name)).mean(), rel=1e-4
        )


def test_names_stay_text_and_a_nameless_class_is_its_code(tmp_path, town):
    names = [LandClass(10, "", "#112233"), LandClass(20, "", "#445566")]
    classes, feedback = write_map(tmp_path / "map.tif", town.truth % 2, names), Recorder()
    zones = [
        (box(0, 0, 99, 99), "=1+1"),
        (box(50, 50, 99, 99), "<b>Zoë</b>"),
        (None, "lost"),
        (box(0, 0, 9, 9), "007"),
    ]
    found = summary(tmp_path, classes, zones, feedback=feedback, report=str(tmp_path / "r.html"))
    assert list(found)[:4] == [
        ("'=1+1", "10"),
        ("'=1+1", "20"),
        ("<b>Zoë</b>", "10"),
        ("<b>Zoë</b>", "20"),
    ]
    assert (
        "&lt;b&gt;Zoë" in (tmp_path / "r.html").read_text()
        and "1 zones have no area" in feedback.text
    )
    api.run(
        jobs.Summarize(classes, str(tmp_path / "a.xlsx"), jobs.Vector(str(tmp_path / "zones.gpkg")))
    )
    with gdal.OpenEx(str(tmp_path / "a.xlsx")) as book:
        rows = [row.items() for row in book.GetLayer(0)]
    assert [row["zone"] for row in rows[::2]] == ["=1+1", "<b>Zoë</b>", "007"]
    assert [row["area_ha"] for row in rows] == pytest.approx([area for area, _ in found.values()])


def test_zones_that_cannot_be_meant_are_refused(tmp_path, town):
    classes = write_map(tmp_path / "map.tif", town.truth)
    for zones, options, cause in (
        ([(box(900, 0, 999, 99), "a")], {}, "No zone of"),
        ([(box(0, 0, 9, 9).centroid, "a")], {}, "has no polygons"),
        ([(box(0, 0, 9, 9), "a")], {"zone_field": "district"}, "Its fields are: name"),
    ):
        with pytest.raises(DcamError, match=cause):
            summary(tmp_path, classes, zones, **options)
