"""Polygon layers of a class raster, with their attributes."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any

import numpy as np

from ..contract.classes import STANDARD, LandClass
from ..contract.feedback import Feedback
from ..contract.jobs import Raster, Segment
from ..contract.paths import join_layer
from ..geo.areas import GroundAreas
from ..geo.grid import Grid
from ..geo.shapes import onto_ground
from ..labels.corrections import Corrections
from ..maps import styles
from ..maps.class_raster import ClassRaster
from ..maps.layer_writer import LayerWriter, styled_layer
from ..outputs.staging import Staging
from .tracing import Polygons, Tracing

FIELDS: dict[str, type] = {"code": int, "class": str, "area_m2": float}
_STANDARD_FIELDS = dict(
    zip(("vegetation", "buildings", "water", "roads"), STANDARD[1:], strict=True)
)


class PolygonTable:
    """Adds polygons to a layer that has FIELDS, and their confidence if they have any."""

    def __init__(self, grid: Grid, classes: Sequence[LandClass]) -> None:
        self._grid, self._classes, self._areas = grid, classes, GroundAreas(grid)

    def add(self, layer: LayerWriter, polygons: Polygons) -> None:
        classes = [self._classes[index] for index in polygons.indices]
        if classes:
            layer.add(
                onto_ground(polygons.shapes, self._grid),
                [each.code for each in classes],
                [each.title for each in classes],
                self._areas.of_shapes(polygons.shapes).tolist(),
                *filter(None, [polygons.confidence]),
            )


def write_class_layers(
    job: Segment, corrections: Corrections, staging: Staging, feedback: Feedback
) -> dict[str, Any]:
    """The layers that the job asks for, of the map that it has staged.

    Gives the outputs that are EMPTY, and the title and source of each of the other OWN_LAYERS.
    """
    raster, classes = ClassRaster(Raster(staging.path(job.output))), corrections.classes
    keys = [each.key for each in classes]
    asked = {_STANDARD_FIELDS[field]: field for field in staging.layers}
    lacking = [each.name for each in asked if each.key not in keys]
    if lacking and not (job.class_layers and any(each.name for each in classes)):
        feedback.warn(
            "The model has no class named {names}, so those layers are empty. To name its classes, "
            "train with a legend. “Vectorize” makes polygons of any class.",
            names=", ".join(lacking),
        )
    targets = {
        classes[keys.index(each.key)] if each.key in keys else each: staging.layers[field]
        for each, field in asked.items()
    }
    own = [c for c in classes if job.class_layers and c not in targets and c.key != "other"]
    if job.class_layers:
        titles = [each.title for each in own]
        targets |= zip(own, staging.class_layers(job.class_layers, titles), strict=True)
    table, wanted = (
        PolygonTable(raster.grid, classes),
        [n for n, c in enumerate(classes) if c in targets],
    )
    objects = {each.code for each in raster.objects.values()}
    with ExitStack() as stack:
        layers = {
            each: stack.enter_context(
                styled_layer(
                    target,
                    raster.grid,
                    "Polygon",
                    FIELDS,
                    styles.fill(each.color, each.code in objects),
                )
            )
            for each, target in targets.items()
        }
        if wanted:
            traced = Tracing(raster, corrections, wanted, job.min_area, staging.scratch, feedback)
            stack.callback(traced.close)
            for polygons in traced.polygons():
                for index in np.unique(polygons.indices).tolist():
                    table.add(layers[classes[index]], traced.of_class(polygons, index))
    unwritten = {"CLASS_LAYERS": None} if job.class_layers and not own else {}
    return unwritten | {
        "EMPTY": [
            field.upper()
            for field, layer in zip(asked.values(), layers.values(), strict=False)
            if not layer.count
        ],
        "OWN_LAYERS": [
            [each.title, join_layer(job.class_layers, targets[each].name)]
            for each in own
            if layers[each].count
        ],
    }
