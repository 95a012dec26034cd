"""Which classes a model is to map one object at a time."""

from __future__ import annotations

from ..contract.classes import fold, is_a_building, key_of
from ..contract.errors import DcamError, listing
from ..contract.feedback import Feedback
from ..labels.footprints import Footprints
from ..labels.label_map import LabelMap
from ..labels.survey import Survey

_FEWEST = 5
_LEAST_SIDE, _MOST_METRES = 6, 40  # of a typical building: in pixels, and on the ground
_LEAST_CONTRAST = 1.3


def footprints_for(
    asked: str, survey: Survey, labels: LabelMap, are_few: bool, feedback: Feedback
) -> list[Footprints]:
    keys = [each.key for each in survey.classes]
    if fold(asked) == "none":
        return []
    if fold(asked) in ("auto", ""):
        indices = [n for n, key in enumerate(keys) if is_a_building(key)]
        found = (Footprints(survey, labels, index) for index in indices)
        return [each for each in found if _are_whole(each, survey, are_few, feedback)]
    chosen = {}
    for name in filter(None, map(str.strip, asked.split(","))):
        if (key := key_of(name)) not in keys:
            raise DcamError(
                "OBJECTS names “{name}”, but the classes are {classes}.",
                name=name,
                classes=listing((each.title for each in survey.classes), 30),
            )
        chosen[key] = Footprints(survey, labels, keys.index(key))
        if not len(chosen[key].areas):
            raise DcamError(
                "OBJECTS names “{name}”, which needs labels with a polygon around each object.",
                name=name,
            )
    return list(chosen.values())


def _are_whole(footprints: Footprints, survey: Survey, are_few: bool, feedback: Feedback) -> bool:
    """Others are districts, or strokes and patches on roofs, whose outlines follow nothing."""
    if len(footprints.areas) < _FEWEST or footprints.side < _LEAST_SIDE:
        return False
    if footprints.side * (survey.scenes[0].grid.resolution or 0) > _MOST_METRES:
        return False
    if are_few and footprints.contrast() < _LEAST_CONTRAST:
        feedback.info(
            "The building labels do not seem to outline whole buildings, so buildings that touch "
            "will be one polygon. If they do, name the class in OBJECTS."
        )
        return False
    return True
