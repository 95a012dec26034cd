"""Making and checking the map, and the panel where something is missing."""

import os
import sys

import numpy as np
import psutil
import pytest
import shapely
from osgeo import gdal
from qgis.core import QgsApplication, QgsProject, QgsRasterLayer
from qgis.gui import QgsGui
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtGui import QColor

from dcam.engine.contract.paths import work_folder
from dcam.engine.contract.requests import Preview
from scripts.hands import pause, wait_for
from scripts.synthetic import write_raster
from tests.helpers import features, read
from tests.panel.painting import deep_in, on_disk, paint_town, place, share_right, show


def answer(hands, town, count):
    for _ in range(count):
        x, y = hands.canvas.center()
        hands.key(str(town.truth[int((5e6 - y) * 2), int((x - 5e5) * 2)] + 1))


def test_from_strokes_to_a_checked_map(hands, town, tmp_path):
    paint_town(hands, town)
    hands.key("4")
    hands.page.classes.colour.setColor(QColor("#004488"))
    hands.drag(place(hands, 30, 30))  # a pond that the image does not show
    hands.page.making.minutes.setValue(0.3)
    pause(0.01)
    hands.push(hands.page.making.make)
    assert not hands.page.making.make.isEnabled()
    hands.settle()

    folder, root = tmp_path / "town-dcam" / "labels-map-1", QgsProject.instance().layerTreeRoot()
    mapped = read(folder / "map.tif")
    assert mapped[30, 30] == 3 != town.truth[30, 30] and (folder / "model.dcam").is_file()
    *polygons, raster = root.findGroup("Map 1").children()
    assert [each.name() for each in polygons] == ["vegetation", "building", "water", "road"]
    assert raster.layer().renderer().classes()[3].color.name() == "#004488"
    entry = QgsGui.historyProviderRegistry().queryEntries()[-1].entry
    assert entry["algorithm_id"] == "dcam:classify" and entry["results"]["EXPECTED_PA"] > 0.2
    assert f"--CORRECTIONS={tmp_path}" in entry["process_command"].replace("'", "")

    hands.push(hands.page.making.check)
    hands.settle()
    assert not raster.isVisible()
    answer(hands, town, 40)
    hands.key("1")
    hands.key(Qt.Key.Key_Backspace)
    answer(hands, town, 1)
    hands.push(hands.dock.check.leave)
    assert raster.isVisible() and hands.page.isVisible()
    hands.push(hands.page.making.check)
    assert hands.dock.check.number == 41
    answer(hands, town, 109)
    hands.settle()
    statement = hands.dock.check.statement.text()
    assert abs(int(statement.split("%")[0]) - 100 * (mapped == town.truth).mean()) < 10
    assert "150 random points" in statement and "interval" in statement
    assert "stratified random sample" in (folder / "accuracy.html").read_text()
    painted = shapely.union_all(features(folder.parent / "labels.gpkg")[0])
    assert not shapely.intersects(painted, features(folder / "check.gpkg")[0]).any()


def test_a_web_layer_is_copied_around_the_view(opened, layer, town, tmp_path, web_tiles):
    project = QgsProject.instance()
    project.setPresetHomePath(str(tmp_path))
    web = project.addMapLayer(QgsRasterLayer(web_tiles, "web", "wms"))
    opened.dock.start.image.setLayer(web)
    opened.canvas.zoomByFactor(0.4)
    opened.push(opened.dock.start.start)
    opened.settle()
    copy = opened.dock.workspace.image
    assert copy.source().startswith(str(tmp_path)) and abs(copy.width() - 3 * 520) < 60
    show(opened, layer)
    paint_town(opened, town)
    assert share_right(opened, town) > 0.8


def test_a_plain_picture_that_only_qgis_can_read_is_copied(opened, town, tmp_path, monkeypatch):
    monkeypatch.setenv("GDAL_SKIP", "BMP")
    opened.dock.worker.stop()
    path = write_raster(tmp_path / "plain.bmp", town.image, None, driver="BMP")
    opened.dock.start.image.setLayer(
        QgsProject.instance().addMapLayer(QgsRasterLayer(path, "plain"))
    )
    opened.look_at((256, -256), 1)
    opened.push(opened.dock.start.start)
    opened.settle()
    assert opened.dock.workspace.image.source() == str(tmp_path / "plain-dcam" / "image.tif")
    for index in (0, 3):
        opened.key(str(index + 1))
        for column, row in deep_in(town, index, 3):
            opened.key("c")
            opened.click((column, -row))
    opened.settle()
    picture = opened.page.preview.overlay.picture
    shift = picture.width() // 2 - 256
    assert {picture.pixelColor(x + shift, y + shift).name() for x, y in deep_in(town, 3, 20)} == {
        "#2f7fd6"
    }


def test_without_an_engine_it_offers_one_and_still_paints(opened, tmp_path, monkeypatch):
    broken = tmp_path / "python"
    broken.write_text(f'#!/bin/sh\nexec "{sys.executable}" -S "$@"\n')
    broken.chmod(0o700)
    monkeypatch.setenv("DCAM_PYTHON", str(broken))
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    (manager := tmp_path / "micromamba").write_text("#!/bin/sh\necho no mirror >&2; exit 1\n")
    manager.chmod(0o700)
    opened.dock.close()
    opened.entry.action.trigger()
    opened.push(opened.dock.start.start)
    opened.drag(place(opened, 100, 100))
    opened.settle()
    assert opened.dock.set_up.isVisible() and list(on_disk(opened)) == ["other"]
    opened.push(opened.dock.set_up)
    opened.settle()
    assert "no mirror" in opened.dock.status.problem.text() and opened.dock.set_up.isEnabled()

    broken.write_text("#!/bin/sh\necho out of luck >&2; exit 3\n")
    opened.drag(place(opened, 200, 100))
    opened.settle()
    assert "out of luck" in opened.dock.status.problem.text()


def test_unloading_in_mid_request_ends_every_process(window, plugin, hands, town, tmp_path):
    for key in "12":
        hands.key(key)
        hands.drag(place(hands, 100 * int(key), 100))
    pause(0.01)
    hands.push(hands.page.making.make)
    wait_for(work_folder(str(tmp_path / "town-dcam" / "labels-map-1" / "map.tif")).exists)
    hands.canvas.zoomByFactor(0.5)
    wait_for(lambda: hands.dock.worker.is_pending(Preview))
    workers = [
        each for each in psutil.Process().children() if "worker.py" in "".join(each.cmdline())
    ]
    plugin.unload()
    pause(0.1)
    assert len(workers) == 2 and not any(each.is_running() for each in workers)
    assert not window.menu.actions() and hands.canvas.mapTool() is None
    assert not QgsApplication.taskManager().countActiveTasks()
    assert len(features(tmp_path / "town-dcam" / "labels.gpkg")[0]) == 2


@pytest.fixture
def web_tiles(image, tmp_path):
    """The town as XYZ tiles of one zoom."""
    half, side = 20037508.342789244, 2 * 20037508.342789244 / 2**18
    with gdal.Warp("", image, format="VRT", dstSRS="EPSG:3857") as warped:
        left, width, _, top, _, height = warped.GetGeoTransform()
        right, bottom = left + width * warped.RasterXSize, top + height * warped.RasterYSize
    for x in range(int((left + half) // side) - 1, int((right + half) // side) + 2):
        for y in range(int((half - top) // side) - 1, int((half - bottom) // side) + 2):
            bounds = np.array([x, -y - 1, x + 1, -y]) * side + [-half, half] * 2
            tile = gdal.Warp(
                "",
                image,
                format="MEM",
                dstSRS="EPSG:3857",
                outputBounds=bounds,
                width=256,
                height=256,
                dstAlpha=True,
            )
            gdal.Translate(str(tmp_path / f"18-{x}-{y}.png"), tile).Close()
    return f"type=xyz&url={tmp_path.as_uri()}/{{z}}-{{x}}-{{y}}.png&zmin=18&zmax=18"
