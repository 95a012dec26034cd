"""Layers as a QGIS project and as a picture, with the styles that their files carry."""

from pathlib import Path

from qgis.core import (
    QgsMapLayer,
    QgsMapRendererSequentialJob,
    QgsMapSettings,
    QgsProject,
    QgsRasterLayer,
    QgsReferencedRectangle,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import QSize, Qt
from qgis.PyQt.QtGui import QImage, QPainter


def load(path: Path | str) -> QgsMapLayer:
    kind = QgsVectorLayer if Path(path).suffix in (".gpkg", ".shp", ".geojson") else QgsRasterLayer
    return kind(str(path), Path(path).stem)


def render(layers: list[QgsMapLayer], width: int, extent=None) -> QImage:
    """The first layer is on top; the last gives the CRS and the extent."""
    settings, extent = QgsMapSettings(), extent or layers[-1].extent()
    settings.setLayers(layers)
    settings.setDestinationCrs(layers[-1].crs())
    settings.setExtent(extent)
    settings.setOutputSize(QSize(width, round(width * extent.height() / extent.width())))
    job = QgsMapRendererSequentialJob(settings)
    job.start()
    job.waitForFinished()
    return job.renderedImage()


def save_side_by_side(path: Path | str, pictures: list[QImage]) -> None:
    step = pictures[0].width() + 8
    sheet = QImage(
        step * len(pictures) - 8, max(p.height() for p in pictures), QImage.Format.Format_RGB32
    )
    sheet.fill(Qt.GlobalColor.white)
    painter = QPainter(sheet)
    for position, picture in enumerate(pictures):
        painter.drawImage(position * step, 0, picture)
    painter.end()
    sheet.save(str(path))


def save_project(path: Path, layers: list[QgsMapLayer], hidden: list[QgsMapLayer]) -> None:
    project = QgsProject()
    project.setCrs(layers[-1].crs())
    project.viewSettings().setDefaultViewExtent(
        QgsReferencedRectangle(layers[-1].extent(), layers[-1].crs())
    )
    for layer in [*hidden, *layers]:
        project.addMapLayer(layer, False)
        project.layerTreeRoot().addLayer(layer).setItemVisibilityChecked(layer in layers)
    project.write(str(path))
