"""Opening imagery in the way that a trained model reads it."""

from __future__ import annotations

import numpy as np

from ..errors import DcamError
from ..feedback import Feedback
from ..jobs import Raster
from ..model.card import ModelCard
from .scaling import Scaling, spread_windows, valid_values
from .source import Source
from .window import Window


def open_for(
    model: ModelCard, raster: Raster, bands: tuple[int, ...], feedback: Feedback
) -> Source:
    source = Source(raster, bands or model.bands)
    if source.count > model.band_count >= 3 and not bands:
        source = Source(raster, source.bands[: model.band_count])
        feedback.info(
            "Reading bands {bands} of {path}.", bands=list(source.bands), path=raster.path
        )
    if source.count != model.band_count:
        raise DcamError(
            "The model reads {wanted} bands, but {path} gives {count}. Choose the right ones with "
            "BANDS, or train a model on imagery of this kind.",
            wanted=model.band_count,
            path=raster.path,
            count=source.count,
        )
    return source


def measure(source: Source, area: Window) -> Scaling | None:
    """The scaling of a sample spread over the area; None if the sample finds no data."""
    for per_side in (4, 24):
        values = valid_values(map(source.read, spread_windows(area, per_side)), source.count)
        if np.size(values):
            return Scaling.measure(values)
    return None
