"""The wall time and peak memory of a command, and the figures measured so far."""

import json
import subprocess
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

import psutil

from scripts import ROOT
from scripts.qgis_cli import QgisProcess

from .scenes import FOLDER

RESULTS = FOLDER / "results.json"


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: int  # the peak of our worker, or of the command itself if it has none


def measure(command: list, environment: dict | None = None, watch=lambda cost: None) -> Cost:
    """`watch` is told the cost so far, ten times a second."""
    start, peaks = time.perf_counter(), {}

    def so_far() -> Cost:
        peak = peaks.get(True, peaks.get(False, 0))
        return Cost(round(time.perf_counter() - start, 2), round(peak / 1e6))

    with tempfile.TemporaryFile() as log:
        process = psutil.Popen(
            list(map(str, command)), env=environment, stdout=log, stderr=log, cwd=ROOT
        )
        while True:
            with suppress(psutil.TimeoutExpired):
                process.wait(0.1)
                break
            with suppress(psutil.Error):
                for each in (process, *process.children()):
                    is_worker = "worker.py" in each.cmdline()[-1] if each.cmdline() else False
                    peaks[is_worker] = max(peaks.get(is_worker, 0), each.memory_info().rss)
            watch(so_far())
        if process.wait():
            log.seek(0)
            raise subprocess.SubprocessError(log.read().decode()[-2000:])
    return so_far()


@cache
def qgis() -> QgisProcess:
    return QgisProcess(ROOT / "dist" / "dcam.zip", FOLDER / "qgis")


def measure_algorithm(algorithm: str, watch=lambda cost: None, **parameters: object) -> Cost:
    return measure(qgis().command(algorithm, **parameters), qgis().environment, watch)


def results() -> dict:
    return json.loads(RESULTS.read_text()) if RESULTS.exists() else {}


def record(name: str, **figures: object) -> None:
    print(name, figures, flush=True)
    FOLDER.mkdir(parents=True, exist_ok=True)
    RESULTS.write_text(json.dumps(results() | {name: figures}, indent=1))
