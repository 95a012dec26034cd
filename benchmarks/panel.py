"""How long the real panel keeps its user waiting, and its worker's memory, on a gigapixel image."""

import gc
import re
import shutil
import time
from pathlib import Path

import numpy as np
import psutil
from qgis.core import QgsApplication, QgsProject, QgsRasterLayer
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QTimer

import dcam
from dcam.engine.contract.requests import PrepareZooms
from scripts.hands import Hands, Window, pause, wait_for
from scripts.synthetic import TRANSFORM

from .measure import record
from .preview import VIEW
from .scenes import mosaic, scene

_STROKES, _JUMPS, _CLICKS, _PANS = 40, 10, 10, 200


def _summary(seconds: list[float]) -> dict[str, float]:
    return {"median": round(float(np.median(seconds)), 2), "worst": round(max(seconds), 2)}


def waits() -> None:
    image, rng = mosaic(scene(10_000), 4, 3), np.random.default_rng(0)
    shutil.rmtree(image.with_name("mosaic-dcam"), ignore_errors=True)
    window = Window(*VIEW)
    plugin = dcam.classFactory(window)
    plugin.initGui()
    window.mapCanvas().freeze(True)  # or it would first draw the whole image
    layer = QgsProject.instance().addMapLayer(QgsRasterLayer(str(image), "mosaic"))
    hands, metres = Hands(window.mapCanvas(), plugin.entry), TRANSFORM[1]
    pause(0.01)
    hands.look_at(layer.extent().center(), metres)
    hands.canvas.freeze(False)
    hands.canvas.refresh()
    wait_for(lambda: not hands.canvas.isDrawing())
    pause(1)
    stalls, last = [], [time.monotonic()]

    def note_stall() -> None:
        stalls.append(time.monotonic() - last[0])
        last[0] = time.monotonic()

    def timed(action, is_done=None) -> float:
        start = time.monotonic()
        action()
        wait_for(is_done) if is_done else hands.settle([PrepareZooms])
        return time.monotonic() - start

    def in_view() -> np.ndarray:
        return [*hands.canvas.center()] + rng.uniform(-0.4, 0.4, 2) * VIEW * metres

    def stroke(key: int) -> None:
        hands.key(str(key % 5 + 1))
        hands.drag(*(in_view() + np.cumsum(rng.normal(8, 6, (12, 2)) * metres, 0)))

    def begin() -> None:
        plugin.entry.action.trigger()
        hands.push(hands.dock.start.start)
        stroke(0)
        stroke(1)

    def move(by: np.ndarray) -> None:
        box = layer.extent().buffered(-VIEW[0] * metres)
        ends = (box.xMinimum(), box.yMinimum()), (box.xMaximum(), box.yMaximum())
        hands.look_at(np.clip([*hands.canvas.center()] + by * metres, *ends), metres)

    figures = {"first preview": round(timed(begin), 1)}
    (ticker := QTimer()).timeout.connect(note_stall)
    last[0] = time.monotonic()
    ticker.start(10)
    strokes, jumps = [], []
    for number in range(_STROKES):
        if number % (_STROKES // _JUMPS) == 0:
            jumps.append(timed(lambda: move(rng.choice([-1, 1], 2) * rng.uniform(2000, 6000, 2))))
        strokes.append(timed(lambda number=number: stroke(number)))
    figures |= {"stroke": _summary(strokes), "new view": _summary(jumps)}
    hands.settle()
    figures["wider view"] = round(timed(lambda: hands.canvas.zoomByFactor(2)), 1)
    hands.canvas.zoomByFactor(0.5)
    hands.settle()
    figures["first view for objects"] = round(timed(lambda: hands.key("o")), 1)
    figures["new view with objects"] = round(timed(lambda: move(np.array([3000, 0]))), 1)
    clicks, stack = [], hands.dock.workspace.labels.layer.undoStack()
    for _ in range(_CLICKS):
        before = stack.index()
        clicks.append(
            timed(lambda: hands.click(in_view()), lambda before=before: stack.index() > before)
        )
        hands.settle()
    hands.key("b")
    worker, pans, memory = psutil.Process(hands.dock.worker.process.processId()), [], []
    for _ in range(_PANS):
        pans.append(timed(lambda: move(rng.uniform([-300, -500], [700, 500]))))
        memory.append(worker.memory_info().rss / 1e6)
    peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{worker.pid}/status").read_text())
    record(
        "panel",
        **figures,
        object=_summary(clicks),
        pan=_summary(pans),
        longest_stall=round(max(stalls), 2),
        megabytes={
            "first pan": round(memory[0]),
            "last pan": round(memory[-1]),
            "peak": int(peak[1]) * 1024 // 10**6,
        },
    )
    ticker.stop()
    plugin.unload()
    QgsProject.instance().clear()
    sip.delete(window)


if __name__ == "__main__":  # QGIS takes GDAL down as it ends, so this part has its own process
    application = QgsApplication([], True)
    application.initQgis()
    waits()
    gc.collect()
    application.exitQgis()
