"""The sidecar of a class raster that marks the rims of its objects. It is a GeoTIFF of 0 and 1."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

import numpy as np

from ..arrays.lookup import looked_up
from ..contract.classes import LandClass, ObjectClass
from ..contract.errors import DcamError
from ..contract.feedback import Feedback
from ..contract.jobs import Raster
from ..contract.paths import RIMS_ENDING
from ..contract.window import Window
from ..geo.grid import Grid
from ..geo.source import Source
from ..geo.writer import geotiff
from .class_raster import ClassRaster, by_index


@contextmanager
def rims_writer(
    map_path: str, grid: Grid, classes: Sequence[LandClass], objects: Sequence[ObjectClass]
) -> Iterator[Callable[[Window, np.ndarray, np.ndarray], None]]:
    """Gives a function of a window, its class indices and where the network sees a rim."""
    is_object = np.isin(np.arange(256), list(by_index(objects, classes))).view(np.uint8)
    with geotiff(map_path + RIMS_ENDING, grid, is_object.dtype, None, is_shown=False) as dataset:
        yield lambda window, indices, rims: dataset.WriteArray(
            looked_up(is_object, indices) & rims, window.left, window.top
        )


def rims_of(classes: ClassRaster, feedback: Feedback) -> Source | None:
    if not classes.objects:
        return None
    path = classes.source.path + RIMS_ENDING
    with suppress(DcamError):
        rims = Source(Raster(path))
        if rims.grid.window == classes.grid.window:
            return rims
    feedback.warn(
        "{path} is missing or is of another map, so objects that touch are not parted. Keep it "
        "beside the map.",
        path=path,
    )
    return None
