"""How far a map can be believed, by its model's own gauge."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..contract.classes import UNLABELLED
from ..contract.feedback import Feedback
from ..contract.window import Window

STEP = 4  # pixels between readings, from the raster's corner
_NOTABLE_SHARE = 0.15  # of unfamiliar ground


def readings_of(logits: Any, xp: Any, scale: int = 1) -> Any:
    """The confidence, and whether the ground is unfamiliar. The logits' mean is its strangeness."""
    some = logits[:, :: STEP // scale, :: STEP // scale]
    confidence = 1 / xp.exp(some - xp.amax(some, 0)).sum(0)
    return xp.stack([confidence, xp.asarray(some.mean(0) > 1, dtype=confidence.dtype)])


def tally_of(readings: np.ndarray, whole: Window, part: Window, classes: np.ndarray) -> np.ndarray:
    """The count and the sums of the readings of `whole` that lie on the mapped pixels of `part`."""
    is_mapped = classes[-part.top % STEP :: STEP, -part.left % STEP :: STEP] != UNLABELLED
    top, left = -((whole.top - part.top) // STEP), -((whole.left - part.left) // STEP)
    own = readings[:, top : top + is_mapped.shape[0], left : left + is_mapped.shape[1]]
    return np.r_[is_mapped.sum(), own.sum((1, 2), np.float64, where=is_mapped)]


def verdict(tally: np.ndarray, feedback: Feedback) -> dict[str, float]:
    if not tally[0]:
        return {}
    expected, unfamiliar = (tally[1:] / tally[0]).tolist()
    feedback.info(
        "The model expects about {share} of the map to be right. To measure that, run "
        "dcam:samplepoints and dcam:assess.",
        share=f"{expected:.0%}",
    )
    if unfamiliar > _NOTABLE_SHARE:
        feedback.warn(
            "{share} of this ground is unlike anything that the model was trained on. Click a few "
            "examples of each class here, and train with this model as BASE_MODEL.",
            share=f"{unfamiliar:.0%}",
        )
    return {"EXPECTED_PA": expected, "UNFAMILIAR": unfamiliar}
