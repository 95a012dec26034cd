"""Blending overlapping tiles into a map, in bounded memory. Needs neither GDAL nor QGIS."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import numpy as np

from ..arrays.patch import Patch
from ..contract.classes import UNLABELLED
from ..contract.window import Window
from ..runtime.ahead import map_ahead
from .assurance import STEP, readings_of
from .runners import Runner
from .tiling import Tiling

_RIM_LOGIT = -1.0  # a wall that is missed joins two objects, whereas a wide one does no harm

_Tile = tuple[Window, Patch | None]  # its index, and its frame unless there is nothing to classify


@dataclass(frozen=True)
class Piece:
    """Part of a map, as bytes: class indices, then confidence and probabilities if asked for.

    Those two are percentages. Any rims come last. Every layer is UNLABELLED where nothing was classified.
    """

    window: Window
    layers: np.ndarray
    readings: np.ndarray | None = None  # of the model's gauge, if it has one
    tally: np.ndarray = field(default_factory=lambda: np.zeros(3))  # what is kept of those


@dataclass(frozen=True)
class Predictor:
    runner: Runner
    tiling: Tiling
    raster: Window
    read: Callable[[Window], Patch]
    layers: int = (
        1  # 1 for classes, 2 with confidence, 2 + classes with probabilities; 1 more for rims
    )
    run_length: int = 16  # tiles in a row that are read, and given, together
    is_wanted: Callable[[Window], bool] = lambda tile: True
    is_gauged: bool = False
    has_rims: bool = False

    def runs(self, cells: Window) -> Iterator[Window]:
        return cells.blocks(self.run_length, 1)

    def predict(self, cells: Window) -> Generator[Piece, None, None]:
        """One piece for each run of these cells, which are given as indices, row by row."""
        needed = Window.between(max(cells.left - 1, 0), max(cells.top - 1, 0), *cells.bounds[2:])
        threads = self.runner.threads
        patches = map_ahead(self._read_run, self.runs(needed), 1, 2)
        batches = (batch for run in patches for batch in self._batches(*run))
        results = map_ahead(self._infer, batches, threads, 2 * threads + 1)
        with closing(patches), closing(results):
            blended = self._blend(result for batch in results for result in batch)
            wanted = (cell for cell in blended if (cell[0] & cells).pixels)
            for run in self.runs(cells):
                layers, readings = [], []
                for index, logits, valid in islice(wanted, run.width):
                    layers.append(self._decide(index, logits, valid))
                    readings += [self._read_gauge(index, logits)] if self.is_gauged else []
                window = self.tiling.cells(run, self.raster)
                yield Piece(
                    window, self._joined(layers), self._joined(readings) if readings else None
                )

    def _joined(self, parts: list[Any]) -> np.ndarray:
        return self.runner.to_host(self.runner.xp.concatenate(parts, axis=2))

    def _read_gauge(self, index: Window, logits: Any) -> Any:
        if logits is not None:
            return readings_of(logits[: len(logits) - self.has_rims], self.runner.xp)
        cell = self.tiling.cells(index, self.raster)
        shape = 2, -(-cell.height // STEP), -(-cell.width // STEP)
        return self.runner.from_host(np.zeros(shape, np.float32))

    def _read_run(self, run: Window) -> tuple[list[Window], list[Window], Patch | None]:
        """A whole run is read even for one tile, so that resampling never depends on the extent."""
        indices = list(run.blocks(1, 1))
        wanted = [i for i in indices if self.is_wanted(self.tiling.tiles(i, self.raster))]
        whole = Window(run.left - run.left % self.run_length, run.top, self.run_length, 1)
        return indices, wanted, self.read(self.tiling.tiles(whole, self.raster)) if wanted else None

    def _batches(
        self, indices: list[Window], wanted: list[Window], patch: Patch | None
    ) -> Iterator[list[_Tile]]:
        def tile_at(index: Window) -> _Tile:
            if patch is None or index not in wanted:
                return index, None
            tile = patch.over(self.tiling.tiles(index, self.raster))
            return index, tile.over(
                self.tiling.frame(tile.window, self.raster)
            ) if tile.valid.any() else None

        size = self.runner.batch
        for start in range(0, len(indices), size):
            yield [tile_at(index) for index in indices[start : start + size]]

    def _infer(self, tiles: list[_Tile]) -> list[tuple[Window, Any, np.ndarray | None]]:
        logits = iter(self.runner.logits([frame for _, frame in tiles if frame]))
        results: list[tuple[Window, Any, np.ndarray | None]] = []
        for index, frame in tiles:
            if frame is None:
                results.append((index, None, None))
            else:
                rows, columns = self.tiling.tiles(index, self.raster).within(frame.window)
                results.append((index, next(logits)[:, rows, columns], frame.valid[rows, columns]))
        return results

    def _blend(
        self, tiles: Iterator[tuple[Window, Any, np.ndarray | None]]
    ) -> Iterator[tuple[Window, Any, np.ndarray | None]]:
        """Fade each tile in from its left neighbour, then from the one above.

        Only the overlaps are kept between tiles. A skipped tile leaves none, which is harmless:
        no pixel that it shares with its neighbours is part of the map.
        """
        stride, overlap = self.tiling.stride, self.tiling.overlap
        ramp = self.runner.from_host(self.tiling.ramp())
        beside: dict[Window, Any] = {}
        below: dict[Window, Any] = {}
        for index, logits, valid in tiles:
            left, above = beside.pop(index, None), below.pop(index, None)
            if logits is not None:
                cell = self.tiling.cells(index, self.raster)
                if left is not None:
                    logits[:, :, :overlap] = left + (logits[:, :, :overlap] - left) * ramp
                if logits.shape[2] > cell.width:
                    beside = {Window(index.right, index.top, 1, 1): logits[:, :, stride:] * 1}
                logits = logits[:, :, : cell.width]
                if above is not None:
                    logits[:, :overlap] = above + (logits[:, :overlap] - above) * ramp[:, None]
                if logits.shape[1] > cell.height:
                    below[Window(index.left, index.bottom, 1, 1)] = logits[:, stride:] * 1
                logits = logits[:, : cell.height]
            yield index, logits, valid

    def _decide(self, index: Window, logits: Any, valid: np.ndarray | None) -> Any:
        runner, xp, cell = self.runner, self.runner.xp, self.tiling.cells(index, self.raster)
        if valid is None:
            return runner.from_host(
                np.full((self.layers, cell.height, cell.width), UNLABELLED, np.uint8)
            )
        count, classes = self.layers - self.has_rims, len(logits) - self.has_rims
        logits, rims = logits[:classes], logits[classes:]
        layers = runner.best(logits)[None]
        if count > 1:
            odds = xp.exp(logits - xp.amax(logits, 0))
            confidence = 100 / odds.sum(0)[None]
            percent = xp.concatenate([confidence, odds * confidence]) if count > 2 else confidence
            layers = xp.concatenate([layers, xp.asarray(percent + 0.5, dtype=xp.uint8)])
        if self.has_rims:
            layers = xp.concatenate([layers, xp.asarray(rims > _RIM_LOGIT, dtype=xp.uint8)])
        if not (valid := valid[: cell.height, : cell.width]).all():
            layers[:, runner.from_host(~valid)] = UNLABELLED
        return layers
