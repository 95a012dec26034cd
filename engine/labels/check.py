"""The job that checks labels without training on them."""

from __future__ import annotations

from typing import Any

import numpy as np
import shapely

from ..devices import core_count
from ..errors import DcamError
from ..feedback import Feedback, clock
from ..imagery.gdal_setup import limit_cache
from ..imagery.projection import reproject
from ..jobs import CheckLabels, Training
from ..outputs import staged
from ..paths import VECTOR_DRIVERS, label_files, require_suffix
from ..products import styles
from ..products.layer_writer import styled_layer
from ..reports.page import write_page
from ..training.material import Labelling, Material
from ..training.recipe import recipe_for
from .findings import Problem


def check_labels(job: CheckLabels, feedback: Feedback) -> dict[str, Any]:
    require_suffix([job.problems], VECTOR_DRIVERS)
    limit_cache(256)
    inputs = [*(image.path for image in job.images), *label_files(job.labels)]
    with staged([job.report, job.problems], inputs) as staging:
        material = Material(
            Labelling(job.images, job.labels), Training(), None, feedback, every_block=True
        )
        survey, refusal = material.survey, ""
        try:
            survey.require_whole_ground(job.labels, from_raster=bool(job.labels.raster))
        except DcamError as error:
            feedback.warn(error.template, **error.values)
            refusal = str(error)
        material.tell(feedback)
        recipe = recipe_for("fast", "cpu", material.scenes[0].count)
        duration = clock(recipe.cpu_seconds(material.labelled_area, core_count()))
        feedback.info(
            "Training with the default options will take about {time} on this CPU.", time=duration
        )
        if job.report:
            write_page(
                staging.path(job.report),
                "labels.html",
                material=material,
                classes=survey.classes,
                areas=_areas(material),
                has_crs=bool(material.scenes[0].grid.crs),
                refusal=refusal,
                duration=duration,
                notes=survey.findings.sentences(),
            )
        if job.problems:
            _write_problems(
                staging.path(job.problems), survey.findings.problems, material.scenes[0].grid.crs
            )
    return dict(survey.findings.counts)


def _areas(material: Material) -> np.ndarray:
    return sum(
        material.survey.class_pixels(counts) * material.scenes[block.scene].grid.centre_pixel[2]
        for label_map in (material.training, material.held_out)
        for block, counts in label_map.counts.items()
    ) + np.zeros(1)


def _write_problems(path: str, problems: list[Problem], crs: str) -> None:
    fields: dict[str, type] = {"problem": str, "layer": str, "detail": str}
    with styled_layer(path, crs, "Polygon", fields, styles.outline()) as layer:
        for problem in problems:
            corners = reproject(
                shapely.get_coordinates(shapely.envelope(problem.shape)), problem.crs, crs
            )
            box = None
            if len(corners) and np.isfinite(corners).all():
                least = np.maximum(np.abs(corners).max() * 1e-7, 1e-9)  # so that a point has a box
                box = shapely.box(*(corners.min(axis=0) - least), *(corners.max(axis=0) + least))
            layer.add(np.array([box]), [problem.kind], [problem.layer], [problem.detail])
