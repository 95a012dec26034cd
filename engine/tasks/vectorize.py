"""The job that turns a class raster into deliverable polygons."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import ExitStack, closing
from typing import Any

import numpy as np

from ..contract.classes import LandClass
from ..contract.errors import DcamError
from ..contract.feedback import Feedback
from ..contract.jobs import Vectorize
from ..geo.gdal_setup import limit_cache
from ..labels.corrections import Corrections
from ..maps import styles
from ..maps.class_raster import ClassRaster
from ..maps.confidence import Confidence
from ..maps.layer_writer import LayerWriter, styled_layer
from ..outputs.staging import staged
from ..polygons.class_layers import FIELDS, PolygonTable
from ..polygons.terraces import Terraces
from ..polygons.tracing import Polygons, Tracing
from ..runtime.devices import pool_freed_memory


def run(job: Vectorize, feedback: Feedback) -> dict[str, Any]:
    limit_cache(64)
    pool_freed_memory()
    with staged(job) as staging, ExitStack() as stack:
        raster = ClassRaster(job.classes)
        drawn = Corrections(job.corrections, raster.grid, raster.classes, feedback)
        stack.callback(drawn.close)
        classes, grid = drawn.classes, raster.grid
        table, is_certain = PolygonTable(grid, classes), drawn.mask if drawn else None
        confidence = Confidence(job.confidence, raster, is_certain) if job.confidence else None
        building = _index(classes, "building", job.classes.path) if job.outlines else -1
        road = _index(classes, "road", job.classes.path) if job.centre_lines else -1

        def open_layer(output: str, fields: dict[str, type], style: str) -> LayerWriter:
            return stack.enter_context(
                styled_layer(staging.layers[output], grid, "Polygon", fields, style)
            )

        fields = FIELDS | ({"confidence": float} if confidence else {})
        layer = open_layer("output", fields, styles.categorized(classes))
        if job.outlines:
            outlines = open_layer(
                "outlines", FIELDS, styles.fill(classes[building].color, are_objects=True)
            )
        traced = Tracing(
            raster, drawn, range(len(classes)), job.min_area, staging.scratch, feedback
        )
        stack.callback(traced.close)
        roofs = stack.enter_context(closing(Terraces()))
        for polygons in traced.polygons(job.simplify):
            if job.outlines:
                roofs.add(traced.of_class(polygons, building).shapes)
            means = confidence.means(polygons.shapes).tolist() if confidence else []
            shapes = polygons.shapes if polygons.smooth is None else polygons.smooth
            table.add(layer, Polygons(shapes, polygons.indices, means))
        if job.outlines:
            from ..polygons.outlines import squared_off

            for done, terraces in roofs.batches():
                feedback.progress("Making polygons", done)
                shapes = squared_off(terraces, grid)
                table.add(outlines, Polygons(shapes, np.full(len(shapes), building)))
        if job.centre_lines:
            from ..polygons.centre_lines import write_centre_lines

            target = staging.layers["centre_lines"]
            write_centre_lines(target, traced.mask_of(road), grid, classes[road], feedback)
    return {"POLYGONS": layer.count} | staging.sources


def _index(classes: Sequence[LandClass], name: str, path: str) -> int:
    """Of the named class; in a map of one nameless class against the background, of that one."""
    keys = [land_class.key for land_class in classes]
    if name in keys:
        return keys.index(name)
    if len(keys) == 2 and keys[0] in (0, "other") and isinstance(keys[1], int):
        return 1
    raise DcamError("{path} has no class named “{name}”.", path=path, name=name)
