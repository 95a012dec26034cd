"""A map's objects, matched one to one with those of the reference."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import astuple, dataclass

import numpy as np
import shapely

from ..contract.classes import UNLABELLED, is_a_building
from ..contract.window import Window
from ..labels.label_map import BLOCK, LabelMap, Spot
from ..labels.survey import Survey
from .population import Population

_LEAST_IOU = 0.5


@dataclass(frozen=True)
class ObjectScores:
    mapped: int
    drawn: int
    matched: int

    @property
    def f1(self) -> float:
        return 2 * self.matched / (self.mapped + self.drawn)


class DrawnObjects:
    """The reference's polygons of one class. Any object counts where its middle may be scored."""

    def __init__(
        self, population: Population, survey: Survey, reference: LabelMap, index: int
    ) -> None:
        self._population, self._survey, self._reference = population, survey, reference
        self.index, self.land_class = index, survey.classes[index]
        frame = shapely.box(*population.classes.grid.window.bounds)
        objects, found = population.classes.objects.get(index), [np.empty(0, object)]
        for block in survey.blocks_of(reference, index):
            shapes = shapely.get_parts(survey.polygons(block, index) & frame)
            shapes = shapes[shapely.area(shapes) > (objects.least if objects else 0)]
            found.append(shapes[self._are_scored(shapes, block.window)])
        self.shapes = np.concatenate(found)

    def scores(self, batches: Iterable[np.ndarray]) -> ObjectScores:
        tree, count = shapely.STRtree(self.shapes), 0
        is_found = np.zeros(len(self.shapes), bool)
        for shapes in batches:
            counts = np.zeros(len(shapes), bool)
            own, other = tree.query(shapes, "intersects")
            areas = np.array([shapely.area(shapes)[own], shapely.area(self.shapes[other])])
            may_match = areas.min(0) >= _LEAST_IOU * areas.max(0)
            own, other, total = own[may_match], other[may_match], areas.sum(0)[may_match]
            shared = shapely.area(shapes[own] & self.shapes[other])
            is_match = shared >= _LEAST_IOU * (total - shared)
            for mine, theirs in zip(own[is_match], other[is_match], strict=True):
                if not (counts[mine] or is_found[theirs]):
                    counts[mine] = is_found[theirs] = True
            corners = _middles(shapes) // BLOCK * BLOCK
            for left, top in np.unique(corners, axis=0).tolist():
                window = Window(left, top, BLOCK, BLOCK) & self._population.classes.grid.window
                if Spot(0, window) in self._reference.counts:
                    here = (corners == (left, top)).all(1)
                    counts[here] |= self._are_scored(shapes[here], window)
            count += int(counts.sum())
        return ObjectScores(count, len(self.shapes), int(is_found.sum()))

    def _are_scored(self, shapes: np.ndarray, block: Window) -> np.ndarray:
        truth = self._survey.lookup.take(self._reference.read(Spot(0, block)))
        is_scored = (truth != UNLABELLED) & (self._population.read(block) != UNLABELLED)
        places = _middles(shapes) - block.bounds[:2]
        is_here = ((places >= 0) & (places < (block.width, block.height))).all(1)
        is_here[is_here] = is_scored[places[is_here, 1], places[is_here, 0]]
        return is_here


def drawn_objects(
    population: Population, survey: Survey, reference: LabelMap
) -> list[DrawnObjects]:
    """Of the buildings, and of any other class that the map has as objects."""
    mapped = population.classes.classes
    found = (
        DrawnObjects(population, survey, reference, index)
        for index, each in enumerate(mapped)
        if index in population.classes.objects or is_a_building(each.key)
    )
    return [each for each in found if len(each.shapes)]


def headline(scores: Collection[ObjectScores]) -> dict[str, float]:
    """Over all their classes."""
    if not scores:
        return {}
    total = ObjectScores(*map(sum, zip(*map(astuple, scores), strict=True)))
    return {"OBJECT_F1": total.f1, "OBJECT_COUNT": total.mapped, "REFERENCE_COUNT": total.drawn}


def _middles(shapes: np.ndarray) -> np.ndarray:
    return shapely.get_coordinates(shapely.point_on_surface(shapes)).astype(int)
