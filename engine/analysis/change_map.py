"""The raster of change, and the area that goes from each class to each."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..contract import limits
from ..contract.classes import UNLABELLED, LandClass
from ..contract.colours import colour_of_change
from ..contract.feedback import Feedback
from ..contract.jobs import Change
from ..contract.window import Window
from ..geo.areas import GroundAreas
from ..geo.gdal_setup import gdal, writing, written
from ..geo.sieve import pixels_in, sieve, strips
from ..geo.writer import geotiff
from ..maps.class_raster import describe
from ..maps.labelled_ground import record_ground
from .dates import Dates
from .verdicts import CHANGED, NEIGHBOURHOOD, SAME, UNCERTAIN, verdicts

NO_CHANGE = LandClass(SAME, "no change", "#F7F7F5")
IN_DOUBT = LandClass(UNCERTAIN, "uncertain", "#C9C3D3")
_NO_DATA = 2**16 - 1
_SMALLEST = 9  # pixels of the coarser map, unless MIN_AREA says otherwise
_PART = 4096  # of a strip's width


@dataclass(frozen=True)
class Changes:
    classes: list[LandClass]  # of the raster, each with its place as its code
    areas: np.ndarray  # in m², from each of the maps' classes to each, and lastly to "uncertain"


def write_change(
    job: Change, dates: Dates, path: str, scratch: Path, feedback: Feedback
) -> Changes:
    """A first raster has a number for each pair of classes. Those that it holds then get codes."""
    grid, count, draft = dates.grid, len(dates.classes), str(scratch / "pairs.tif")
    options = ["COMPRESS=DEFLATE", "ZLEVEL=1", "BIGTIFF=IF_SAFER", "BLOCKYSIZE=16"]
    driver = gdal.GetDriverByName("GTiff")
    with (
        writing(draft),
        written(
            driver.Create(draft, grid.width, grid.height, 1, gdal.GDT_UInt16, options)
        ) as pairs,
    ):
        band = pairs.GetRasterBand(1)
        band.SetNoDataValue(_NO_DATA)
        for strip in strips(grid.window, 4):
            feedback.progress("Comparing the maps", 0.6 * strip.top / grid.height)
            band.WriteArray(
                np.hstack([_pairs(job, dates, part) for part in strip.blocks(_PART, strip.bottom)]),
                0,
                strip.top,
            )
        least = _SMALLEST * dates.coarseness**2
        if job.min_area is not None:
            least = pixels_in(job.min_area, grid)
        if least > 1:
            sieve(band, least)
        is_found = np.zeros(2**16, bool)
        for window in grid.window.blocks(_PART, 512):
            is_found[_read(band, window)] = True
        found = np.flatnonzero(is_found[CHANGED:_NO_DATA])
        limits.require_at_most(
            len(found), limits.CLASSES - CHANGED, "The change map", "kinds of change"
        )
        codes = np.full(2**16, UNLABELLED, np.uint8)
        codes[[SAME, UNCERTAIN, *(found + CHANGED)]] = range(len(found) + CHANGED)
        classes, ends = [NO_CHANGE, IN_DOUBT], np.divmod(found, count)
        for old, new in ((dates.classes[a], dates.classes[b]) for a, b in zip(*ends, strict=True)):
            colour = colour_of_change(old.color, new.color)
            classes.append(LandClass(len(classes), f"{old.title} → {new.title}", colour))
        ground, by_code = GroundAreas(grid), np.zeros(2**16)  # and by the earlier class
        with geotiff(path, grid, np.dtype(np.uint8), UNLABELLED) as output:
            describe(output, classes)
            record_ground(output, grid, dates.before.source, *dates.labelled_ground())
            for window in grid.window.blocks(_PART, 512):
                feedback.progress("Writing the change map", 0.7 + 0.2 * window.top / grid.height)
                output.WriteArray(own := codes.take(_read(band, window)), window.left, window.top)
                both = own.astype(np.uint16) << 8 | dates.earlier(window)
                by_code += np.bincount(
                    both.ravel(), ground.of_rows(window).repeat(window.width), 2**16
                )
    table = by_code.reshape(256, 256)
    areas = np.column_stack([np.diag(table[SAME, :count]), table[UNCERTAIN, :count]])
    areas[ends] = table[CHANGED : len(classes)].sum(axis=1)
    return Changes(classes, areas)


def _pairs(job: Change, dates: Dates, window: Window) -> np.ndarray:
    tolerance, count = (
        min(job.tolerance * dates.coarseness, 2 * limits.TOLERANCE),
        len(dates.classes),
    )
    frame = window.grown(tolerance + NEIGHBOURHOOD // 2) & dates.grid.window
    (before, after), percent = dates.read(frame)
    confidences = (
        percent / np.float32(100) if job.before_confidence or job.after_confidence else None
    )
    found = verdicts(before, after, confidences, count, tolerance)
    numbers = np.where(found == CHANGED, before * np.uint16(count) + after + CHANGED, found)
    numbers[found == UNLABELLED] = _NO_DATA
    return numbers[window.within(frame)]


def _read(band: gdal.Band, window: Window) -> np.ndarray:
    return band.ReadAsArray(window.left, window.top, window.width, window.height)
