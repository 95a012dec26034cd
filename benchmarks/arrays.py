"""The engine's training loop and tiled predictor on plain arrays. Needs no GDAL."""

from pathlib import Path

import numpy as np

from dcam.engine.imagery.patch import Patch
from dcam.engine.imagery.scaling import Scaling
from dcam.engine.imagery.window import Window
from dcam.engine.labels.classes import STANDARD, UNLABELLED
from dcam.engine.labels.label_map import BLOCK, LabelMap, Spot
from dcam.engine.labels.strata import IMPLIED_OTHER, UNDRAWN
from dcam.engine.model.card import ModelCard
from dcam.engine.prediction.predictor import Predictor
from dcam.engine.prediction.tiling import Tiling
from dcam.engine.training.crops import Crops

from . import dubai

_FIRST_STRATUM = IMPLIED_OTHER + 1


class ArrayScene:
    def __init__(self, pixels: np.ndarray) -> None:
        self.window = Window(0, 0, pixels.shape[2], pixels.shape[1])
        self._whole = Patch(
            self.window, np.ascontiguousarray(pixels), np.ones(pixels.shape[1:], bool)
        )

    def read(self, window: Window) -> Patch:
        return self._whole.over(window & self.window)


def predict(runner, pixels: np.ndarray | ArrayScene) -> np.ndarray:
    scene, tiling = pixels if isinstance(pixels, ArrayScene) else ArrayScene(pixels), Tiling()
    classes = np.empty((scene.window.height, scene.window.width), np.uint8)
    predictor = Predictor(runner, tiling, scene.window, scene.read)
    for piece in predictor.predict(tiling.indices(scene.window, scene.window)):
        classes[piece.window.within(scene.window)] = piece.layers[0]
    return classes


def dubai_crops(images: list[Path]) -> tuple[Crops, Scaling]:
    scenes, labels = [ArrayScene(dubai.pixels(image)) for image in images], LabelMap()
    for number, (image, scene) in enumerate(zip(images, scenes, strict=True)):
        truth = dubai.truth(image)
        strata = np.where(truth == UNLABELLED, UNDRAWN, truth + _FIRST_STRATUM)
        for block in scene.window.blocks(BLOCK, BLOCK):
            labels.put(Spot(number, block), strata[block.within(scene.window)])
    lookup = np.array([UNLABELLED] * _FIRST_STRATUM + list(range(len(STANDARD))), np.uint8)
    values = np.hstack(
        [scene.read(scene.window).pixels.reshape(3, -1)[:, ::499] for scene in scenes]
    )
    return Crops(scenes, labels, lookup, [0] * len(lookup)), Scaling.measure(values)


def card(scaling: Scaling, architecture: str = "dcam", size: str = "fast") -> ModelCard:
    return ModelCard(architecture, size, STANDARD, scaling, (0, 1, 2))
