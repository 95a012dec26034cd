"""Labels land on their own ground, whatever the CRSs."""

import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest
import shapely
from osgeo import gdal

from dcam.engine import api, jobs
from dcam.engine.errors import DcamError
from dcam.engine.geo.projection import reproject
from dcam.engine.jobs import Labels, Raster
from dcam.engine.training.material import Labelling, Material
from scripts import ROOT
from scripts.synthetic import on_ground, write_labels, write_raster
from tests.helpers import Recorder, box, burnt, drawn, write_map

WGS84 = "EPSG:4326"


@pytest.mark.parametrize("crs", [WGS84, "EPSG:3857"])
@pytest.mark.parametrize(("zone", "longitude"), [("EPSG:32633", 15), ("EPSG:32601", -177)])
def test_the_far_side_of_the_earth_is_off_the_image(tmp_path, crs, zone, longitude):
    image = write_raster(
        tmp_path / "sea.tif", np.ones((99, 99), np.uint8), (5e5, 30, 0, 1e6, 0, -30), zone
    )
    lands = [
        shapely.box(x, y, x + 40, y + 50) for x in range(-180, 141, 20) for y in (-60, -25, 20)
    ]
    lands = [land for land in lands if not land.intersects(shapely.Point(longitude, 9).buffer(1))]
    ocean = shapely.box(-180, -80, 180, 80).difference(shapely.union_all(lands))

    def layer(rows):
        moved = [
            (shapely.transform(s, lambda xy: reproject(xy, WGS84, crs)), name) for s, name in rows
        ]
        return drawn(write_labels(tmp_path / "world.gpkg", moved, crs))

    rows = [(land, "other") for land in lands]
    with pytest.raises(DcamError, match="No label lies on the image"):
        burnt(image, layer(rows))
    survey, codes = burnt(image, layer([*rows, (ocean, "water")]))
    assert (codes == 3).all() and survey.findings.counts["off the image"] == len(lands)


@pytest.mark.parametrize(
    ("crs", "left", "size", "local"),
    [
        (WGS84, 179.99, 2e-4, "EPSG:32760"),
        (WGS84, 179.99, 2e-4, WGS84),
        (WGS84, -180.01, 2e-4, "EPSG:3857"),
        (WGS84, 200, 2e-4, "EPSG:32704"),
        (WGS84, 359.99, 2e-4, "EPSG:32731"),
        ("EPSG:3857", 20036508, 20, "EPSG:32760"),
        ("EPSG:32760", 818700, 20, WGS84),
    ],
)
def test_a_map_past_180_degrees_agrees_with_exact_labels(tmp_path, crs, left, size, local):
    top = {WGS84: -17, "EPSG:3857": -1.9e6, "EPSG:32760": 8.118e6}[crs]
    stripes = np.repeat([1, 2, 3, 4, 1], 20)[None].repeat(40, 0)
    classes = write_map(
        tmp_path / "map.tif", stripes, transform=(left, size, 0, top, 0, -size), crs=crs
    )

    def as_stored(points):
        points = reproject(points * (size, -size) + (left, top), crs, local)
        return (
            np.column_stack([(points[:, 0] + 180) % 360 - 180, points[:, 1]])
            if local == WGS84
            else points
        )

    names = ["vegetation", "building", "water", "road", "vegetation"]
    rows = [
        (shapely.transform(shapely.box(20 * n, 0, 20 * n + 20, 40), as_stored), name)
        for n, name in enumerate(names)
    ]
    labels = drawn(write_labels(tmp_path / "labels.gpkg", rows, local))
    np.testing.assert_array_equal(burnt(classes.path, labels)[1], stripes)
    assert api.run(jobs.Assess(classes, labels))["PA"] == 1


def test_a_world_raster_from_0_to_360_labels_an_image_across_greenwich(tmp_path):
    world = write_raster(
        tmp_path / "w.tif",
        np.repeat([[1, 2]], 180, 1).repeat(180, 0).astype(np.uint8),
        (0, 1, 0, 90, 0, -1),
        WGS84,
    )
    image = write_raster(
        tmp_path / "i.tif", np.ones((50, 100), np.uint8), (-5500, 100, 0, 5e6, 0, -100), "EPSG:3857"
    )
    codes = burnt(image, Labels(raster=Raster(world)))[1]
    assert (codes[:, :55] == 2).all() and (codes[:, 55:] == 1).all()


def test_plots_smaller_than_a_pixel_label_it(tmp_path, image):
    plots = [box(x + 0.1, 7.6, x + 0.4, 7.9) for x in (3, 300)]
    rows = [
        (box(0, 0, 50, 50), "other"),
        (plots[0], "rice"),
        (plots[1] | box(9.7, 60.1, 10.4, 60.3), "rice"),
    ]
    rows.append((on_ground(shapely.Point(80.5, 80.5).buffer(0.2)), "water"))
    survey, codes = burnt(image, drawn(write_labels(tmp_path / "l.gpkg", rows)))
    assert np.argwhere(codes == 5).tolist() == [[7, 3], [7, 300], [60, 10]]
    assert (codes == 3).sum() == 1 and survey.findings.counts["tiny"] == 3


def test_labels_on_another_datum_never_wait_for_a_grid_server(tmp_path):
    """A conda environment lets PROJ fetch datum grids."""
    ground = (229_000, 1, 0, 894_900, 0, -1)
    image = write_raster(tmp_path / "i.tif", np.ones((99, 99), np.uint8), ground, "EPSG:26986")
    rows = [(shapely.box(-71.148, 42.3034, -71.1476, 42.3037), "road")]
    labels, asked = write_labels(tmp_path / "l.gpkg", rows, WGS84), []

    class Grids(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    code = "import sys, scripts, tests.helpers as h; print(h.burnt(sys.argv[1], h.drawn(sys.argv[2]))[1][55, 40])"
    with HTTPServer(("127.0.0.1", 0), Grids) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        proj = {
            "PROJ_NETWORK": "ON",
            "PROJ_NETWORK_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "PROJ_USER_WRITABLE_DIRECTORY": str(tmp_path),
        }
        answer = subprocess.check_output(
            [sys.executable, "-c", code, image, labels], cwd=ROOT, env=os.environ | proj
        )
        server.shutdown()
    assert int(answer) == 4 and not asked


def test_a_small_label_raster_on_a_huge_mosaic_is_read_alone(tmp_path, town, image):
    mosaic = str(tmp_path / "mosaic.vrt")
    gdal.BuildVRT(
        mosaic, [image], outputBounds=box(-40_000, -30_000, 24_000, 34_000).bounds
    ).Close()
    labels, progress = (
        Labels(raster=Raster(write_raster(tmp_path / "l.tif", town.truth[:256, :256]))),
        Recorder(),
    )
    made = Material(Labelling([Raster(mosaic)], labels), jobs.Training(), None, progress)
    assert made.training_pixels.sum() + made.held_out_pixels.sum() == 256**2
    assert progress.text.count("Reading labels") == 1  # once in 500 blocks


def test_very_many_labels_are_read_only_until_the_deadline(tmp_path):
    path, said = (
        write_raster(tmp_path / "l.tif", np.tile(np.uint8([1, 2]), (8, 4))),
        Recorder(),
    )
    huge = str(tmp_path / "huge.vrt")
    gdal.Translate(huge, path, width=64_000, height=64_000).Close()
    made = Material(
        Labelling([Raster(huge)], Labels(raster=Raster(huge))),
        jobs.Training(),
        None,
        said,
        deadline=0,
    )
    assert "time to read only a random" in said.text and made.training_pixels.all()
    assert len(made.training.counts) < 200
