"""Starting, classes and the drawing tools."""

import shutil
from pathlib import Path

import pytest
import shapely
from qgis.core import QgsFeature, QgsGeometry, QgsProject, QgsRasterLayer, QgsVectorLayer
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtGui import QColor
from qgis.PyQt.QtWidgets import QLineEdit

from scripts.hands import RIGHT, pause
from scripts.synthetic import NAMES, on_ground, write_labels, write_raster
from tests.helpers import box, features, read
from tests.panel.painting import class_names, on_disk, place


def square(hands, left, top, side):
    hands.key("p")
    for x, y in ((0, 0), (side, 0), (side, side), (0, side)):
        hands.click(place(hands, left + x, top + y))
    hands.click(place(hands, left, top), RIGHT)


def near(**areas):
    return pytest.approx(areas, rel=0.12)


def test_the_panel_takes_the_active_raster_and_has_a_menu_entry(window, hands, layer):
    assert hands.dock.workspace.image is layer and class_names(hands) == list(NAMES)
    assert window.menu.actions() == window.toolbar.actions() == [hands.entry.action]


def test_each_tool_writes_to_the_geopackage_at_once(hands, tmp_path):
    hands.key("2")
    hands.page.tools.size.setValue(20)
    hands.drag(*(place(hands, x, 50) for x in (100, 150, 200)))
    hands.key("3")
    square(hands, 300, 300, 50)
    hands.key("4")
    hands.key("c")
    hands.click(place(hands, 20, 400))
    assert on_disk(hands) == near(vegetation=2000 + 314, building=2500, water=7)
    assert Path(hands.dock.workspace.labels.vector.path).parent == tmp_path / "town-dcam"
    assert not hands.dock.workspace.labels.layer.isModified()


def test_a_polygon_can_be_dropped_shortened_and_crossed(hands):
    hands.key("p")
    for key, corners in (
        (Qt.Key.Key_Escape, [(300, 300), (400, 300), (400, 400)]),
        (Qt.Key.Key_Backspace, [(100, 100), (200, 200), (200, 100), (100, 200), (5, 500)]),
    ):
        for corner in corners:
            hands.click(place(hands, *corner))
        hands.key(key)
    hands.key(Qt.Key.Key_Return)
    assert on_disk(hands) == near(other=5000)


def test_paint_covers_and_erases_and_qgis_undoes_it(window, hands):
    states = [on_disk(hands)]
    for key, left, side in (("2", 100, 100), ("3", 150, 100)):
        hands.key(key)
        square(hands, left, 100, side)
        states.append(on_disk(hands))
    hands.key("e")
    hands.page.tools.size.setValue(20)
    hands.drag(place(hands, 200, 50), place(hands, 200, 250))
    assert (last := on_disk(hands)) == near(vegetation=5000, building=8000)
    stack = window.activeLayer().undoStack()
    for state in reversed(states):
        stack.undo()
        assert on_disk(hands) == state
    stack.setIndex(3)
    assert on_disk(hands) == last and window.activeLayer().isEditable()


@pytest.mark.parametrize("is_kept", [False, True])
def test_edits_by_qgis_own_tools_live_beside_the_strokes(hands, is_kept):
    square(hands, 100, 100, 100)
    labels = hands.dock.workspace.labels.layer
    feature = QgsFeature(labels.fields())
    feature.setGeometry(QgsGeometry.fromWkt(box(300, 300, 350, 350).wkt))
    feature["class"] = "quarry"
    labels.addFeature(feature)
    assert labels.isModified()
    if is_kept:
        square(hands, 0, 400, 50)
        assert on_disk(hands) == near(other=12500, quarry=2500) and "quarry" in class_names(hands)
    else:
        labels.rollBack()
        assert on_disk(hands) == near(other=10000)


def test_classes_are_added_renamed_recoloured_merged_and_deleted(window, hands):
    editor, awkward = hands.page.classes, "<b>a'b\"c & 水</b>"
    for name, left in (("Forest", 0), (awkward, 200), ("forest ", 400)):
        hands.type(editor.new, name)
        square(hands, left + 10, 100, 50)
    assert class_names(hands) == [*NAMES, "Forest", awkward]
    assert on_disk(hands) == near(**{"Forest": 5000, awkward: 2500})
    red, green, blue = editor.list.current.rgb
    assert green > max(red, blue)

    hands.push(editor.rename)
    [field] = editor.list.findChildren(QLineEdit)
    hands.type(field, "woods")
    pause(0.01)
    editor.colour.setColor(QColor("#123456"))
    reopened = QgsVectorLayer(hands.dock.workspace.labels.vector.path)
    stored = reopened.renderer().categories()
    assert [(c.value(), c.symbol().color().name()) for c in stored][5] == ("woods", "#123456")

    hands.key("7")
    editor.merge.menu().actions()[5].trigger()
    assert on_disk(hands) == near(woods=7500) and class_names(hands) == [*NAMES, "woods"]
    hands.push(editor.delete)
    assert on_disk(hands) == {} and class_names(hands) == list(NAMES)
    window.activeLayer().undoStack().undo()
    assert on_disk(hands) == near(woods=7500) and class_names(hands) == [*NAMES, "woods"]


def test_the_work_reopens_with_the_project_and_without_it(hands, tmp_path):
    project, source = QgsProject.instance(), hands.dock.workspace.image.source()
    hands.type(hands.page.classes.new, "snow")
    square(hands, 100, 100, 100)
    project.write(str(tmp_path / "work.qgz"))
    project.clear()
    assert hands.page is None and hands.canvas.mapTool() is None
    project.read(str(tmp_path / "work.qgz"))
    assert on_disk(hands) == near(snow=10000) and class_names(hands)[-1] == "snow"
    project.clear()
    project.addMapLayer(QgsRasterLayer(source, "town"))
    hands.push(hands.dock.start.start)
    assert on_disk(hands) == near(snow=10000)


def test_any_label_layer_is_taken_over_and_left_as_it_was(opened, tmp_path):
    rows = [
        (box(0, 0, 50, 50), "Buildings"),
        (box(100, 0, 150, 50), "building "),
        (on_ground(shapely.LineString([(0, 200), (500, 200)])), "track"),
        (on_ground(shapely.Point(300, 300)), "pond"),
        (box(200, 0, 250, 50), None),
        (box(9000, 0, 9050, 50), "elsewhere"),
    ]
    path = Path(write_labels(tmp_path / "theirs.gpkg", rows, fields=["label"]))
    theirs = QgsProject.instance().addMapLayer(QgsVectorLayer(f"{path}|geometrytype=Polygon"))
    opened.dock.start.labels.setLayer(theirs)
    opened.push(opened.dock.start.start)
    assert on_disk(opened) == near(building=5000)
    square(opened, 0, 0, 100)
    assert len(features(path)[0]) == 6 and not theirs.isEditable()
    for kind, areas in (("LineString", near(track=6100)), ("Point", near(pond=7))):
        opened.push(opened.page.change)
        theirs = QgsProject.instance().addMapLayer(QgsVectorLayer(f"{path}|geometrytype={kind}"))
        opened.dock.start.labels.setLayer(theirs)
        opened.push(opened.dock.start.start)
        assert on_disk(opened) == areas


def test_band_files_are_offered_together_and_shown_in_colour(opened, tmp_path, town):
    paths = [write_raster(tmp_path / f"scene_B{n}.tif", town.image[n - 1]) for n in (3, 1, 2)]
    paths.append(shutil.copy(paths[0], tmp_path / "height.tif"))
    layers = QgsProject.instance().addMapLayers(
        [QgsRasterLayer(str(p), Path(p).stem) for p in paths]
    )
    opened.dock.start.image.setLayer(layers[1])
    opened.push(opened.dock.start.start)
    assert [each.name() for each in opened.dock.workspace.imagery] == [
        "scene_B1",
        "scene_B2",
        "scene_B3",
    ]
    [picture] = QgsProject.instance().mapLayersByName("scene_B1 in colour")
    assert (read(picture.source()) == town.image[::-1]).all()
