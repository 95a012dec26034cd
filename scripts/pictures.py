"""Paints Banepa in a real QGIS window, for docs/images."""

import os
import shutil
import traceback

import numpy as np
from osgeo import gdal
from PIL import Image
from qgis import utils
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtGui import QImage
from qgis.PyQt.QtWidgets import QDockWidget, QToolBar

from . import DATA, ROOT
from .desktop import run_in_qgis
from .hands import Hands, pause, wait_for

_FOLDER, _SITE = ROOT / "build" / "pictures", DATA / "sites" / "banepa"
_CORNER, _MIDDLE, _SIZE = np.array([1400, 2080]), (550, 410), (1100, 720)
# Model-labelled: a class's key, and the ends of a stroke or the one click on an object.
_LABELS = (
    ("2", (540, 470), (520, 590)),
    ("3", (440, 230), (510, 215)),
    ("1", (220, 410), (280, 450)),
    ("5", (800, 480), (805, 640)),
    ("3", (170, 690), (230, 600)),
    ("5", (320, 170), (270, 230)),
    ("2", (130, 60), (150, 170)),
    ("3", (760, 70), (755, 180)),
    ("1", (540, 290), (520, 380)),
    ("4", (910, 375)),
    ("3", (890, 230)),
    ("3", (730, 390)),
)


class _Film:
    def __init__(self, iface) -> None:
        self.window, self.frames = iface.mainWindow(), []
        self.hands = Hands(iface.mapCanvas(), utils.plugins["dcam"].entry)
        with gdal.Open(str(_SITE / "image.tif")) as image:
            self.transform = image.GetGeoTransform()

    def shoot(self, seconds: float) -> None:
        pause(0.05)
        wait_for(lambda: not self.hands.canvas.isDrawing())
        picture = self.window.grab().toImage().convertToFormat(QImage.Format.Format_RGBX8888)
        content = picture.constBits().asstring(picture.sizeInBytes())
        frame = Image.frombytes("RGBX", (picture.width(), picture.height()), content).convert("RGB")
        self.frames.append((frame, round(1000 * seconds)))

    def place(self, pixel) -> list[float]:
        return gdal.ApplyGeoTransform(self.transform, *(_CORNER + pixel).astype(float))

    def paint(self) -> None:
        hands = self.hands
        self.shoot(1)
        for key, *ends in _LABELS:
            hands.key(key)
            if len(ends) == 2:
                steps = map(self.place, np.linspace(*ends, 4))
                hands.drag(*steps, after_each=lambda: self.shoot(0.08))
            else:
                hands.key("o")
                hands.click(self.place(*ends))
            hands.settle()
            self.shoot(0.8)
        self.shoot(2)

    def save(self) -> None:
        images, last = ROOT / "docs" / "images", self.frames[-1][0]
        last.save(images / "panel.jpg", quality=80)
        frames, durations = zip(*self.frames, strict=True)
        both = Image.fromarray(np.vstack([frames[0], last]))
        palette = both.quantize(160, Image.Quantize.FASTOCTREE, kmeans=1)
        first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in frames)
        first.save(
            images / "panel.gif", save_all=True, append_images=rest, duration=durations, loop=0
        )


def film() -> None:
    iface = utils.iface
    try:
        taken = _Film(iface)
        for part in taken.window.findChildren((QDockWidget, QToolBar)):
            if part.parent() is taken.window:
                part.setVisible(part.objectName() in ("mMapNavToolBar", "mPluginToolBar"))
        taken.window.setWindowState(Qt.WindowState.WindowNoState)
        taken.window.resize(*_SIZE)
        iface.addRasterLayer(
            str(shutil.copy(_SITE / "image.tif", _FOLDER / "banepa.tif")), "Banepa"
        )
        pause(1)
        taken.hands.entry.action.trigger()
        taken.hands.push(taken.hands.dock.start.start)
        taken.window.statusBar().hide()
        pause(0.5)
        taken.hands.look_at(taken.place(_MIDDLE), taken.transform[1] * 1.2)
        taken.hands.settle()
        taken.paint()
        taken.save()
    except Exception:
        (_FOLDER / "error.txt").write_text(traceback.format_exc())
        os._exit(1)
    os._exit(0)


if __name__ == "__main__":
    run_in_qgis("from scripts.pictures import film\nfilm()", _FOLDER)
