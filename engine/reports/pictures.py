"""Crops and their labels as RGB arrays."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..arrays.scaling import Scaling
from ..contract.classes import LandClass
from ..training.crops import Batch


def photograph(crop: Batch, scaling: Scaling, visible: Sequence[int]) -> np.ndarray:
    bands = list(visible) if len(visible) == 3 else [visible[0]] * 3
    pixels = crop.pixels[0, bands].astype(np.float32)
    if not scaling.eight_bit:
        mean, std = (array[bands] for array in scaling.as_arrays())
        pixels = 115 + 55 * (pixels - mean) / std
    return np.moveaxis(np.where(crop.valid[0], pixels.clip(0, 255), 255), 0, -1).astype(np.uint8)


def painted(indices: np.ndarray, classes: Sequence[LandClass]) -> np.ndarray:
    palette = np.full((256, 3), 255, np.uint8)
    palette[: len(classes)] = [land_class.rgb for land_class in classes]
    return palette[indices]


def spotlit(photo: np.ndarray, mask: np.ndarray) -> np.ndarray:
    """The photograph, veiled outside the mask."""
    return np.where(mask[..., None], photo, photo // 3 + 160).astype(np.uint8)
