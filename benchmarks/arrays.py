"""The engine's training loop and tiled predictor on plain arrays. Needs no GDAL."""

from collections.abc import Sequence

import numpy as np

from dcam.engine.arrays.patch import Patch
from dcam.engine.arrays.scaling import Scaling
from dcam.engine.contract.classes import STANDARD, UNLABELLED
from dcam.engine.contract.sizes import SIZES
from dcam.engine.contract.window import Window
from dcam.engine.feedback import Feedback
from dcam.engine.labels.label_map import BLOCK, LabelMap, Spot
from dcam.engine.labels.tags import IMPLIED_OTHER, UNDRAWN
from dcam.engine.network.dcam import DCAM
from dcam.engine.network.design import Design
from dcam.engine.network.pretrained import encoder_weights
from dcam.engine.prediction.predictor import Predictor
from dcam.engine.prediction.tiling import Tiling
from dcam.engine.training.crops import Crops

from . import dubai

_FIRST_TAG = IMPLIED_OTHER + 1


class ArrayScene:
    def __init__(self, pixels: np.ndarray) -> None:
        self.window = Window(0, 0, pixels.shape[2], pixels.shape[1])
        self._whole = Patch(
            self.window, np.ascontiguousarray(pixels), np.ones(pixels.shape[1:], bool)
        )

    def read(self, window: Window) -> Patch:
        return self._whole.over(window & self.window)


def predict(runner, pixels: np.ndarray | ArrayScene, tiling: Tiling | None = None) -> np.ndarray:
    scene = pixels if isinstance(pixels, ArrayScene) else ArrayScene(pixels)
    tiling = tiling or Tiling()
    classes = np.empty((scene.window.height, scene.window.width), np.uint8)
    predictor = Predictor(runner, tiling, scene.window, scene.read)
    for piece in predictor.predict(tiling.indices(scene.window, scene.window)):
        classes[piece.window.within(scene.window)] = piece.layers[0]
    return classes


def crops_of(pairs: Sequence[tuple[np.ndarray, np.ndarray]]) -> tuple[Crops, Scaling]:
    """From each image's pixels and class indices."""
    scenes, labels = [ArrayScene(pixels) for pixels, _ in pairs], LabelMap()
    for number, (scene, (_, truth)) in enumerate(zip(scenes, pairs, strict=True)):
        tags = np.where(truth == UNLABELLED, UNDRAWN, truth.astype(np.uint16) + _FIRST_TAG)
        for block in scene.window.blocks(BLOCK, BLOCK):
            labels.put(Spot(number, block), tags[block.within(scene.window)])
    lookup = np.array([UNLABELLED] * _FIRST_TAG + list(range(UNLABELLED)), np.uint8)
    values = np.hstack([pixels.reshape(len(pixels), -1)[:, ::499] for pixels, _ in pairs])
    return Crops(scenes, labels, lookup, [0] * len(lookup)), Scaling.measure(values)


def dubai_crops() -> tuple[Crops, Scaling]:
    return crops_of([(dubai.pixels(image), dubai.truth(image)) for image in dubai.images("train")])


def new_network(
    scaling: Scaling, architecture: str = "dcam", size: str = "fast", classes: tuple = STANDARD
) -> DCAM:
    visible = tuple(range(min(len(scaling.mean), 3)))
    design = Design(architecture, SIZES[size], len(scaling.mean), visible, len(classes))
    return DCAM(design, encoder_weights(SIZES[size].encoder, "", Feedback()))
