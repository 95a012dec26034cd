"""The job that turns a class raster into deliverable polygons."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any

import numpy as np
import shapely

from .. import limits
from ..errors import DcamError
from ..feedback import Feedback
from ..imagery.class_raster import ClassRaster
from ..imagery.gdal_setup import limit_cache
from ..imagery.grid import Grid
from ..jobs import Vectorize
from ..outputs import staged
from ..paths import VECTOR_DRIVERS, require_suffix
from . import styles
from .class_layers import FIELDS, PolygonTable
from .confidence import Confidence
from .layer_writer import styled_layer
from .outlines import squared_off
from .tracing import Polygons, Tracing


def vectorize(job: Vectorize, feedback: Feedback) -> dict[str, Any]:
    outputs = [job.output, job.outlines, job.centre_lines]
    require_suffix(outputs, VECTOR_DRIVERS)
    limit_cache(64)
    inputs = [job.classes.path, job.confidence.path if job.confidence else ""]
    with staged(outputs, inputs) as staging, ExitStack() as stack:
        classes = ClassRaster(job.classes)
        grid, table = classes.grid, PolygonTable(classes)
        confidence = Confidence(job.confidence, classes) if job.confidence else None
        building = _index(classes, "building") if job.outlines else -1
        road = _index(classes, "road") if job.centre_lines else -1
        fields = FIELDS | ({"confidence": float} if confidence else {})
        style = styles.categorized(classes.classes)
        layer = stack.enter_context(
            styled_layer(staging.path(job.output), grid.crs, "Polygon", fields, style)
        )
        if job.outlines:
            style = styles.fill(classes.classes[building].color)
            outlines = stack.enter_context(
                styled_layer(staging.path(job.outlines), grid.crs, "Polygon", FIELDS, style)
            )
        traced = Tracing(
            classes, range(len(classes.classes)), job.min_area, staging.scratch, feedback
        )

        def batches() -> Iterator[tuple[Polygons, np.ndarray]]:
            for polygons in traced.polygons():
                if job.outlines:
                    buildings = polygons.of_class(building)
                    table.add(
                        outlines, Polygons(squared_off(buildings.shapes, grid), buildings.indices)
                    )
                yield (
                    polygons,
                    confidence.means(polygons.shapes)[None]
                    if confidence
                    else np.empty((0, len(polygons.shapes))),
                )

        for polygons, columns in (
            _simplified(batches(), job.simplify, grid) if job.simplify else batches()
        ):
            table.add(layer, polygons, *columns.tolist())
        if job.centre_lines:
            from .centre_lines import write_centre_lines

            write_centre_lines(
                staging.path(job.centre_lines),
                traced.mask_of(road),
                grid,
                classes.classes[road],
                feedback,
            )
    return {"POLYGONS": layer.count}


def _index(classes: ClassRaster, name: str) -> int:
    """Of the named class; in a map of one nameless class against the background, of that one."""
    keys = [land_class.key for land_class in classes.classes]
    if name in keys:
        return keys.index(name)
    if len(keys) == 2 and keys[0] in (0, "other") and isinstance(keys[1], int):
        return 1
    raise DcamError("{path} has no class named “{name}”.", path=classes.source.path, name=name)


def _simplified(
    batches: Iterator[tuple[Polygons, np.ndarray]], metres: float, grid: Grid
) -> Iterator[tuple[Polygons, np.ndarray]]:
    """The whole coverage at once, so that neighbours keep sharing their edges."""
    parts, vertices = [], 0
    for polygons, columns in batches:
        parts.append((polygons.shapes, polygons.indices, columns))
        vertices += int(shapely.get_num_coordinates(polygons.shapes).sum())
        limits.require_at_most(
            vertices, limits.SIMPLIFY_VERTICES, "The map to simplify", "vertices"
        )
    if parts:
        shapes, indices, columns = (
            np.concatenate(part, axis=-1) for part in zip(*parts, strict=True)
        )
        tolerance = metres / np.sqrt(grid.centre_pixel[2])
        yield (
            Polygons(
                shapely.coverage_simplify(shapes, tolerance, simplify_boundary=False), indices
            ),
            columns,
        )
