"""The job that checks labels without training on them."""

from __future__ import annotations

from typing import Any

import numpy as np
import shapely

from ..contract.errors import DcamError
from ..contract.feedback import Feedback, clock
from ..contract.jobs import CheckLabels, Training
from ..contract.language import translated
from ..contract.sizes import DEFAULT_SIZE, SIZES
from ..geo.gdal_setup import limit_cache
from ..geo.grid import Grid
from ..geo.projection import reproject
from ..labels.findings import Problem
from ..maps import styles
from ..maps.layer_writer import styled_layer
from ..outputs.files import StagedLayer
from ..outputs.staging import staged
from ..reports.page import write_page
from ..runtime.cores import core_count
from ..training.material import Labelling, Material
from ..training.recipe import cpu_seconds


def run(job: CheckLabels, feedback: Feedback) -> dict[str, Any]:
    limit_cache(256)
    with staged(job) as staging:
        material = Material(
            Labelling(job.images, job.labels),
            Training(bands=job.bands, resolution=job.resolution),
            None,
            feedback,
            every_block=True,
        )
        survey, refusal = material.survey, ""
        try:
            survey.require_whole_ground(job.labels)
        except DcamError as error:
            feedback.warn(error.template, **error.values)
            refusal = translated(error.template).format(**error.values)
        material.tell(feedback)
        duration = clock(
            cpu_seconds(
                SIZES[DEFAULT_SIZE], material.labelled_area, material.has_few_labels, core_count()
            )
        )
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
                staging.layers["problems"], survey.findings.problems, material.scenes[0].grid
            )
    return dict(survey.findings.counts) | staging.sources


def _areas(material: Material) -> np.ndarray:
    return sum(
        material.survey.class_pixels(counts) * material.scenes[block.scene].grid.centre_pixel[2]
        for label_map in (material.training, material.held_out)
        for block, counts in label_map.counts.items()
    ) + np.zeros(1)


def _write_problems(target: StagedLayer, problems: list[Problem], grid: Grid) -> None:
    fields: dict[str, type] = {"problem": str, "layer": str, "detail": str}
    with styled_layer(target, grid, "Polygon", fields, styles.outline()) as layer:
        for problem in problems:
            corners = reproject(
                shapely.get_coordinates(shapely.envelope(problem.shape)),
                problem.crs,
                grid.crs,
                grid.datums,
            )
            box = None
            if len(corners) and np.isfinite(corners).all():
                least = np.maximum(np.abs(corners).max() * 1e-7, 1e-9)  # so that a point has a box
                box = shapely.box(*(corners.min(axis=0) - least), *(corners.max(axis=0) + least))
            layer.add(np.array([box]), [problem.kind], [problem.layer], [problem.detail])
