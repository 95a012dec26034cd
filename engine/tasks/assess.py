"""The job that scores a map against reference labels."""

from __future__ import annotations

from contextlib import closing
from itertools import compress
from typing import Any

import numpy as np

from ..accuracy.comparison import VERDICTS, areas_of, compare, estimates_from
from ..accuracy.objects import DrawnObjects, ObjectScores, drawn_objects, headline
from ..accuracy.population import Population
from ..arrays.metrics import Scores
from ..contract.errors import DcamError, listing
from ..contract.feedback import Feedback
from ..contract.jobs import Assess
from ..contract.window import Window
from ..geo.gdal_setup import limit_cache
from ..labels.corrections import Corrections
from ..labels.label_map import BLOCK, LabelMap
from ..labels.survey import Survey
from ..maps.class_raster import ClassRaster
from ..outputs.staging import Staging, staged
from ..polygons.tracing import Tracing
from ..reports.page import write_page
from ..reports.table import write_table


def run(job: Assess, feedback: Feedback) -> dict[str, Any]:
    limit_cache(128)
    with staged(job) as staging:
        mapped = ClassRaster(job.classes)
        population = Population(mapped, feedback, job.model)
        survey = Survey([mapped.source], job.labels, feedback)
        reference = survey.read(job.labels, points_as_pixels=True)
        survey.classify([reference], mapped.classes)
        survey.findings.tell(feedback)
        counts, left_out, preview = compare(population, survey, reference, staging.path(job.errors))
        if not counts.any():
            raise DcamError(
                "All {count} reference pixels lie on the model's training labels, so they cannot "
                "score it. Use other reference data, such as “Draw sample points” gives.",
                count=left_out,
            )
        if left_out:
            feedback.warn(
                "{count} reference pixels lie on the training labels and were left out.",
                count=left_out,
            )
        estimates, objection = estimates_from(job.labels, population, counts)
        is_unchecked = (counts.sum(axis=1) == 0) & (counts.sum(axis=0) > 0)
        unchecked = listing(each.title for each in compress(survey.classes, is_unchecked))
        if unchecked and not estimates:
            feedback.warn(
                "The reference has nothing labelled {classes}, so the map can only be wrong there. "
                "If undrawn ground is “other”, set UNDRAWN to “other”.",
                classes=unchecked,
            )
        if objection:
            feedback.warn("No intervals are given. {reason}", reason=objection)
        scores = Scores(estimates.areas_matrix if estimates else counts)
        areas = areas_of(population, estimates) if estimates else {}
        objects = {
            each.land_class: _matched(each, mapped, reference, staging, feedback)
            for each in drawn_objects(population, survey, reference)
        }
        if job.report:
            write_page(
                staging.path(job.report),
                "accuracy.html",
                classes=survey.classes,
                scores=scores,
                counted=Scores(counts),
                estimates=estimates,
                areas=areas,
                objection=objection,
                unchecked=unchecked,
                left_out=left_out,
                knows_training=population.knows_training,
                preview=preview,
                has_crs=bool(mapped.grid.crs),
                verdicts=VERDICTS,
                objects=objects,
                notes=survey.findings.sentences(),
            )
        if job.table:
            write_table(staging.path(job.table), survey.classes, scores, counts, estimates, areas)
    margin = {"PA_MARGIN": float(estimates.overall.margin)} if estimates else {}
    return scores.headline() | margin | {"LEFT_OUT": left_out} | headline(objects.values())


def _matched(
    drawn: DrawnObjects,
    mapped: ClassRaster,
    reference: LabelMap,
    staging: Staging,
    feedback: Feedback,
) -> ObjectScores:
    bounds = np.array([block.window.bounds for block in reference.counts])
    near = Window.between(*bounds[:, :2].min(0).tolist(), *bounds[:, 2:].max(0).tolist())
    none, window = (
        Corrections(None, mapped.grid, (), feedback),
        near.grown(BLOCK) & mapped.grid.window,
    )
    with closing(
        Tracing(mapped, none, [drawn.index], 0, staging.scratch, feedback, window)
    ) as traced:
        return drawn.scores(traced.of_class(each, drawn.index).shapes for each in traced.polygons())
