"""The engine's own code, by which caches and cluster workers tell one version from another."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable


def engine_sources() -> dict[str, bytes]:
    return dict(_walk(files(__package__.rpartition(".")[0]), ""))


@cache
def code_digest(*prefixes: str) -> str:
    sources = sorted(
        item for item in engine_sources().items() if item[0].startswith(prefixes or "")
    )
    return hashlib.sha256(repr(sources).encode()).hexdigest()[:16]


def _walk(folder: Traversable, prefix: str) -> Iterator[tuple[str, bytes]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _walk(entry, f"{prefix}{entry.name}/")
        elif entry.name.endswith(".py"):
            yield prefix + entry.name, entry.read_bytes()
