"""Finished pieces on disk, from which an interrupted run continues."""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from pathlib import Path

from ..contract.window import Window
from ..runtime.durable import write_atomically
from .blocks import Blocks
from .predictor import Piece


class Journal:
    def __init__(self, blocks: Blocks, folder: Path) -> None:
        self._blocks, self._folder = blocks, folder
        self.remaining: list[Window] = []

    def save(self, run: Window, packed: bytes) -> None:
        write_atomically(self._path(run), packed)

    def replay(self) -> Iterator[Piece]:
        """The finished rows of each panel. Afterwards `remaining` holds the rest of the panels."""
        for panel in self._blocks.panels():
            for row in panel.blocks(panel.right, 1):
                try:
                    runs = self._blocks.runs(row)
                    pieces = [
                        self._blocks.unpack(run, self._path(run).read_bytes()) for run in runs
                    ]
                except (FileNotFoundError, zlib.error):
                    self.remaining.append(Window.between(row.left, row.top, *panel.bounds[2:]))
                    break
                yield from pieces

    def _path(self, run: Window) -> Path:
        return self._folder / f"{run.top}-{run.left}.piece"
