"""A child process whose output is read line by line, and which a cancel ends."""

from __future__ import annotations

import queue
import subprocess  # nosec B404
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import IO

from qgis.core import QgsFeedback

from .interpreter import without_secrets

_GRACE_SECONDS = 1.3


class CanceledError(Exception):
    pass


class Child:
    def __init__(self, command: list[str], environment: dict[str, str]) -> None:
        self._process = subprocess.Popen(  # nosec B603
            command,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._lines: queue.Queue[str] = queue.Queue()
        self._complaints: deque[str] = deque(maxlen=30)
        self._readers = [
            threading.Thread(
                target=_drain, args=(self._process.stdout, self._lines.put), daemon=True
            ),
            threading.Thread(
                target=_drain, args=(self._process.stderr, self._complaints.append), daemon=True
            ),
        ]
        for reader in self._readers:
            reader.start()

    def __enter__(self) -> Child:
        return self

    def __exit__(self, *_: object) -> None:
        """Closing its input asks a worker to end. Whatever does not end is killed."""
        with suppress(OSError):
            self._input.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_GRACE_SECONDS)
        self._process.kill()
        self._process.wait()

    def send(self, line: str) -> None:
        with suppress(OSError):  # a child that is already dead is reported by `outcome`
            self._input.write(line + "\n")
            self._input.flush()

    def lines(self, feedback: QgsFeedback) -> Iterator[str]:
        while not feedback.isCanceled():
            with suppress(queue.Empty):
                line = self._lines.get(timeout=0.1)
                if not line:
                    return
                yield line
        raise CanceledError

    def outcome(self) -> tuple[int, str]:
        """Waits for the exit code, and gives it with the end of the error output."""
        code = self._process.wait()
        self._readers[1].join(_GRACE_SECONDS)
        return code, without_secrets("".join(self._complaints).strip())

    @property
    def _input(self) -> IO[str]:
        if self._process.stdin is None:
            raise OSError("no pipe")
        return self._process.stdin


def _drain(pipe: IO[str], take: Callable[[str], None]) -> None:
    """Pass on each line, and an empty one at the end."""
    with pipe:
        for line in pipe:
            take(line)
    take("")
