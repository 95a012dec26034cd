import shutil

import pytest
from qgis.core import QgsProject, QgsRasterLayer
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QCoreApplication, QEvent

import dcam
from scripts.hands import Hands, Window
from tests.panel.painting import show


@pytest.fixture(scope="module")
def window(qgis_app, qgis_processing):
    window = Window(520, 520)
    yield window
    sip.delete(window)


@pytest.fixture(scope="module")
def plugin(window):
    """One for each file, so that its tests share a worker."""
    plugin = dcam.classFactory(window)
    plugin.initGui()
    yield plugin
    plugin.unload()


@pytest.fixture
def layer(tmp_path, image):
    path = shutil.copy(image, tmp_path)
    yield QgsProject.instance().addMapLayer(QgsRasterLayer(str(path), "town"))
    QgsProject.instance().clear()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def opened(window, plugin, layer):
    """The panel on its first page, with the town as the active layer."""
    hands = Hands(window.mapCanvas(), plugin.entry)
    show(hands, layer)
    window.setActiveLayer(layer)
    if not plugin.entry.action.isChecked():
        hands.push(window.toolbar.widgetForAction(plugin.entry.action))
    hands.dock.status.alert("")
    return hands


@pytest.fixture
def hands(opened):
    opened.push(opened.dock.start.start)
    return opened
