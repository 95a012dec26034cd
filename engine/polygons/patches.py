"""Joining the patches of successive strips. Only those that reach the last row are held."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from ..arrays.graphs import components
from ..contract.classes import UNLABELLED
from .corners import Strip


class Patches(NamedTuple):
    """Whole ones, numbered from 0."""

    values: np.ndarray
    corners: np.ndarray
    owners: np.ndarray


def framed(strips: Iterable[np.ndarray]) -> Iterator[tuple[np.ndarray, int]]:
    """Each with the row above it and no data at its sides, and its top. An empty row ends them."""
    top, above = 0, None
    for strip in strips:
        rows = np.pad(strip, ((1, 0), (1, 1)), constant_values=UNLABELLED)
        if above is not None:
            rows[0] = above
        yield rows, top
        top, above = top + len(strip), rows[-1]
    if above is not None:
        yield np.stack([above, np.full_like(above, UNLABELLED)]), top


def whole_patches(strips: Iterable[Strip]) -> Iterator[Patches]:
    held: list[list[np.ndarray]] = []  # the corners of each open patch
    above = np.empty(0, int)  # which of those each run of the last row is part of
    for strip in strips:
        count = len(strip.values)
        joined = components(count + len(held), strip.first, count + above)
        is_open = np.zeros(joined.max(initial=-1) + 1, bool)
        is_open[joined[strip.last]] = True
        numbers = np.where(is_open, is_open.cumsum(), (~is_open).cumsum()) - 1
        values = np.zeros(len(is_open), np.uint8)
        values[joined[:count]] = strip.values

        owners = joined[strip.owners]
        stays = is_open[owners]
        waiting = _grouped(strip.corners[stays], numbers[owners[stays]], int(is_open.sum()))
        corners, whose = [strip.corners[~stays]], [numbers[owners[~stays]]]
        for patch, parts in zip(joined[count:].tolist(), held, strict=True):
            if is_open[patch]:
                waiting[numbers[patch]] += parts
            else:
                corners += parts
                whose.append(np.full(sum(map(len, parts)), numbers[patch]))
        held, above = waiting, numbers[joined[strip.last]]
        if not is_open.all():
            yield Patches(values[~is_open], np.concatenate(corners), np.concatenate(whose))


def _grouped(corners: np.ndarray, owners: np.ndarray, count: int) -> list[list[np.ndarray]]:
    """Copies, so that a patch that stays open for long holds no other's memory."""
    ends = np.bincount(owners, minlength=count).cumsum()
    parts = np.split(corners[np.argsort(owners, kind="stable")], ends)[:count]
    return [[part.copy()] if len(part) else [] for part in parts]
