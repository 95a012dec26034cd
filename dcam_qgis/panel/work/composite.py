"""A colour picture of band files, since nobody can label ground from one grey band."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from osgeo import gdal
from qgis.core import QgsContrastEnhancement, QgsProject, QgsRasterLayer, QgsRasterMinMaxOrigin

from ....engine.geo.roles import VISIBLE, roles_of_files
from ...assets import tr


def show_in_colour(imagery: Sequence[QgsRasterLayer], folder: Path) -> None:
    """On top of the project's layers. Where names do not tell the colours, the first three are blue, green and red."""
    project, path = QgsProject.instance(), str(folder / "colours.vrt")
    files = sorted(each.source() for each in imagery if each.bandCount() == 1)
    is_shown = any(each.source() == path for each in project.mapLayers().values())
    if imagery[0].bandCount() > 1 or len(files) < len(VISIBLE) or is_shown:
        return
    by_role = dict(zip(roles_of_files(files), files))
    colours = (
        [by_role[role] for role in VISIBLE] if by_role.keys() >= set(VISIBLE) else files[2::-1]
    )
    with suppress(RuntimeError):  # then the layer is not valid
        gdal.BuildVRT(path, colours, separate=True)
    layer = QgsRasterLayer(path, tr("{image} in colour", image=imagery[0].name()))
    if layer.isValid() and layer.bandCount() == len(VISIBLE):
        layer.setCrs(imagery[0].crs())
        layer.setContrastEnhancement(
            QgsContrastEnhancement.ContrastEnhancementAlgorithm.StretchToMinimumMaximum,
            QgsRasterMinMaxOrigin.Limits.CumulativeCut,
        )
        project.layerTreeRoot().insertLayer(0, project.addMapLayer(layer, False)).setExpanded(False)
