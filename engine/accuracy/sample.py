"""Drawing a stratified random sample of a map, and recognising it when it comes back."""

from __future__ import annotations

import zlib

import numpy as np
import shapely

from ..contract.errors import DcamError
from ..contract.jobs import SAMPLE_FIELD, Vector, is_seal
from ..contract.language import translated
from ..geo.features import FeatureReader
from ..geo.shapes import onto_grid
from .estimators import allocate
from .population import Population


def drawn(population: Population, count: int, least_per_class: int, seed: int) -> np.ndarray:
    """The column and row of each pixel of the sample."""
    pixels = population.census.pixels
    if not pixels.any():
        raise DcamError("The training labels cover the whole map, so nothing is left to sample.")
    rng = np.random.default_rng(seed)
    wanted = allocate(pixels.sum(axis=0), count, least_per_class)
    ranks = [
        rng.choice(total, n, replace=False)
        for total, n in zip(pixels.sum(axis=0), wanted, strict=True)
    ]
    found = []
    for window, counts, before in zip(
        population.classes.windows(), pixels, pixels.cumsum(axis=0) - pixels, strict=True
    ):
        here = [
            r[(r >= 0) & (r < n)]
            for r, n in zip(map(np.subtract, ranks, before), counts, strict=True)
        ]
        indices = population.read(window) if any(map(len, here)) else None
        for index in np.flatnonzero(list(map(len, here))):
            rows, columns = np.divmod(np.flatnonzero(indices == index)[here[index]], window.width)
            found.append(np.column_stack([columns + window.left, rows + window.top]))
    return rng.permutation(np.concatenate(found))  # so that the order tells nothing


def why_not_a_sample(vector: Vector, population: Population, answered: int) -> str | None:
    """Empty for a whole, filled-in sample of this map; None for a layer that never was a sample."""
    reader = FeatureReader(vector)
    if SAMPLE_FIELD not in reader.field_names:
        return None
    batches = list(reader.batches([SAMPLE_FIELD]))
    seals = {seal for batch in batches for seal in batch.fields[SAMPLE_FIELD]}
    if not any(map(is_seal, seals)):
        return None
    shapes = np.concatenate([batch.shapes for batch in batches])
    points = shapely.get_coordinates(onto_grid(shapes, reader.crs, population.classes.grid))
    if not any(str(seal).startswith(population.census.checksum) for seal in seals):
        return translated("The points were drawn from another map.")
    if seals != {seal_of(population, np.floor(points))}:
        return translated("Points were moved, added or removed after the sample was drawn.")
    if answered < len(points):
        return translated("{missing} of the {count} points have no class yet.").format(
            missing=len(points) - answered, count=len(points)
        )
    return ""


def seal_of(population: Population, points: np.ndarray) -> str:
    """Names the map and the set of pixels that was drawn from it."""
    ordered = points[np.lexsort(points.T)].astype("<i8")
    return f"{population.census.checksum}-{zlib.crc32(ordered.tobytes()):08x}"
