"""From a raster, tile by tile, to the pieces of its map, in bounded memory. Needs neither GDAL nor QGIS."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

import numpy as np

from ..arrays.patch import Patch
from ..contract.classes import UNLABELLED
from ..contract.window import Window
from ..runtime.ahead import map_ahead
from .assurance import STEP, readings_of
from .blending import Logits, blended
from .phases import doubled, interleaved
from .runners import Runner
from .tiling import Tiling

_RIM_LOGIT = -1.4  # a wall that is missed joins two objects, whereas a wide one does no harm
_THREADS_A_HELPER = 4  # of the runner, to each thread that decides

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
    layers: int = 1  # of a Piece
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
        tiles = blended(chain.from_iterable(results), self.tiling, self.raster, self.runner)
        wanted = (tile for tile in tiles if (tile.place & cells).pixels)
        helpers = threads // _THREADS_A_HELPER
        decided = map_ahead(self._decided, wanted, helpers, 2 * helpers)
        with closing(patches), closing(results), closing(decided):
            for run in self.runs(cells):
                layers, readings = zip(*islice(decided, run.width), strict=True)
                window, gauged = self.tiling.cells(run, self.raster), self.is_gauged
                yield Piece(
                    window, self._joined(layers), self._joined(readings) if gauged else None
                )

    def _joined(self, parts: tuple[Any, ...]) -> np.ndarray:
        return self.runner.to_host(self.runner.xp.concatenate(parts, axis=2))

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

    def _infer(self, tiles: list[_Tile]) -> list[Logits]:
        found = iter(self.runner.logits([frame for _, frame in tiles if frame]))

        def cut(index: Window, frame: Patch, logits: Any) -> Logits:
            spans = self.tiling.tiles(index, self.raster).within(frame.window)
            scale = frame.window.height // logits.shape[1]
            rows, columns = (slice(s.start // scale, -(-s.stop // scale)) for s in spans)
            return Logits(index, logits[:, rows, columns], frame.valid[spans], scale)

        return [
            cut(index, frame, next(found)) if frame else Logits(index) for index, frame in tiles
        ]

    def _decided(self, tile: Logits) -> tuple[Any, Any]:
        """Its layers, and any readings of the gauge."""
        runner, cell = self.runner, self.tiling.cells(tile.place, self.raster)
        if tile.valid is None:
            blank = np.full((self.layers, cell.height, cell.width), UNLABELLED, np.uint8)
            unread = np.zeros((2, -(-cell.height // STEP), -(-cell.width // STEP)), np.float32)
            return runner.from_host(blank), runner.from_host(unread)
        if tile.scale == 1:
            layers = self._layers_of(tile.values)
        else:
            layers = interleaved(self._layers_of(doubled(tile.values)))
            layers = layers[:, : cell.height, : cell.width]
        if not (valid := tile.valid[: cell.height, : cell.width]).all():
            layers |= runner.from_host(~valid * np.uint8(UNLABELLED))
        of_classes = tile.values[: len(tile.values) - self.has_rims]
        return layers, readings_of(of_classes, runner.xp, tile.scale) if self.is_gauged else None

    def _layers_of(self, logits: Any) -> Any:
        xp, count, classes = (
            self.runner.xp,
            self.layers - self.has_rims,
            len(logits) - self.has_rims,
        )
        logits, rims = logits[:classes], logits[classes:]
        layers = [self.runner.best(logits)[None]]
        if count > 1:
            odds = xp.exp(logits - xp.amax(logits, 0))
            confidence = 100 / odds.sum(0)[None]
            percents = [confidence, odds * confidence] if count > 2 else [confidence]
            layers += [xp.asarray(each + 0.5, dtype=xp.uint8) for each in percents]
        if self.has_rims:
            layers.append(xp.asarray(rims > _RIM_LOGIT, dtype=xp.uint8))
        return xp.concatenate(layers) if len(layers) > 1 else layers[0]
