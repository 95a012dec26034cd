"""The job that maps change between two class rasters."""

from __future__ import annotations

from contextlib import closing
from typing import Any

import numpy as np

from ..analysis.change_map import IN_DOUBT, NO_CHANGE, write_change
from ..analysis.dates import Dates
from ..analysis.verdicts import CHANGED
from ..contract.errors import DcamError
from ..contract.feedback import Feedback, Stage
from ..contract.jobs import Change, Raster
from ..geo.gdal_setup import limit_cache
from ..labels.corrections import Corrections
from ..maps import styles
from ..maps.class_raster import ClassRaster
from ..maps.layer_writer import styled_layer
from ..outputs.staging import Staging, staged
from ..polygons.class_layers import FIELDS, PolygonTable
from ..polygons.tracing import Tracing
from ..reports.overview import overview
from ..reports.page import write_page
from ..reports.spreadsheet import HECTARE, require_table, write_spreadsheet

_COLUMNS: dict[str, type] = {"from": str, "to": str, "area_ha": float}


def run(job: Change, feedback: Feedback) -> dict[str, Any]:
    limit_cache(192)
    with staged(job) as staging:
        if job.table:
            require_table(job.table)
        dates, has_confidence = (
            Dates(job, feedback),
            bool(job.before_confidence and job.after_confidence),
        )
        if not has_confidence:
            feedback.warn(
                "Without the confidence of both maps, their mistakes count as change. Ask "
                "“Segment an image” for CONFIDENCE, and give it here."
            )
        changes = write_change(job, dates, staging.path(job.output), staging.scratch, feedback)
        if not (total := (hectares := changes.areas / HECTARE).sum()):
            raise DcamError("The two maps have no data on the same ground.")
        same, uncertain = hectares.trace() / total, hectares[:, -1].sum() / total
        shares = [same, uncertain, max(1 - same - uncertain, 0)]
        raster = ClassRaster(Raster(staging.path(job.output)))
        if job.polygons:
            _write_polygons(raster, staging, Stage(feedback, 0.9, 1))
        if job.table:
            ends = [*dates.classes, IN_DOUBT]
            rows = (
                (ends[a].title, ends[b].title, float(hectares[a, b]))
                for a, b in np.argwhere(hectares)
            )
            write_spreadsheet(staging.path(job.table), _COLUMNS, rows)
        if job.report:
            moved = hectares[:, :-1] * (1 - np.eye(len(hectares)))
            kinds = zip(changes.classes[CHANGED:], moved[moved > 0].tolist(), strict=True)
            write_page(
                staging.path(job.report),
                "change.html",
                classes=dates.classes,
                hectares=hectares,
                moved=moved,
                shares=shares,
                kinds=sorted(kinds, key=lambda kind: -kind[1]),
                rest=[NO_CHANGE, IN_DOUBT],
                picture=overview(raster),
                has_confidence=has_confidence,
            )
    return {"CHANGED": float(shares[2]), "UNCERTAIN": float(uncertain)} | staging.sources


def _write_polygons(raster: ClassRaster, staging: Staging, feedback: Feedback) -> None:
    grid, classes = raster.grid, raster.classes
    style, table = styles.categorized(classes[CHANGED:]), PolygonTable(grid, classes)
    with (
        closing(Corrections(None, grid, classes, feedback)) as none,
        closing(
            Tracing(raster, none, range(CHANGED, len(classes)), 0, staging.scratch, feedback)
        ) as traced,
        styled_layer(staging.layers["polygons"], grid, "Polygon", FIELDS, style) as layer,
    ):
        for polygons in traced.polygons():
            table.add(layer, polygons)
