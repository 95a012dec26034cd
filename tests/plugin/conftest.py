import threading
from http.server import ThreadingHTTPServer

import pytest
from qgis.core import QgsLayerTreeModel, QgsProject
from qgis.gui import QgsLayerTreeView
from qgis.PyQt import sip

import dcam
from scripts.package import build_zip
from scripts.qgis_cli import QgisProcess


@pytest.fixture(scope="module", autouse=True)
def plugin(qgis_app, qgis_processing):
    plugin = dcam.classFactory(None)
    plugin.initProcessing()
    yield plugin
    plugin.unload()


@pytest.fixture(autouse=True)
def empty_project(qgis_new_project, qgis_iface, monkeypatch):
    """Processing puts its results in a layer tree view, which pytest-qgis's iface lacks."""
    view = QgsLayerTreeView()
    tree = QgsLayerTreeModel(QgsProject.instance().layerTreeRoot(), view)
    view.setModel(tree)
    monkeypatch.setattr(qgis_iface, "layerTreeView", lambda: view, raising=False)
    yield
    sip.delete(view)


@pytest.fixture(scope="session")
def archive(tmp_path_factory):
    folder = tmp_path_factory.mktemp("zip")
    return build_zip(folder / "staged", folder / "dcam.zip")


@pytest.fixture(scope="session")
def qgis_process(archive, tmp_path_factory):
    return QgisProcess(archive, tmp_path_factory.mktemp("profile") / "Zoë Müller")


@pytest.fixture
def serve():
    """Starts a server on loopback, with TLS if it is given a context, and gives its port."""
    servers = []

    def start(handler, tls=None):
        servers.append(server := ThreadingHTTPServer(("127.0.0.1", 0), handler))
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        return server.server_port

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()
