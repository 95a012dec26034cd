"""Drawing a stratified random sample of a map, and recognising it when it comes back."""

from __future__ import annotations

import zlib
from typing import Any

import numpy as np
import shapely

from ..errors import DcamError
from ..feedback import Feedback
from ..imagery.class_raster import ClassRaster
from ..imagery.gdal_setup import limit_cache
from ..imagery.shapes import onto_grid
from ..jobs import REFERENCE_FIELD, SAMPLE_FIELD, SamplePoints, Vector, is_seal
from ..labels.features import FeatureReader
from ..outputs.staging import staged
from . import styles
from .estimators import allocate
from .layer_writer import styled_layer
from .population import Population


def sample_points(job: SamplePoints, feedback: Feedback) -> dict[str, Any]:
    limit_cache(64)
    with staged(job) as staging:
        classes = ClassRaster(job.classes)
        population = Population(classes, feedback, job.model)
        pixels = population.census.pixels
        if not pixels.any():
            raise DcamError(
                "The training labels cover the whole map, so nothing is left to sample."
            )
        rng = np.random.default_rng(job.seed)
        wanted = allocate(pixels.sum(axis=0), job.count, job.least_per_class)
        ranks = [
            rng.choice(total, n, replace=False)
            for total, n in zip(pixels.sum(axis=0), wanted, strict=True)
        ]
        found = []
        for window, counts, before in zip(
            classes.windows(), pixels, pixels.cumsum(axis=0) - pixels, strict=True
        ):
            here = [
                r[(r >= 0) & (r < n)]
                for r, n in zip(map(np.subtract, ranks, before), counts, strict=True)
            ]
            indices = population.read(window) if any(map(len, here)) else None
            for index in np.flatnonzero(list(map(len, here))):
                rows, columns = np.divmod(
                    np.flatnonzero(indices == index)[here[index]], window.width
                )
                found.append(np.column_stack([columns + window.left, rows + window.top]))
        points = rng.permutation(np.concatenate(found))  # so that the order tells nothing
        fields: dict[str, type] = {REFERENCE_FIELD: str, SAMPLE_FIELD: str}
        style = styles.sample_form(classes.classes)
        with styled_layer(staging.layers["output"], classes.grid, "Point", fields, style) as layer:
            seal = _seal(population, points)
            layer.add(
                shapely.points(classes.grid.to_world(points + 0.5)),
                [None] * len(points),
                [seal] * len(points),
            )
    return {"POINTS": len(points)} | staging.sources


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
        return "The points were drawn from another map."
    if seals != {_seal(population, np.floor(points))}:
        return "Points were moved, added or removed after the sample was drawn."
    if answered < len(points):
        return f"{len(points) - answered} of the {len(points)} points have no class yet."
    return ""


def _seal(population: Population, points: np.ndarray) -> str:
    """Names the map and the set of pixels that was drawn from it."""
    ordered = points[np.lexsort(points.T)].astype("<i8")
    return f"{population.census.checksum}-{zlib.crc32(ordered.tobytes()):08x}"
