"""What is dear to make of a model, kept in the user's cache."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from .durable import write_atomically

_KEPT = 20  # of each kind


def cached(kind: str, key: bytes, make: Callable[[], bytes]) -> bytes:
    """`key` is all that the content depends on."""
    folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "dcam", kind)
    path = folder / hashlib.sha256(key).hexdigest()
    with suppress(OSError):
        return path.read_bytes()
    content = make()
    with suppress(OSError):  # without a cache, each run makes it anew
        folder.mkdir(parents=True, exist_ok=True)
        write_atomically(path, content)
        for old in sorted(folder.iterdir(), key=os.path.getmtime)[:-_KEPT]:
            old.unlink()
    return content
