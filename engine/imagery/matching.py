"""Which bands of a scene feed which inputs of a network."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ..arrays.expectation import Expectation
from ..contract.errors import DcamError, listing
from ..contract.feedback import Feedback
from ..contract.jobs import Raster
from ..geo.bands import ALPHA
from ..geo.roles import VISIBLE, are_alike, are_comparable
from .scene import Scene


def open_scene(raster: Raster, numbers: Sequence[int] = ()) -> Scene:
    """With these band numbers. By default: red, green and blue, then the rest."""
    scene = Scene(raster)
    if numbers and scene.source.palette is not None and not raster.more_bands:
        return scene
    if not set(numbers) <= set(range(1, len(scene.all_bands) + 1)) or not (numbers or scene.chosen):
        raise DcamError(
            "{path} has {count} bands, so bands {bands} cannot be read. Set BANDS.",
            path=scene.path,
            count=len(scene.all_bands),
            bands=list(numbers),
        )
    roles = [band.role for band in scene.all_bands]
    scene.chosen = [number - 1 for number in numbers] or _colours_first(scene.chosen, roles)
    return scene


def open_for(
    model: Expectation, raster: Raster, numbers: Sequence[int], feedback: Feedback
) -> Scene:
    """As the model reads imagery, unless band numbers are given."""
    scene = open_scene(raster, numbers)
    scene.reads_stored_values = model.reads_stored_values
    if not numbers:
        scene.chosen = _as_trained(model, scene)
        if scene.chosen != scene.offered:
            titles = listing(map(scene.title, scene.chosen), 30)
            feedback.info("Reading bands {bands} of {path}.", bands=titles, path=scene.path)
    if scene.count != model.band_count:
        raise _wrong_count(model.band_count, scene.count, scene)
    return scene


def positions_of(scene: Scene) -> tuple[int, ...]:
    """Of the chosen bands, from 1. Alpha does not count, since only some files of a kind have it."""
    counted = sorted({*scene.offered, *scene.chosen})
    return tuple(counted.index(index) + 1 for index in scene.chosen)


def matched(roles: Sequence[str], positions: Sequence[int], scene: Scene) -> list[int]:
    """For each input, the band of its role; where either role is unknown, the band in its place."""
    offered = list(range(len(scene.all_bands))) if ALPHA in roles else scene.offered
    found = {index: scene.all_bands[index].role for index in offered}
    usual = [offered[position - 1] if position <= len(offered) else None for position in positions]
    picked: dict[int, int] = {}
    rules: tuple[Callable[[str, int, int | None], bool], ...] = (
        lambda role, index, place: role == found[index] != "" and index == place,
        lambda role, index, place: role == found[index] != "",
        lambda role, index, place: are_alike(role, found[index]),
        lambda role, index, place: index == place and not are_comparable(role, found[index]),
        lambda role, index, place: not role and len(offered) == len(roles),
    )
    for fits in rules:
        for number, (role, place) in enumerate(zip(roles, usual, strict=True)):
            free = (i for i in offered if i not in picked.values() and fits(role, i, place))
            if number not in picked and (index := next(free, None)) is not None:
                picked[number] = index
    lacking = [role for number, role in enumerate(roles) if number not in picked]
    if len(offered) < len(roles) or not all(lacking):
        raise _wrong_count(len(roles), len(offered), scene)
    if lacking:
        raise DcamError(
            "The model reads {wanted}, but {path} has no band for {lacking}. Its bands are {bands}. "
            "Add the band with MORE_BANDS or, if the file's marks are wrong, set BANDS.",
            wanted=listing((role or "?" for role in roles), 30),
            path=scene.path,
            lacking=listing(lacking),
            bands=listing(map(scene.title, offered), 30),
        )
    return [picked[number] for number in range(len(roles))]


def _as_trained(model: Expectation, scene: Scene) -> list[int]:
    count, bands = model.band_count, scene.all_bands
    positions = model.bands or range(1, count + 1)
    goes_by_place = not (model.bands or (model.roles and all(model.roles)))
    if goes_by_place and scene.raster.more_bands and scene.count > count:
        raise _wrong_count(count, scene.count, scene)  # the first ones need not be the meant ones
    if any(model.roles):
        is_found = any(are_alike(role, band.role) for role in model.roles for band in bands)
        if is_found or model.bands or count >= min(scene.count, 3):
            return matched(model.roles, positions, scene)
        return scene.chosen
    # Formats 1 and 2 knew a file's marks, but not its descriptions.
    marks = [band.mark for band in bands]
    roles = [band.role if model.roles else band.mark for band in bands]
    if model.bands:
        return _remembered(model, scene, roles)
    is_photograph = count == 3 and model.scaling.eight_bit and len(model.visible) == 3
    if is_photograph and scene.count > 3:
        roles = [band.role for band in bands]
    if is_photograph and any(are_comparable("red", role) for role in roles):
        return matched(VISIBLE, positions, scene)
    order = _colours_first(sorted(scene.chosen), marks)
    return order[:count] if count >= 3 else order


def _remembered(model: Expectation, scene: Scene, roles: list[str]) -> list[int]:
    """Bands that were chosen by number from a file with no roles, unless this file's contradict them."""
    offered = scene.offered if model.roles else range(len(roles))
    if max(model.bands) > len(offered):
        raise _wrong_count(max(model.bands), len(offered), scene)
    chosen = [offered[position - 1] for position in model.bands]
    own = [roles[index] for index in chosen]
    if sorted(own) == sorted(VISIBLE):
        return _colours_first(chosen, roles)
    visible = tuple(number for number, role in enumerate(own) if role in VISIBLE)
    if model.roles:
        agrees = not any(own) or chosen == _colours_first(offered, roles)[: len(chosen)]
    else:
        agrees = model.visible == (visible or tuple(range(min(len(own), 3))))
    if not agrees:
        raise DcamError(
            "The model was trained with BANDS={numbers}, but in {path} those are {bands}. Set BANDS.",
            numbers=",".join(map(str, model.bands)),
            path=scene.path,
            bands=listing(map(scene.title, chosen), 30),
        )
    return chosen


def _colours_first(indices: Sequence[int], roles: Sequence[str]) -> list[int]:
    colours = [next((i for i in indices if roles[i] == role), None) for role in VISIBLE]
    first = [] if None in colours else [index for index in colours if index is not None]
    return first + [index for index in indices if index not in first]


def _wrong_count(wanted: int, count: int, scene: Scene) -> DcamError:
    return DcamError(
        "The model reads {wanted} bands, but {path} gives {count}. Add bands with MORE_BANDS, choose "
        "them with BANDS, or train a model on imagery of this kind.",
        wanted=wanted,
        path=scene.path,
        count=count,
    )
