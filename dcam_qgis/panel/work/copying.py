"""A file of a layer that only QGIS can read. Of a web layer, the ground around the view."""

from __future__ import annotations

from typing import Any

from qgis.core import QgsProject, QgsRasterLayer, QgsTask
from qgis.gui import QgsMapCanvas

from ....engine.contract.errors import DcamError
from ...assets import tr
from ...layers.places import unused
from ...layers.raster_export import RasterExport, has_own_size, metres_a_unit
from ...process.child import CanceledError
from .runs import Run
from .workspace import folder_for

_VIEWS = 3  # across what is copied of a web layer


class Copying(Run):
    """Its result is the new "layer", which stands above the old one in the project."""

    def __init__(self, layer: QgsRasterLayer, canvas: QgsMapCanvas) -> None:
        super().__init__()
        self._path, self._title = unused(folder_for(layer) / "image.tif"), layer.name()
        extent = metres = None
        if not has_own_size(layer):
            view = canvas.mapSettings().mapToLayerCoordinates(layer, canvas.extent())
            metres = view.width() / canvas.width() * metres_a_unit(view, layer.crs())
            extent = view.scaled(_VIEWS)
        self._export = RasterExport(layer, f"{self._path}.part", extent, metres)

    def _make_task(self) -> QgsTask:
        title = tr("Copying {layer} for the engine", layer=self._title)
        self._kept = QgsTask.fromFunction(title, self._copy, on_finished=self._load)
        return self._kept

    def _copy(self, task: QgsTask) -> None:
        part = self._path.with_name(f"{self._path.name}.part")
        try:
            self._path.parent.mkdir(exist_ok=True)
            self._export.run(self.feedback)
            part.replace(self._path)
        except DcamError as error:
            self.feedback.reportError(tr(error.template, **error.values))
        except OSError as error:
            self.feedback.reportError(
                tr("A file could not be read or written: {cause}", cause=error)
            )
        except CanceledError:
            pass
        finally:
            self._export.close()
            part.unlink(missing_ok=True)

    def _load(self, *_: Any) -> None:
        if not self._path.exists() or self.feedback.isCanceled():
            self._end(False, {})
            return
        project = QgsProject.instance()
        layer = QgsRasterLayer(str(self._path), tr("Copy of {layer}", layer=self._title))
        project.layerTreeRoot().insertLayer(0, project.addMapLayer(layer, False))
        self._end(True, {"layer": layer})
