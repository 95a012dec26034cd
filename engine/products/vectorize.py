"""The job that turns a class raster into deliverable polygons."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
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
from ..outputs.staging import staged
from . import styles
from .class_layers import FIELDS, PolygonTable
from .confidence import Confidence
from .layer_writer import LayerWriter, styled_layer
from .outlines import squared_off
from .tracing import Polygons, Tracing


def vectorize(job: Vectorize, feedback: Feedback) -> dict[str, Any]:
    limit_cache(64)
    with staged(job) as staging, ExitStack() as stack:
        raster = ClassRaster(job.classes)
        classes, grid, table = raster.classes, raster.grid, PolygonTable(raster)
        confidence = Confidence(job.confidence, raster) if job.confidence else None
        building = _index(raster, "building") if job.outlines else -1
        road = _index(raster, "road") if job.centre_lines else -1

        def open_layer(output: str, fields: dict[str, type], style: str) -> LayerWriter:
            return stack.enter_context(
                styled_layer(staging.layers[output], grid, "Polygon", fields, style)
            )

        fields = FIELDS | ({"confidence": float} if confidence else {})
        layer = open_layer("output", fields, styles.categorized(classes))
        if job.outlines:
            outlines = open_layer("outlines", FIELDS, styles.fill(classes[building].color))
        traced = Tracing(raster, range(len(classes)), job.min_area, staging.scratch, feedback)
        stack.callback(traced.close)

        def batches() -> Iterator[Polygons]:
            for polygons in traced.polygons():
                if job.outlines:
                    roofs = polygons.of_class(building)
                    table.add(outlines, replace(roofs, shapes=squared_off(roofs.shapes, grid)))
                means = confidence.means(polygons.shapes).tolist() if confidence else []
                yield replace(polygons, confidence=means)

        for polygons in _simplified(batches(), job.simplify, grid) if job.simplify else batches():
            table.add(layer, polygons)
        if job.centre_lines:
            from .centre_lines import write_centre_lines

            target = staging.layers["centre_lines"]
            write_centre_lines(target, traced.mask_of(road), grid, classes[road], feedback)
    return {"POLYGONS": layer.count} | staging.sources


def _index(classes: ClassRaster, name: str) -> int:
    """Of the named class; in a map of one nameless class against the background, of that one."""
    keys = [land_class.key for land_class in classes.classes]
    if name in keys:
        return keys.index(name)
    if len(keys) == 2 and keys[0] in (0, "other") and isinstance(keys[1], int):
        return 1
    raise DcamError("{path} has no class named “{name}”.", path=classes.source.path, name=name)


def _simplified(batches: Iterator[Polygons], metres: float, grid: Grid) -> Iterator[Polygons]:
    """The whole coverage at once, so that neighbours keep sharing their edges."""
    parts, vertices = [], 0
    for part in batches:
        parts.append(part)
        vertices += int(shapely.get_num_coordinates(part.shapes).sum())
        limits.require_at_most(
            vertices, limits.SIMPLIFY_VERTICES, "The map to simplify", "vertices"
        )
    shapes = np.concatenate([np.empty(0, object), *(part.shapes for part in parts)])
    tolerance = metres / np.sqrt(grid.centre_pixel[2])
    shapes = shapely.coverage_simplify(shapes, tolerance, simplify_boundary=False)
    for part in parts:
        yield replace(part, shapes=shapes[: len(part.shapes)])
        shapes = shapes[len(part.shapes) :]
