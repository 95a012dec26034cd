"""The live preview, the next place and outlines, and the worker behind them."""

import numpy as np
import psutil
import pytest
import shapely
from qgis.core import QgsCoordinateReferenceSystem, QgsProject
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtTest import QTest

from dcam.dcam_qgis.panel.canvas.view import screen_of
from dcam.engine.contract.classes import STANDARD
from dcam.engine.contract.requests import Preview
from scripts.hands import RIGHT, pause, wait_for
from tests.helpers import features
from tests.panel.painting import deep_in, on_disk, paint_town, place, previewed, share_right, show


def test_two_strokes_give_the_first_preview(hands, town):
    for key, index in (("1", 0), ("4", 3)):
        hands.settle()
        assert hands.page.preview.overlay.picture.isNull() and not hands.page.next_place.isEnabled()
        hands.key(key)
        hands.page.tools.size.setValue(8)
        hands.drag(place(hands, *deep_in(town, index)[0]))
    hands.settle()
    seen = {previewed(hands, *pixel).name().upper() for pixel in deep_in(town, 3, 30)}
    assert seen == {STANDARD[3].color} and not hands.dock.status.problem.text()


@pytest.mark.parametrize(("crs", "rotation"), [("EPSG:32633", 0), ("EPSG:4326", 30)])
def test_the_preview_lies_on_its_ground_in_any_crs(hands, town, layer, crs, rotation):
    show(hands, layer, QgsCoordinateReferenceSystem(crs))
    hands.canvas.setRotation(rotation)
    paint_town(hands, town)
    assert share_right(hands, town) > 0.8
    hands.canvas.zoomByFactor(1.6)
    hands.settle()
    assert share_right(hands, town) > 0.8 and previewed(hands, -60, 256).alpha() == 0


def test_a_held_key_hides_the_preview_and_another_shows_the_doubt(hands, town):
    paint_town(hands, town)
    wait_for(lambda: not hands.canvas.isDrawing())
    shown = hands.canvas.grab().toImage()
    QTest.keyPress(hands.canvas, Qt.Key.Key_H)
    assert hands.canvas.grab().toImage() != shown
    QTest.keyRelease(hands.canvas, Qt.Key.Key_H)
    assert hands.canvas.grab().toImage() == shown
    hands.key("u")
    edges = np.argwhere(np.diff(town.truth) != 0)[::40, ::-1].tolist()
    on_edges, within = (
        np.mean([previewed(hands, *pixel).alpha() for pixel in pixels])
        for pixels in (edges, deep_in(town, 3, 50))
    )
    assert on_edges > 1.4 * within


def test_the_next_place_is_one_of_doubt_and_never_the_same(hands, town):
    paint_town(hands, town)
    hands.key("u")

    def doubt(reach):
        picture = hands.page.preview.overlay.picture
        steps = np.linspace(-reach, reach, 30).astype(int) + picture.width() // 2
        return np.mean([picture.pixelColor(x, y).alpha() for x in steps for y in steps])

    usual, centres, doubts = doubt(240), [], []
    for _ in range(2):
        hands.key("n")
        hands.settle()
        centres.append(shapely.Point(*hands.canvas.center()))
        doubts.append(doubt(20))
    assert min(doubts) > usual and max(doubts) > 1.5 * usual
    assert centres[0].distance(centres[1]) > 10


def test_a_newer_request_takes_the_place_of_an_older_one(hands, town):
    paint_town(hands, town, 1)
    answered, workspace = [], hands.dock.workspace
    request = Preview(
        workspace.raster(), workspace.labels.vector, ("other", "road"), screen_of(hands.canvas)
    )
    for number in range(30):
        hands.dock.worker.ask(request, lambda _, number=number: answered.append(number))
    hands.settle()
    assert answered == [29]


def test_a_click_selects_an_object_and_further_clicks_change_it(window, hands, town):
    roofs = shapely.get_parts(town.shapes[2][0])
    first = roofs[len(roofs) // 2]
    second, third = sorted(roofs, key=first.distance)[1], roofs[0]
    hands.key("3")
    hands.key("o")

    def painted():
        hands.settle()
        return shapely.union_all(features(hands.dock.workspace.labels.vector.path)[0])

    for roof in (third, first):  # the second comes while the view is being prepared
        hands.click(roof.centroid.coords[0])
    both, drawn = first | third, painted()
    assert (drawn & both).area > 0.8 * (drawn | both).area and list(on_disk(hands)) == ["building"]
    hands.click(second.centroid.coords[0], modifier=Qt.KeyboardModifier.ShiftModifier)
    assert painted().contains(second.centroid)
    hands.click(first.centroid.coords[0], RIGHT)
    assert [painted().contains(roof.centroid) for roof in (first, second, third)] == [
        False,
        True,
        True,
    ]
    assert window.activeLayer().undoStack().index() == 2


@pytest.mark.parametrize("removed", ["image", "labels"])
def test_removing_a_layer_in_mid_request_leads_back_to_the_start(hands, town, removed):
    items, workspace = len(hands.canvas.scene().items()), hands.dock.workspace
    hands.drag(place(hands, 100, 100))
    path = workspace.labels.vector.path
    wait_for(lambda: hands.dock.worker.is_pending(Preview))
    QgsProject.instance().removeMapLayer(
        workspace.image if removed == "image" else workspace.labels.layer
    )
    hands.key("2")
    hands.drag((500_010, 4_999_990))
    pause(0.2)
    assert hands.dock.start.isVisible() and len(features(path)[0]) == 1
    assert len(hands.canvas.scene().items()) < items and not hands.dock.status.problem.text()


def test_a_dead_worker_is_replaced_and_the_worker_ends_with_the_panel(hands, town):
    paint_town(hands, town)
    labels, first = on_disk(hands), psutil.Process(hands.dock.worker.process.processId())
    hands.canvas.zoomByFactor(1.1)
    wait_for(lambda: hands.dock.worker.is_pending(Preview))
    first.kill()
    hands.settle()
    assert share_right(hands, town) > 0.8 and on_disk(hands) == labels
    second = psutil.Process(hands.dock.worker.process.processId())
    hands.dock.close()
    assert not second.is_running() and not hands.entry.action.isChecked()
    assert hands.canvas.mapTool() is None
