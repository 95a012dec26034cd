"""The job that gives each class's area in each zone."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..analysis.coverage import class_areas
from ..analysis.zones import Zones
from ..contract.classes import LandClass
from ..contract.feedback import Feedback
from ..contract.jobs import Summarize
from ..geo.gdal_setup import limit_cache
from ..maps.class_raster import ClassRaster
from ..outputs.staging import staged
from ..reports.page import write_page
from ..reports.spreadsheet import HECTARE, require_table, write_spreadsheet

_NO_DATA = LandClass(0, "no data", "#FFFFFF")
_COLUMNS: dict[str, type] = {"zone": str, "class": str, "area_ha": float, "share": float}
_SHOWN_ZONES = 100


def run(job: Summarize, feedback: Feedback) -> dict[str, Any]:
    limit_cache(64)
    with staged(job) as staging:
        raster = ClassRaster(job.classes)
        zones, classes = (
            Zones.of(job.zones, job.zone_field, raster.grid, feedback),
            [*raster.classes, _NO_DATA],
        )
        require_table(job.output, len(zones.names) * len(classes))
        if not raster.grid.crs:
            feedback.warn(
                "{path} has no CRS, so its units are taken to be metres.", path=job.classes.path
            )
        areas = class_areas(raster, zones.shapes, feedback)
        areas[:, -1] += np.maximum(zones.whole_areas - areas.sum(axis=1), 0)
        hectares, shares = (
            areas / HECTARE,
            areas / np.maximum(areas.sum(axis=1, keepdims=True), 1e-300),
        )
        rows = (
            (name, each.title, area, share)
            for name, own, parts in zip(zones.names, hectares, shares, strict=True)
            for each, area, share in zip(classes, own.tolist(), parts.tolist(), strict=True)
            if area or each is not _NO_DATA
        )
        write_spreadsheet(staging.path(job.output), _COLUMNS, rows)
        if job.report:
            shown = np.sort(np.argsort(-areas[:, :-1].sum(axis=1), kind="stable")[:_SHOWN_ZONES])
            write_page(
                staging.path(job.report),
                "summary.html",
                classes=classes if areas[:, -1].any() else classes[:-1],
                totals=hectares.sum(axis=0),
                zones=[(zones.names[n], hectares[n], shares[n]) for n in shown],
                count=len(zones.names),
            )
    return {"ZONE_COUNT": len(zones.names)}
