"""The job that draws sample points."""

from __future__ import annotations

from typing import Any

import shapely

from ..accuracy.population import Population
from ..accuracy.sample import drawn, seal_of
from ..contract.feedback import Feedback
from ..contract.jobs import REFERENCE_FIELD, SAMPLE_FIELD, SamplePoints
from ..geo.gdal_setup import limit_cache
from ..maps import styles
from ..maps.class_raster import ClassRaster
from ..maps.layer_writer import styled_layer
from ..outputs.staging import staged


def run(job: SamplePoints, feedback: Feedback) -> dict[str, Any]:
    limit_cache(64)
    with staged(job) as staging:
        classes = ClassRaster(job.classes)
        population = Population(classes, feedback, job.model)
        points = drawn(population, job.count, job.least_per_class, job.seed)
        fields: dict[str, type] = {REFERENCE_FIELD: str, SAMPLE_FIELD: str}
        style = styles.sample_form(classes.classes)
        with styled_layer(staging.layers["output"], classes.grid, "Point", fields, style) as layer:
            seal = seal_of(population, points)
            layer.add(
                shapely.points(classes.grid.to_world(points + 0.5)),
                [None] * len(points),
                [seal] * len(points),
            )
    return {"POINTS": len(points)} | staging.sources
