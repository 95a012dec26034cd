"""A segmenting job made concrete: its model, imagery, coverage and blocks, put together."""

from __future__ import annotations

import hashlib
from collections.abc import Generator
from contextlib import closing
from functools import cached_property
from pathlib import Path

import numpy as np

from ..arrays.expectation import rounded
from ..arrays.patch import Patch
from ..contract.classes import UNLABELLED, ObjectClass
from ..contract.feedback import Feedback
from ..contract.jobs import Segment
from ..contract.paths import suffix_of
from ..contract.window import Window
from ..geo.gdal_setup import limit_cache
from ..geo.shapes import Region
from ..imagery.matching import open_for
from ..imagery.sheets import Mosaic
from ..runtime.devices import release_freed_memory
from .assurance import tally_of
from .blocks import Blocks
from .coverage import Coverage
from .foreign import foreign_mapper
from .gain import amplified
from .mapper import own_mapper
from .predictor import Piece, Predictor
from .runners import Runner

_CACHE_MEGABYTES = (32, 384)


class Plan:
    def __init__(
        self, job: Segment, feedback: Feedback, cores: int | None = None, area: Region | None = None
    ) -> None:
        self.job = job
        self.gain = 1.0  # on the image's values; set it before the first prediction
        read_mapper = foreign_mapper if suffix_of(job.model) == "onnx" else own_mapper
        self.mapper = mapper = read_mapper(job, feedback, cores)
        first = open_for(mapper.expects, job.image, job.bands, feedback)
        sheets = [open_for(mapper.expects, each, job.bands, Feedback()) for each in job.sheets()]
        self.scene = scene = Mosaic([first, *sheets]) if sheets else first
        scene.resample_to(job.resolution or mapper.expects.resolution, bool(job.resolution))
        self.coverage = Coverage.of(job, scene, area)
        self.map_grid = scene.grid.cropped(self.coverage.window)
        classes = len(mapper.classes)
        layers = 2 + classes if job.probabilities else 2 if job.confidence else 1
        layers += bool(mapper.objects)
        pixel_bytes = max(scene.count * scene.dtype.itemsize + 1, classes // 4)
        self.blocks = Blocks(mapper.tiling, scene.window, self.coverage.window, layers, pixel_bytes)

        # A file in strips is decoded a whole row at a time, so a row of tiles should stay cached.
        row_bytes = scene.source.block_width * pixel_bytes * mapper.tiling.stride
        limit_cache(int(np.clip(row_bytes >> 20, *_CACHE_MEGABYTES)))

    @cached_property
    def runner(self) -> Runner:
        """It is chosen for the whole raster, so that a part gets the same pixels."""
        return self.mapper.start(self.scene.window.pixels)

    @property
    def objects(self) -> list[ObjectClass]:
        """In the map's pixels."""
        trained, mapped = self.mapper.expects.resolution, self.scene.grid.resolution
        zoom = trained / rounded(mapped) if trained and mapped else 1
        return [each.zoomed(zoom) for each in self.mapper.objects]

    def fingerprint(self) -> str:
        """Of the model and the image, as another machine can confirm it."""
        return (
            hashlib.sha256(Path(self.job.model).read_bytes()).hexdigest() + self.scene.fingerprint
        )

    def predict(self, cells: Window) -> Generator[Piece, None, None]:
        """One piece for each run, cut to the coverage."""
        with closing(self._predictor.predict(cells)) as pieces:
            for piece in pieces:
                window = piece.window & self.coverage.window
                layers = piece.layers[(slice(None), *window.within(piece.window))]
                if self.coverage.area:
                    layers[:, ~self.coverage.area.mask(window)] = UNLABELLED
                if piece.readings is None:
                    yield Piece(window, layers)
                else:
                    tally = tally_of(piece.readings, piece.window, window, layers[0])
                    yield Piece(window, layers, tally=tally)

    def release(self) -> None:
        """The runner's memory, once all is predicted."""
        for name in ("runner", "_predictor"):
            vars(self).pop(name, None)
        release_freed_memory()

    @cached_property
    def _predictor(self) -> Predictor:
        blocks = self.blocks
        return Predictor(
            self.runner,
            blocks.tiling,
            blocks.raster,
            self._read,
            blocks.layers,
            blocks.run_length,
            self.coverage.touches,
            self.mapper.is_gauged,
            bool(self.mapper.objects),
        )

    def _read(self, window: Window) -> Patch:
        return amplified(self.scene.read(window), self.gain)
