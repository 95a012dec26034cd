"""How a running job talks to whoever started it."""

from __future__ import annotations

import math
import time


class Feedback:
    """Ignores everything. Subclasses override `emit`."""

    def emit(self, kind: str, template: str, values: dict[str, str], fraction: float) -> None:
        """Receive one message, whose kind is "info", "warning", "progress" or "download"."""

    def info(self, template: str, **values: object) -> None:
        self.emit("info", template, _texts(values), 0.0)

    def warn(self, template: str, **values: object) -> None:
        self.emit("warning", template, _texts(values), 0.0)

    def download(self, template: str, name: str, file: str) -> None:
        """Weights are needed. A listener that knows the network better may fetch them meanwhile."""
        self.emit("download", template, {"name": name, "file": file}, 0.0)

    def progress(self, template: str, fraction: float, **values: object) -> None:
        self.emit("progress", template, _texts(values), fraction)


class Stage(Feedback):
    """For one part of a job, whose progress fills a part of the whole job's."""

    def __init__(self, whole: Feedback, start: float, end: float) -> None:
        self._whole, self._start, self._end = whole, start, end

    def emit(self, kind: str, template: str, values: dict[str, str], fraction: float) -> None:
        self._whole.emit(kind, template, values, self._start + fraction * (self._end - self._start))


class Countdown:
    """The time left, from the rate so far."""

    def __init__(self, already_done: float = 0.0) -> None:
        self._start = time.monotonic()
        self._already_done = already_done

    def left(self, fraction: float) -> str:
        rate = (fraction - self._already_done) / max(time.monotonic() - self._start, 1e-9)
        return clock((1 - fraction) / rate) if rate > 0 else "?"


def clock(seconds: float) -> str:
    minutes, seconds = divmod(max(math.ceil(seconds), 0), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"


def _texts(values: dict[str, object]) -> dict[str, str]:
    return {name: str(value) for name, value in values.items()}
