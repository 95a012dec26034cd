"""One pass over all the labels of a job, which burns them onto the scenes' grids."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
import shapely

from ..contract.classes import UNLABELLED, LandClass, is_a_feature, number_classes
from ..contract.errors import DcamError, listing
from ..contract.feedback import Feedback
from ..contract.jobs import Labels, Raster
from ..geo.shapes import onto_ground
from ..geo.source import Source
from ..imagery.scene import Scene
from .findings import Findings, Problem
from .label_map import LabelMap, Spot
from .legend import Legend
from .raster import RasterLabels
from .route import blocks_within, chosen, in_time
from .tags import IMPLIED_OTHER, UNDRAWN, Tags
from .vector import VectorLabels

_NEARLY_ALL = 0.9  # of the ground under a label raster


class Survey:
    """Read one or more sets of labels with `read`, then name their classes with `classify`."""

    def __init__(
        self, scenes: Sequence[Scene | Source], labels: Labels, feedback: Feedback
    ) -> None:
        self.scenes = scenes
        self.findings = Findings()
        self.tags = Tags()
        self.classes: list[LandClass] = []
        self.lookup = np.empty(0, np.uint8)  # the class index of each tag
        self.shapes = 0  # on the imagery, in all the vector labels so far
        self._legend = Legend(labels)
        self._feedback = feedback
        self._vectors: list[VectorLabels] = []
        self._overlaps: list[tuple[int, int, int, object, str]] = []
        self._under_rasters: Counter[int] = Counter()  # the image's pixels there, by tag

    def read(
        self,
        labels: Labels,
        rasters: Sequence[Raster] = (),
        most_blocks: int | None = None,
        points_as_pixels: bool = False,
        deadline: float = math.inf,
    ) -> LabelMap:
        """`rasters` has one label raster a scene. `most_blocks` caps each drawn class.

        At the `deadline`, very many labels are left at a random share of them.
        """
        if not (rasters or labels.raster or labels.layers):
            raise DcamError("There are no labels. Give a label layer or a label raster.")
        if labels.raster and any(layer.class_field for layer in labels.layers):
            raise DcamError("Give LABELS or LABEL_RASTER, not both.")
        files = [labels.raster] * len(self.scenes) if labels.raster else rasters
        aligned = [
            RasterLabels(file, scene, self.tags)
            for file, scene in zip(files, self.scenes, strict=False)
        ]
        if astray := [each.source.path for each in aligned if rasters and each.is_astray]:
            raise DcamError(
                "By their georeference, these label files do not lie on their images: {names}.",
                names=listing(astray),
            )
        grids = [scene.grid for scene in self.scenes]
        label_map, lost = LabelMap(), self.findings.counts["on no-data"]
        vectors = VectorLabels(labels, grids, self.tags, self.findings, points_as_pixels)
        self._vectors.append(vectors)
        self.shapes += vectors.placed
        wholes = [scene.window for scene in self.scenes]
        groups = list(vectors.blocks_by_tag().values()) if vectors.drawn or aligned else []
        if labels.undrawn == "other" and (vectors.drawn or aligned):
            groups.append(blocks_within(wholes, wholes))
        blocks = chosen(
            groups, most_blocks, blocks_within([each.window for each in aligned], wholes)
        )
        route = in_time(blocks, wholes, deadline, label_map, self._feedback)
        for block, tags in self._painted(route, vectors, labels, aligned):
            label_map.put(block, tags)
        label_map.counts = {
            block: label_map.counts[block] for block in blocks if block in label_map.counts
        }
        if not set(label_map.totals()) - {IMPLIED_OTHER}:
            if self.findings.lacking:
                raise DcamError(
                    "The image has no valid pixels under the labels: they lack band {band}.",
                    band=self.findings.lacking.most_common(1)[0][0],
                )
            if self.findings.counts["on no-data"] > lost:
                raise DcamError("The image has no valid pixels under the labels: all is no-data.")
            raise DcamError(
                "No label lies on the image. Check that the labels have features with a class, "
                "and that their CRS and the image's are right."
            )
        return label_map

    def classify(self, label_maps: Sequence[LabelMap], base: Sequence[LandClass] = ()) -> None:
        used = set().union(*(label_map.totals() for label_map in label_maps))
        meanings = self.tags.meanings(self._legend, used)
        if not meanings:
            raise DcamError("The legend makes every label “unlabelled”.")
        if not self.tags.has_numbers():  # then a legend's numbers can only be the base's
            base = self._legend.named(base)
        self.classes = number_classes(meanings.values(), base)
        self.lookup = self.tags.lookup(meanings, self.classes)
        for winner, loser, count, shape, crs in self._overlaps:
            if self.lookup[winner] != self.lookup[loser]:
                titles = [meanings[n].title if n in meanings else "?" for n in (winner, loser)]
                self.findings.note(Problem("overlap", "", " over ".join(titles), shape, crs), count)

    def class_pixels(self, counts: dict[int, int]) -> np.ndarray:
        """Counts by tag as counts by class."""
        indices = self.lookup[list(counts)]
        return np.bincount(indices, list(counts.values()), minlength=256)[: len(self.classes)]

    def blocks_of(self, labels: LabelMap, index: int) -> list[Spot]:
        """Those that hold a class."""
        return [b for b, counts in labels.counts.items() if index in self.lookup[list(counts)]]

    def polygons(self, block: Spot, index: int) -> np.ndarray:
        """Those of a class that touch the block, in the first set of labels."""
        return self._vectors[0].polygons(block, set(np.flatnonzero(self.lookup == index).tolist()))

    def require_whole_ground(self, labels: Labels) -> None:
        """Refuse classes that cannot cover the ground, since all of it will get one of them."""
        titles = ", ".join(f"“{land_class.title}”" for land_class in self.classes)
        keys = {land_class.key for land_class in self.classes}
        under = self._under_rasters
        labelled = sum(count for tag, count in under.items() if self.lookup[tag] != UNLABELLED)
        is_shown_to_cover = labelled > _NEARLY_ALL * under.total()
        is_partial = all(map(is_a_feature, keys)) or len(keys) < 2
        if labels.undrawn == "auto" and is_partial and not is_shown_to_cover:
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

    def _painted(
        self,
        blocks: Iterator[Spot],
        vectors: VectorLabels,
        labels: Labels,
        rasters: Sequence[RasterLabels],
    ) -> Iterator[tuple[Spot, np.ndarray]]:
        background, last = IMPLIED_OTHER if labels.undrawn == "other" else UNDRAWN, None
        for done, block in enumerate(blocks):
            if done % 500 == 0:
                self._feedback.progress("Reading labels", 0)
            tags = np.full((block.window.height, block.window.width), background, np.uint16)
            if vectors.placed and (losers := vectors.paint(block, tags)) is not None:
                self._note_overlaps(block, tags, losers)
            raster = rasters[block.scene] if rasters else None
            if last and last is not raster:
                # Its decoded lines would crowd the imagery out of the cache.
                last.source.dataset.FlushCache()
            if last := raster:
                painted = last.read(block.window)
                tags = np.where(painted == UNDRAWN, tags, painted)
            valid = self._off_gaps(block, tags)
            if raster and tags.any():
                counts = np.bincount(tags[valid & raster.reaches(block.window)])
                self._under_rasters.update(dict(enumerate(counts.tolist())))
            yield block, tags

    def _off_gaps(self, block: Spot, tags: np.ndarray) -> np.ndarray:
        """Takes the labels off the image's no-data, and gives where it has data."""
        scene = self.scenes[block.scene]
        if not (tags.any() and scene.may_have_gaps):
            return np.ones(tags.shape, bool)
        valid = scene.read(block.window).valid
        if (lost := ~valid & (tags > IMPLIED_OTHER)).any():
            problem = Problem("on no-data", "", "", self._box(block, lost), scene.grid.crs)
            self.findings.note(problem, int(lost.sum()))
            if isinstance(scene, Scene) and scene.may_lack_bands:
                self.findings.lacking += scene.lacking(block.window, lost)
        tags[~valid] = UNDRAWN
        return valid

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
