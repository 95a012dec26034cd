"""A segmenting job made concrete: the model, the imagery, and the blocks of work."""

from __future__ import annotations

import hashlib
import zlib
from collections.abc import Generator
from contextlib import closing
from functools import cached_property
from pathlib import Path

import numpy as np
import shapely

from ..devices import choose_device, core_count
from ..errors import DcamError
from ..feedback import Feedback
from ..imagery.gdal_setup import limit_cache
from ..imagery.matching import measure, open_for
from ..imagery.shapes import Region, onto_grid
from ..imagery.window import Window
from ..jobs import Segment
from ..labels.classes import UNLABELLED
from ..labels.features import FeatureReader
from ..model.file import read_card
from ..model.foreign import read_foreign
from ..model.graph import cached_graph
from ..paths import suffix_of
from ..sources import code_digest
from .predictor import Piece, Predictor
from .runners import OnnxRunner, Runner
from .tiling import Tiling

_RUN_BYTES = 8 * 2**20
_RUNS_A_PANEL = 8
_CACHE_MEGABYTES = (48, 384)
_PIXELS_A_CORE_SECOND = {"fast": 4e6, "accurate": 1.2e6, "convnext": 3e5, "paper": 3e4}  # rough


class Plan:
    def __init__(
        self, job: Segment, feedback: Feedback, cores: int | None = None, area: Region | None = None
    ) -> None:
        """`area` stands in for the job's area, where its file is out of reach."""
        self.job, self._feedback, self._cores = job, feedback, cores
        self._foreign: Runner | None = None
        if suffix_of(job.model) == "onnx":
            self.model, self.tiling, self._foreign = read_foreign(job.model, job.flips, cores)
        else:
            self.model, self.tiling = read_card(job.model), Tiling()
        self.scene = open_for(self.model, job.image, job.bands, feedback)
        self.scene.resample_to(job.resolution or self.model.resolution, bool(job.resolution))
        self.area = area or self._read_area()
        self.window = self._wanted_window()
        self.cells = self.tiling.indices(self.window, self.scene.window)
        classes = len(self.model.classes)
        self.layers = 2 + classes if job.probabilities else 2 if job.confidence else 1
        pixel_bytes = max(self.scene.count * self.scene.dtype.itemsize + 1, classes // 4)
        self.run_length = int(np.clip(_RUN_BYTES // (pixel_bytes * self.tiling.stride**2), 1, 64))

        # A file in strips is decoded a whole row at a time, so a row of tiles should stay cached.
        row_bytes = self.scene.source.block_width * pixel_bytes * self.tiling.stride
        limit_cache(int(np.clip(row_bytes >> 20, *_CACHE_MEGABYTES)))

    def require_suited_values(self) -> None:
        known = self.model.scaling
        if known.eight_bit and self.scene.dtype == np.uint8:
            return
        found = measure(self.scene, self.window)
        if found and not known.suits(found):  # an extent may hold nothing but a dark lake
            found = measure(self.scene, self.scene.window) or found
            known.require_suited(found, self.scene.path)
        if found and self.model.roles and known.band_in_other_units(found) is not None:
            found = measure(self.scene, self.scene.window) or found
            if (band := known.band_in_other_units(found)) is not None:
                raise DcamError(
                    "Band {band} of {path} holds values around {found}, but the model was trained on "
                    "values around {expected}. Check the order of the bands, and their units.",
                    band=self.scene.title(self.scene.chosen[band]),
                    path=self.scene.path,
                    found=f"{found.mean[band]:.4g}",
                    expected=f"{known.mean[band]:.4g}",
                )

    def cpu_seconds(self) -> float:
        pixels = self.window.pixels * (4 if self.job.flips else 1)
        return pixels / (_PIXELS_A_CORE_SECOND[self.model.size] * min(core_count(), 8))

    def identity(self) -> object:
        """Equal for two plans only if their pieces are interchangeable."""
        return self.shared_identity(), self.scene.signature(), self.job.device, code_digest()

    def shared_identity(self) -> str:
        """The part of the identity that another machine can confirm."""
        content = hashlib.sha256(Path(self.job.model).read_bytes())
        content.update(b"".join(shapely.to_wkb(self.area.shapes)) if self.area else b"")
        options = self.scene.fingerprint, self.window, self.layers, self.job.flips
        return content.hexdigest() + repr(options)

    def panels(self) -> list[Window]:
        """Columns of cells, narrow enough that their overlaps take little memory."""
        return list(self.cells.blocks(self.run_length * _RUNS_A_PANEL, self.cells.bottom))

    def runs(self, cells: Window) -> list[Window]:
        return list(cells.blocks(self.run_length, 1))

    def window_of(self, run: Window) -> Window:
        return self.tiling.cells(run, self.scene.window) & self.window

    def predict(self, cells: Window) -> Generator[Piece, None, None]:
        """One piece for each run, cut to the extent and the area."""
        with closing(self._predictor.predict(cells)) as pieces:
            for piece in pieces:
                window = piece.window & self.window
                layers = piece.layers[(slice(None), *window.within(piece.window))]
                if self.area:
                    layers[:, ~self.area.mask(window)] = UNLABELLED
                yield Piece(window, layers)

    def unpack(self, run: Window, packed: bytes) -> Piece:
        window = self.window_of(run)
        layers = np.frombuffer(zlib.decompress(packed), np.uint8)
        return Piece(window, layers.reshape(self.layers, window.height, window.width))

    @cached_property
    def _predictor(self) -> Predictor:
        return Predictor(
            self._runner(),
            self.tiling,
            self.scene.window,
            self.scene.read,
            self.layers,
            self.run_length,
            self._is_wanted,
        )

    def _runner(self) -> Runner:
        job = self.job
        device = choose_device(job.device, self._feedback) if not self._foreign else "cpu"
        self._feedback.info("Segmenting on the device {device}.", device=device)
        if self._foreign:
            return self._foreign
        if device == "cpu":
            return OnnxRunner.of(
                cached_graph(job.model), self.model.scaling, job.flips, self._cores
            )
        from ..network.dcam import load_network
        from .torch_runner import TorchRunner

        return TorchRunner(
            load_network(job.model, self.model), self.model.scaling, device, job.flips
        )

    def _is_wanted(self, tile: Window) -> bool:
        return bool((tile & self.window).pixels) and (not self.area or self.area.overlaps(tile))

    def _read_area(self) -> Region | None:
        if self.job.area is None:
            return None
        reader = FeatureReader(self.job.area)
        shapes = np.concatenate(
            [np.empty(0, object), *(batch.shapes for batch in reader.batches())]
        )
        return self._region(shapes, reader.crs)

    def _region(self, shapes: np.ndarray, crs: str) -> Region:
        shapes = onto_grid(shapes[shapely.get_dimensions(shapes) == 2], crs, self.scene.grid)
        return Region(shapes[shapely.intersects(shapes, shapely.box(*self.scene.window.bounds))])

    def _wanted_window(self) -> Window:
        window = self.scene.window
        if extent := self.job.extent:
            box = shapely.box(extent.xmin, extent.ymin, extent.xmax, extent.ymax)
            outline = shapely.segmentize(box, box.length / 64 or 1)
            window &= self._region(np.array([outline]), extent.crs).window
        if self.area:
            window &= self.area.window
        if not window.pixels:
            raise DcamError("The extent or area lies outside {path}.", path=self.scene.path)
        return window


def pack(piece: Piece) -> bytes:
    return zlib.compress(piece.layers.tobytes(), 1)
