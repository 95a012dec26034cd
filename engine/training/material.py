"""The scenes and labels of a training run: opened, checked, and split for scoring."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from ..arrays.scaling import Scaling, valid_values
from ..contract.classes import UNLABELLED
from ..contract.errors import DcamError, listing
from ..contract.feedback import Feedback
from ..contract.jobs import Labels, Raster, Train, Training, Vector
from ..geo.shapes import Region
from ..labels.label_map import LabelMap, Spot
from ..labels.survey import Survey
from ..maps.footprint import boxes_on, places_on, region_of
from ..model.card import ModelCard
from ..model.places import Whereabouts
from ..network.design import CELL
from .crops import Batch, Crops
from .ground import SharedGround
from .holdout import hide, split_holdout
from .objects import footprints_for
from .scenes import open_scenes, require_no_band_files

_BLOCKS_A_CLASS = 2_000  # 131 Mpx: with a denser cadastre, a random share of it is used
_MOST_SCORED_BLOCKS = 400
_CONTEXT = 32  # pixels of imagery around a scored block
_DECODE_FROM_PIXELS = 2**18
_MOST_DECODED_PIXELS = 2**31
_FEW_SCENES = 20
_FEW_PIXELS, _FEW_SHARE, _FEW_SHAPES = 1_000_000, 0.25, 500
_SAMPLED_BLOCKS = 200


@dataclass(frozen=True)
class Labelling:
    images: Sequence[Raster]
    labels: Labels
    label_rasters: Sequence[Raster] = ()  # one for each image
    validation: Vector | None = None

    @classmethod
    def of(cls, job: Train) -> Labelling:
        return cls(job.images, job.labels, validation=job.validation)

    @property
    def files(self) -> list[str]:
        more = (band for image in self.images for band in image.more_bands)
        return [raster.path for raster in (*self.images, *more, *self.label_rasters)]


class Material:
    def __init__(
        self,
        labelling: Labelling,
        options: Training,
        base: ModelCard | None,
        feedback: Feedback,
        every_block: bool = False,
        deadline: float = math.inf,
    ) -> None:
        labels = labelling.labels
        if not labelling.label_rasters:
            require_no_band_files(labelling.images)
        self.scenes = open_scenes(labelling.images, options, base, feedback)
        self.survey = survey = Survey(self.scenes, labels, feedback)
        most_blocks = None if every_block else _BLOCKS_A_CLASS
        self.training = survey.read(labels, labelling.label_rasters, most_blocks, deadline=deadline)
        self.held_out = LabelMap()
        if labelling.validation:
            self.held_out = survey.read(
                Labels((labelling.validation,), line_width=labels.line_width)
            )
        survey.classify([self.training, self.held_out], base.classes if base else ())
        self.has_few_labels = self._are_few(not (labels.raster or labelling.label_rasters))
        self._whereabouts = base and Whereabouts(base)
        self._seen_by_base = cache(self._ground_of_base)
        if labelling.validation:
            hide(self.training, self.held_out)
        elif not self.has_few_labels:
            self.held_out = split_holdout(
                self.training,
                survey.class_pixels,
                options.seed,
                SharedGround(self.scenes, share_labels=not labelling.label_rasters),
                self._was_seen_by_base,
            )
        is_placed = not self._whereabouts or places_on(self._whereabouts, self.scenes[0].source)[1]
        if not (is_placed or labelling.validation):
            feedback.info(
                "It cannot be known here where the base model's labels lay. If they lay on this "
                "ground, its scores flatter."
            )
        self.training_pixels = survey.class_pixels(self.training.totals())
        self.held_out_pixels = survey.class_pixels(self.held_out.totals())
        if not self.training_pixels.any():
            raise DcamError("The validation labels cover all the training labels.")
        footprints = footprints_for(
            options.objects, survey, self.training, self.has_few_labels, feedback
        )
        self.objects = [each.object_class for each in footprints]
        self.rims = LabelMap()
        for each in footprints:
            each.paint(self.rims)

    @property
    def labelled_area(self) -> int:
        return sum(block.window.pixels for block in self.training.counts)

    def tell(self, feedback: Feedback) -> None:
        self.survey.findings.tell(feedback)
        classes = self.survey.classes
        feedback.info(
            "Classes: {classes}.",
            classes=listing((f"{c.code} {c.name}".strip() for c in classes), 30),
        )
        if codes := {each.code for each in self.objects}:
            feedback.info(
                "Learning to tell apart the objects of: {classes}.",
                classes=listing(each.title for each in classes if each.code in codes),
            )
        unscored = [
            c.title for c, held in zip(classes, self.held_out_pixels, strict=True) if not held
        ]
        if unscored and (self.held_out.counts or not self.has_few_labels):
            feedback.warn(
                "These classes have too few labels to keep some aside, so they are not scored: "
                "{classes}.",
                classes=listing(unscored),
            )

    def allow_random_access(self, scratch: Path) -> None:
        allowance = _MOST_DECODED_PIXELS
        for scene in sorted(self.scenes, key=lambda scene: -scene.native.window.pixels):
            if allowance > 0 and scene.native.window.pixels > _DECODE_FROM_PIXELS:
                allowance -= scene.native.window.pixels
                scene.allow_random_access(scratch)

    def holdout(self) -> list[Batch]:
        return self._framed(self.held_out, list(self.held_out.counts))

    def new_to_base(self) -> list[Batch]:
        """Some of the training labels that the base model never saw."""
        blocks = [block for block in self.training.counts if not self._was_seen_by_base(block)]
        return self._framed(self.training, blocks[:: 1 + len(blocks) // _SAMPLED_BLOCKS])

    def repeats_base(self) -> bool:
        """Whether the labels lie mostly where the base model's did."""
        return 2 * sum(map(self._was_seen_by_base, self.training.counts)) > len(
            self.training.counts
        )

    def scaling(self) -> Scaling:
        """From the labelled blocks. All scenes must be of one kind.

        Among many small scenes, some are all lake or all snow, so there the data type tells kinds apart.
        """
        kinds: dict[object, list[Spot]] = {}
        for block in self.training.counts:
            kind = (
                block.scene if len(self.scenes) <= _FEW_SCENES else self.scenes[block.scene].dtype
            )
            kinds.setdefault(kind, []).append(block)
        samples = {}
        for blocks in kinds.values():
            chosen = blocks[:: 1 + len(blocks) * len(kinds) // _SAMPLED_BLOCKS]
            first = self.scenes[chosen[0].scene]
            patches = (self.scenes[scene].read(window) for scene, window in chosen)
            samples[first.path] = valid_values(patches, first.count)
        scalings = {path: Scaling.measure(values) for path, values in samples.items()}
        typical = sorted(scalings.values(), key=lambda each: each.high)[len(scalings) // 2]
        for path, scaling in scalings.items():
            typical.require_suited(scaling, path)
        return Scaling.measure(np.hstack(list(samples.values())))

    def reader(self, labels: LabelMap) -> Crops:
        return Crops(self.scenes, labels, self.survey.lookup, self.survey.tags.sources(), self.rims)

    def _are_few(self, are_drawn: bool) -> bool:
        """However large, a few shapes are few labels, unless they map some ground completely."""
        labelled = mapped = 0
        for block, counts in self.training.counts.items():
            pixels = self.survey.class_pixels(counts)
            labelled += int(pixels.sum())
            if np.count_nonzero(pixels) > 1 and 2 * pixels.sum() > block.window.pixels:
                mapped += int(pixels.sum())
        telling = mapped if are_drawn and self.survey.shapes <= _FEW_SHAPES else labelled
        ground = sum(scene.window.pixels for scene in self.scenes)
        return telling < _FEW_PIXELS and labelled < _FEW_SHARE * ground

    def _framed(self, labels: LabelMap, blocks: list[Spot]) -> list[Batch]:
        """Each scored block, with some imagery around it."""
        if not self.survey.class_pixels(labels.totals()).any():
            return []
        reader, batches = self.reader(labels), []
        for scene, window in blocks[:: 1 + len(blocks) // _MOST_SCORED_BLOCKS]:
            width, height = (side + -side % CELL for side in (window.width, window.height))
            frame = replace(window, width=width, height=height).grown(_CONTEXT)
            batch = reader.read(Spot(scene, frame))
            own = batch.labels[0][window.within(frame)].copy()
            batch.labels[:] = UNLABELLED
            batch.labels[0][window.within(frame)] = own
            batches.append(batch)
        return batches

    def _was_seen_by_base(self, spot: Spot) -> bool:
        return self._seen_by_base(spot.scene).overlaps(spot.window)

    def _ground_of_base(self, number: int) -> Region:
        scene = self.scenes[number]
        places = places_on(self._whereabouts, scene.source)[0] if self._whereabouts else []
        return region_of(boxes_on((each for each in places if not each.is_held_out), scene.grid))
