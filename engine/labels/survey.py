"""One pass over all the labels of a job, which burns them onto the scenes' grids."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import closing

import numpy as np
import shapely

from ..errors import DcamError
from ..feedback import Feedback
from ..imagery.shapes import onto_ground
from ..imagery.source import Source
from ..jobs import Labels, Raster
from .classes import LandClass, is_standard, number_classes
from .findings import Findings, Problem
from .label_map import BLOCK, LabelMap, Spot
from .legend import Legend
from .raster import RasterLabels
from .strata import IMPLIED_OTHER, UNDRAWN, Strata
from .vector import VectorLabels


class Survey:
    """Read one or more sets of labels with `read`, then name their classes with `classify`."""

    def __init__(self, scenes: Sequence[Source], labels: Labels, feedback: Feedback) -> None:
        self.scenes = scenes
        self.findings = Findings()
        self.strata = Strata()
        self.classes: list[LandClass] = []
        self.lookup = np.empty(0, np.uint8)  # the class index of each stratum
        self._legend = Legend(labels)
        self._feedback = feedback
        self._overlaps: list[tuple[int, int, int, object, str]] = []

    def read(
        self,
        labels: Labels,
        rasters: Sequence[Raster] = (),
        most_blocks: int | None = None,
        points_as_pixels: bool = False,
    ) -> LabelMap:
        """`rasters` has one label raster a scene. `most_blocks` caps each drawn class."""
        rasters = rasters or ([labels.raster] * len(self.scenes) if labels.raster else [])
        if not rasters and not labels.layers:
            raise DcamError("There are no labels. Give a label layer or a label raster.")
        if labels.raster and any(layer.class_field for layer in labels.layers):
            raise DcamError("Give LABELS or LABEL_RASTER, not both.")
        grids = [scene.grid for scene in self.scenes]
        label_map, lost = LabelMap(), self.findings.counts["on no-data"]
        with closing(
            VectorLabels(labels, grids, self.strata, self.findings, points_as_pixels)
        ) as vectors:
            if vectors.drawn or rasters:
                blocks = self._blocks(vectors, labels, bool(rasters), most_blocks)
                for block, strata in self._painted(blocks, vectors, labels, rasters):
                    label_map.put(block, self._off_gaps(block, strata))
        if not set(label_map.totals()) - {IMPLIED_OTHER}:
            if self.findings.counts["on no-data"] > lost:
                raise DcamError("The image has no valid pixels under the labels: all is no-data.")
            raise DcamError(
                "No label lies on the image. Check that the labels have features with a class, "
                "and that their CRS and the image's are right."
            )
        return label_map

    def classify(self, label_maps: Sequence[LabelMap], base: Sequence[LandClass] = ()) -> None:
        used = set().union(*(label_map.totals() for label_map in label_maps))
        meanings = self.strata.meanings(self._legend, used)
        if not meanings:
            raise DcamError("The legend makes every label “unlabelled”.")
        if not self.strata.has_numbers():  # then a legend's numbers can only be the base's
            base = self._legend.named(base)
        self.classes = number_classes(meanings.values(), base)
        self.lookup = self.strata.lookup(meanings, self.classes)
        for winner, loser, count, shape, crs in self._overlaps:
            if self.lookup[winner] != self.lookup[loser]:
                titles = [meanings[n].title if n in meanings else "?" for n in (winner, loser)]
                self.findings.note(Problem("overlap", "", " over ".join(titles), shape, crs), count)

    def class_pixels(self, counts: dict[int, int]) -> np.ndarray:
        """Counts by stratum as counts by class."""
        indices = self.lookup[list(counts)]
        return np.bincount(indices, list(counts.values()), minlength=256)[: len(self.classes)]

    def require_whole_ground(self, labels: Labels, from_raster: bool) -> None:
        """Refuse classes that cannot cover the ground, since all of it will get one of them."""
        titles = ", ".join(f"“{land_class.title}”" for land_class in self.classes)
        keys = {land_class.key for land_class in self.classes}
        is_partial = all(is_standard(key) and key != "other" for key in keys)
        if labels.undrawn == "auto" and not from_raster and (is_partial or len(keys) < 2):
            raise DcamError(
                "The labels hold only {classes}, so every car park and field would be given such "
                "a class. Draw some “other”; or give a COMPLETE_AREA in which everything is drawn; "
                "or set UNDRAWN to “other” (all is drawn) or “unknown” (the classes cover all the "
                "ground).",
                classes=titles,
            )
        if len(keys) < 2:
            raise DcamError(
                "The labels hold only one class, {classes}. Label a second one, or set UNDRAWN to "
                "“other”.",
                classes=titles,
            )

    def _blocks(
        self, vectors: VectorLabels, labels: Labels, has_raster: bool, most: int | None
    ) -> list[Spot]:
        groups = list(vectors.blocks_by_stratum().values())
        if has_raster or labels.undrawn == "other":
            everywhere = [
                Spot(index, window)
                for index, scene in enumerate(self.scenes)
                for window in scene.grid.window.blocks(BLOCK, BLOCK)
            ]
            if has_raster:  # nothing says where a raster's labels are
                return everywhere
            groups.append(everywhere)
        chosen = {
            group[index]
            for group in groups
            for index in np.random.default_rng(0).permutation(len(group))[:most]
        }
        return sorted(chosen, key=lambda spot: (spot.scene, spot.window.top, spot.window.left))

    def _painted(
        self, blocks: list[Spot], vectors: VectorLabels, labels: Labels, rasters: Sequence[Raster]
    ) -> Iterator[tuple[Spot, np.ndarray]]:
        background = IMPLIED_OTHER if labels.undrawn == "other" else UNDRAWN
        raster, raster_scene = None, None
        for done, block in enumerate(blocks):
            if done % 500 == 0:
                self._feedback.progress("Reading labels", 0)
            strata = np.full((block.window.height, block.window.width), background, np.uint16)
            if vectors.placed and (losers := vectors.paint(block, strata)) is not None:
                self._note_overlaps(block, strata, losers)
            if rasters and raster_scene != block.scene:
                if raster:  # its decoded lines would crowd the imagery out of the cache
                    raster.source.dataset.FlushCache()
                raster_scene = block.scene
                raster = RasterLabels(rasters[block.scene], self.scenes[block.scene], self.strata)
            if raster:
                painted = raster.read(block.window)
                strata = np.where(painted == UNDRAWN, strata, painted)
            yield block, strata

    def _off_gaps(self, block: Spot, strata: np.ndarray) -> np.ndarray:
        scene = self.scenes[block.scene]
        if scene.may_have_gaps and strata.any():
            gaps = ~scene.read(block.window).valid
            if (lost := gaps & (strata > IMPLIED_OTHER)).any():
                problem = Problem("on no-data", "", "", self._box(block, lost), scene.grid.crs)
                self.findings.note(problem, int(lost.sum()))
            strata[gaps] = UNDRAWN
        return strata

    def _note_overlaps(self, block: Spot, winners: np.ndarray, losers: np.ndarray) -> None:
        contested = winners != losers
        pairs = winners[contested].astype(int) << 16 | losers[contested]
        for pair, count in zip(*np.unique(pairs, return_counts=True), strict=True):
            winner, loser = divmod(int(pair), 1 << 16)
            box = self._box(block, (winners == winner) & (losers == loser))
            self._overlaps.append(
                (winner, loser, int(count), box, self.scenes[block.scene].grid.crs)
            )

    def _box(self, block: Spot, mask: np.ndarray) -> object:
        rows, columns = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
        left, top = block.window.left, block.window.top
        box = shapely.box(
            left + columns[0], top + rows[0], left + columns[-1] + 1, top + rows[-1] + 1
        )
        return onto_ground(np.array([box]), self.scenes[block.scene].grid)[0]
