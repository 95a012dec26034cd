"""Polygon layers of a class raster, with their attributes."""

from __future__ import annotations

from contextlib import ExitStack
from pathlib import Path

import numpy as np

from ..contract.classes import STANDARD
from ..contract.feedback import Feedback
from ..geo.areas import GroundAreas
from ..geo.shapes import onto_ground
from ..maps import styles
from ..maps.class_raster import ClassRaster
from ..maps.layer_writer import LayerWriter, styled_layer
from ..outputs.files import StagedLayer
from .tracing import Polygons, Tracing

FIELDS: dict[str, type] = {"code": int, "class": str, "area_m2": float}


class PolygonTable:
    """Adds polygons to a layer that has FIELDS, and their confidence if they have any."""

    def __init__(self, classes: ClassRaster) -> None:
        self._classes = classes
        self._areas = GroundAreas(classes.grid)

    def add(self, layer: LayerWriter, polygons: Polygons) -> None:
        classes = [self._classes.classes[index] for index in polygons.indices]
        if classes:
            layer.add(
                onto_ground(polygons.shapes, self._classes.grid),
                [each.code for each in classes],
                [each.title for each in classes],
                self._areas.of_shapes(polygons.shapes).tolist(),
                *filter(None, [polygons.confidence]),
            )


def write_class_layers(
    classes: ClassRaster,
    targets: dict[str, StagedLayer],
    min_area: float,
    scratch: Path,
    feedback: Feedback,
) -> None:
    """One layer for each standard class that `targets` names."""
    known = {land_class.key: index for index, land_class in enumerate(classes.classes)}
    if lacking := [name for name in targets if name not in known]:
        feedback.warn(
            "The model has no class named {names}, so those layers are empty. To name its classes, "
            "train with a legend. “Vectorize” makes polygons of any class.",
            names=", ".join(lacking),
        )
    table, layers = PolygonTable(classes), {}
    with ExitStack() as stack:
        for standard in STANDARD:
            if standard.name in targets:
                index = known.get(standard.name)
                style = styles.fill((standard if index is None else classes.classes[index]).color)
                writer = styled_layer(
                    targets[standard.name], classes.grid, "Polygon", FIELDS, style
                )
                layers[index] = stack.enter_context(writer)
        wanted = [index for index in layers if index is not None]
        for polygons in (
            Tracing(classes, wanted, min_area, scratch, feedback).polygons() if wanted else ()
        ):
            for index in np.unique(polygons.indices).tolist():
                table.add(layers[index], polygons.of_class(index))
