"""Writing files that survive a crash or a power cut."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_PAUSES = (0.05, 0.2, 0.5, 1, 1)  # seconds


def write_atomically(path: Path, content: bytes) -> None:
    with written_atomically(path) as partial:
        partial.write_bytes(content)


@contextmanager
def written_atomically(path: Path) -> Iterator[Path]:
    """Whatever happens, `path` holds either all that the block wrote, or what it held."""
    partial = path.with_name(f"{path.name}.{os.getpid()}.part")
    try:
        yield partial
        flush(partial)
        move(partial, path)
    finally:
        partial.unlink(missing_ok=True)


def flush(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())


def move(source: Path, target: Path) -> None:
    """Windows moves no open file, and its indexer and virus scanner open each for a moment."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            return os.replace(source, target)
        time.sleep(pause)
    os.replace(source, target)
