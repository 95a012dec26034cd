"""A raster that only QGIS can read, such as a web layer, as a GeoTIFF."""

from __future__ import annotations

import math
import sys

from osgeo import gdal
from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransformContext,
    QgsDistanceArea,
    QgsGeometry,
    QgsProcessingFeedback,
    QgsRasterBlock,
    QgsRasterBlockFeedback,
    QgsRasterLayer,
    QgsRectangle,
)
from qgis.PyQt.QtCore import Qt, QThread

from ...engine.contract import limits
from ...engine.contract.errors import DcamError
from ...engine.contract.window import Window
from ..assets import tr
from ..process.child import CanceledError
from .web_replies import Replies

_BLOCK = 1024
_PACKED_COLOUR = (Qgis.DataType.ARGB32, Qgis.DataType.ARGB32_Premultiplied)
_ARGB_BYTES = [3, 2, 1, 4] if sys.byteorder == "little" else [4, 1, 2, 3]


def has_own_size(layer: QgsRasterLayer) -> bool:
    return bool(layer.dataProvider().capabilities() & Qgis.RasterInterfaceCapability.Size)


def is_a_file(layer: QgsRasterLayer) -> bool:
    return layer.providerType() == "gdal" and has_own_size(layer)


class RasterExport:
    """Made on the layer's thread; run on any."""

    def __init__(
        self, layer: QgsRasterLayer, path: str, extent: QgsRectangle | None, metres: float | None
    ) -> None:
        self.path, self._title, self._crs = path, layer.name(), layer.crs()
        self._provider = layer.dataProvider().clone()
        self._provider.moveToThread(None)
        whole = layer.extent()
        if has_own_size(layer):
            self._pixel = whole.width() / layer.width(), whole.height() / layer.height()
        elif extent is None or not metres:
            raise DcamError(
                "{layer} is a web layer, which has no size of its own. Give EXTENT and RESOLUTION.",
                layer=self._title,
            )
        else:
            self._pixel = (metres / metres_a_unit(extent, self._crs),) * 2
        wanted = whole if extent is None else whole.intersect(extent)
        if wanted.isEmpty():
            raise DcamError("The extent or area lies outside {path}.", path=self._title)
        self._origin = whole.xMinimum(), whole.yMaximum()
        left, right = (
            (x - self._origin[0]) / self._pixel[0] for x in (wanted.xMinimum(), wanted.xMaximum())
        )
        top, bottom = (
            (self._origin[1] - y) / self._pixel[1] for y in (wanted.yMaximum(), wanted.yMinimum())
        )
        self._window = Window.between(
            math.floor(left + 1e-3),
            math.floor(top + 1e-3),
            math.ceil(right - 1e-3),
            math.ceil(bottom - 1e-3),
        )
        if not has_own_size(layer):
            limits.require_at_most(self._window.pixels, limits.WEB_PIXELS, self._title, "pixels")

    def run(self, feedback: QgsProcessingFeedback) -> None:
        feedback.setProgressText(tr("Copying {layer} for the engine", layer=self._title))
        self._provider.moveToThread(QThread.currentThread())
        dataset, size = self._create(), Window(0, 0, self._window.width, self._window.height)
        reading = QgsRasterBlockFeedback()
        feedback.canceled.connect(reading.cancel, Qt.ConnectionType.DirectConnection)
        try:
            with Replies(expects_pictures=self._provider.name() == "wms") as replies:
                for part in size.blocks(_BLOCK, _BLOCK):
                    for band in range(1, self._provider.bandCount() + 1):
                        block = self._provider.block(
                            band, self._rectangle(part), part.width, part.height, reading
                        )
                        if feedback.isCanceled():
                            raise CanceledError
                        errors = [
                            *replies.faults(_has_gaps(block, self._provider.name() != "gdal")),
                            *reading.errors(),
                        ]
                        if errors or not block.isValid():
                            cause = "; ".join(errors[:1]) or block.error().summary()
                            raise DcamError(
                                "Cannot read {path}: {cause}", path=self._title, cause=cause
                            )
                        _write(dataset, band, part, block)
                    feedback.setProgress(100 * part.bottom / size.height)
        finally:
            dataset = None  # closes the file
            feedback.canceled.disconnect(reading.cancel)

    def close(self) -> None:
        """The provider must not outlive QGIS, as it could in an error's traceback."""
        self._provider = None

    def _create(self) -> gdal.Dataset:
        provider, window = self._provider, self._window
        is_packed = provider.dataType(1) in _PACKED_COLOUR
        options = ["TILED=YES", "COMPRESS=LZW", "BIGTIFF=IF_SAFER"]
        options += (
            ["PHOTOMETRIC=RGB", "ALPHA=YES"]
            if is_packed
            else ["PHOTOMETRIC=MINISBLACK", "INTERLEAVE=BAND"]
        )
        dataset = gdal.GetDriverByName("GTiff").Create(
            self.path,
            window.width,
            window.height,
            4 if is_packed else provider.bandCount(),
            gdal.GDT_Byte if is_packed else _gdal_type(provider.dataType(1)),
            options,
        )
        corner = self._rectangle(Window(0, 0, 1, 1))
        dataset.SetGeoTransform(
            (corner.xMinimum(), self._pixel[0], 0, corner.yMaximum(), 0, -self._pixel[1])
        )
        dataset.SetProjection(self._crs.toWkt(Qgis.CrsWktVariant.Preferred))
        for number in range(1, 0 if is_packed else provider.bandCount() + 1):
            band = dataset.GetRasterBand(number)
            band.SetColorInterpretation(int(provider.colorInterpretation(number)))
            band.SetDescription(provider.bandDescription(number))
            if provider.sourceHasNoDataValue(number) and provider.useSourceNoDataValue(number):
                band.SetNoDataValue(provider.sourceNoDataValue(number))
            if entries := provider.colorTable(number):
                palette = gdal.ColorTable()
                for entry in entries:
                    palette.SetColorEntry(int(entry.value), entry.color.getRgb())
                band.SetColorTable(palette)
        return dataset

    def _rectangle(self, part: Window) -> QgsRectangle:
        (x, y), (width, height) = self._origin, self._pixel
        x += (self._window.left + part.left) * width
        y -= (self._window.top + part.top) * height
        return QgsRectangle(x, y - part.height * height, x + part.width * width, y)


def _has_gaps(block: QgsRasterBlock, is_remote: bool) -> bool:
    if block.dataType() not in _PACKED_COLOUR:
        return is_remote  # for all that is known
    return b"\0" in bytes(block.data())[_ARGB_BYTES.index(4) :: 4]


def _write(dataset: gdal.Dataset, band: int, part: Window, block: QgsRasterBlock) -> None:
    box, content = (part.left, part.top, part.width, part.height), bytes(block.data())
    if block.dataType() in _PACKED_COLOUR:
        failed = dataset.WriteRaster(
            *box,
            content,
            band_list=_ARGB_BYTES,
            buf_pixel_space=4,
            buf_line_space=4 * part.width,
            buf_band_space=1,
        )
    else:
        failed = dataset.GetRasterBand(band).WriteRaster(
            *box, content, buf_type=_gdal_type(block.dataType())
        )
    if failed or dataset.FlushCache():
        raise OSError(gdal.GetLastErrorMsg())


def _gdal_type(data_type: Qgis.DataType) -> int:
    return int(gdal.GetDataTypeByName(Qgis.DataType(data_type).name))


def metres_a_unit(extent: QgsRectangle, crs: QgsCoordinateReferenceSystem) -> float:
    measure = QgsDistanceArea()
    measure.setSourceCrs(crs, QgsCoordinateTransformContext())
    measure.setEllipsoid(crs.ellipsoidAcronym())
    side = extent.width() / 10
    square = QgsGeometry.fromRect(QgsRectangle.fromCenterAndSize(extent.center(), side, side))
    return math.sqrt(measure.measureArea(square)) / float(side)
