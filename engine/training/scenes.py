"""The scenes of a training run, opened so that they all give the same bands at one resolution."""

from __future__ import annotations

import re
import statistics
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path

from ..contract.errors import DcamError, listing
from ..contract.feedback import Feedback
from ..contract.jobs import Raster, Training
from ..geo.roles import roles_of_files
from ..geo.shapes import outline_on
from ..imagery.matching import matched, open_for, open_scene, positions_of
from ..imagery.scene import Scene
from ..model.card import ModelCard

_MOST_BAND_FILES = 32


def open_scenes(
    images: Sequence[Raster], options: Training, base: ModelCard | None, feedback: Feedback
) -> list[Scene]:
    if not images:
        raise DcamError("There is no image to train on.")
    if base:
        expects = replace(base, reads_stored_values=False)  # as the new model will
        scenes = [open_for(expects, image, options.bands, feedback) for image in images]
    else:
        scenes = [open_scene(image, options.bands) for image in images]
        _match_bands(scenes, by_role=not options.bands)
        _drop_void_bands(scenes, feedback)
    known = [metres for scene in scenes if (metres := scene.native.resolution)]
    resolution = options.resolution or (base and base.resolution)
    for scene in scenes if known or options.resolution else ():
        scene.resample_to(resolution or statistics.median_low(known), bool(options.resolution))
    return scenes


def require_no_band_files(images: Sequence[Raster]) -> None:
    """Files of one band over the same ground are bands of one image, unless they show otherwise."""
    scenes = [Scene(image) for image in images[:_MOST_BAND_FILES] if len(images) > 1]
    singles = [scene for scene in scenes if len(scene.offered) == 1]
    for one, other in combinations(singles, 2):
        paths = one.path, other.path
        roles = [
            s.bands[0].role or role
            for s, role in zip((one, other), roles_of_files(paths), strict=True)
        ]
        dates = {
            tuple(re.findall(r"(?:19|20)\d\d[-_\d]*\d|(?:19|20)\d\d", Path(path).stem))
            for path in paths
        }
        if all(roles):
            are_bands = roles[0] != roles[1]
        else:
            are_bands = len(dates) == 1 and one.fingerprint != other.fingerprint
        if are_bands and outline_on(other.native, one.native).area > 0.9 * one.native.window.pixels:
            raise DcamError(
                "{first} and {other} look like two bands of one image. Give further bands as "
                "MORE_BANDS. MORE_INPUTS is for further images; if these are two dates of one "
                "band, put the year in their names.",
                first=one.path,
                other=other.path,
            )


def _match_bands(scenes: Sequence[Scene], by_role: bool) -> None:
    first = scenes[0]
    roles, positions = [band.role for band in first.bands], positions_of(first)
    for scene in scenes[1:]:
        if scene.count != first.count:
            raise DcamError(
                "{first} has {count} bands but {other} has {other_count}. Choose some with BANDS or, "
                "if these are further bands of one image, give them as MORE_BANDS.",
                first=first.path,
                count=first.count,
                other=scene.path,
                other_count=scene.count,
            )
        if by_role and any(roles):
            scene.chosen = matched(roles, positions, scene)


def _drop_void_bands(scenes: Sequence[Scene], feedback: Feedback) -> None:
    void = set(range(scenes[0].count))  # inputs
    for scene in scenes:
        if void:
            found = scene.void_bands() if scene.may_lack_bands else set()
            void = {number for number in void if scene.chosen[number] in found}
    if void:
        titles = listing(scenes[0].title(scenes[0].chosen[number]) for number in sorted(void))
        feedback.warn("Band {band} has no value anywhere, and is left out.", band=titles)
    for scene in scenes:
        scene.chosen = [index for number, index in enumerate(scene.chosen) if number not in void]
