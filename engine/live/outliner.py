"""Outlining the object under a click, with SAM 2.1 (Ravi et al., 2024)."""

from __future__ import annotations

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import shapely
import torch
from skimage import measure
from torch import Tensor
from torch.nn import functional

from ..contract.feedback import Feedback
from ..contract.requests import Click, Screen
from ..imagery.scene import Scene
from ..network.pretrained import outliner_files
from ..runtime.devices import is_quick_in_bfloat16
from .pyramid import MOST_PIXELS, Pyramid
from .viewport import Viewport

_SIDE = 1024
_MEAN, _STD = torch.tensor([[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]])[:, :, None, None]
_LARGEST = 0.25  # of the screen; a larger answer to one click is the ground around the object
_SAME_PLACE = 0.01  # of the screen; there a click overrules an earlier one
_SMALLEST_HOLE = 0.02  # of the object
_TOLERANCE = 0.7 / _SIDE


class Outliner:
    def __init__(self, feedback: Feedback) -> None:
        settings, weights = outliner_files(feedback)
        from transformers import Sam2Model  # which an older engine lacks

        self._network = Sam2Model.from_pretrained(  # nosec B615
            Path(weights).parent, config=settings, local_files_only=True
        ).eval()
        self._prepared: object = None

    def prepare(self, pyramid: Pyramid, screen: Screen, feedback: Feedback) -> None:
        if self._prepared != (pyramid.image, screen):
            feedback.progress("Preparing the view for outlines", 0)
            picture, self._has_data = _picture(pyramid.scene(pyramid.factor_for(screen)), screen)
            self._prepared = None
            with torch.autocast("cpu", enabled=is_quick_in_bfloat16("cpu")):
                embeddings = self._network.get_image_embeddings(((picture - _MEAN) / _STD)[None])
            self._embeddings = [each.float().contiguous() for each in embeddings]
            self._prepared = pyramid.image, screen

    def outline(self, clicks: Sequence[Click]) -> shapely.Geometry:
        """In fractions of the screen. It is empty where there is no data."""
        clicks = [
            click
            for number, click in enumerate(clicks, 1)
            if all(math.hypot(c.x - click.x, c.y - click.y) > _SAME_PLACE for c in clicks[number:])
        ]
        if not any(click.is_inside for click in clicks):
            return shapely.Polygon()
        found = self._network(
            image_embeddings=self._embeddings,
            input_points=_SIDE * torch.tensor([[[(click.x, click.y) for click in clicks]]]),
            input_labels=torch.tensor([[[int(click.is_inside) for click in clicks]]]),
            multimask_output=len(clicks) == 1,
        )
        masks, scores = found.pred_masks[0, 0], found.iou_scores[0, 0]
        best = (scores - ((masks > 0).float().mean((1, 2)) > _LARGEST).float()).argmax()
        logits = functional.interpolate(masks[best][None, None], _SIDE, mode="bicubic")[0, 0]
        return _traced(logits.masked_fill(~self._has_data, -1).numpy(), clicks)


def _picture(scene: Scene, screen: Screen) -> tuple[Tensor, Tensor]:
    """The visible bands from 0 to 1, and where they have data. Only a photograph is not stretched."""
    viewport = Viewport(screen, scene.grid)
    window = viewport.middle(MOST_PIXELS)
    if not window.pixels or not (patch := scene.read(window)).valid.any():
        return torch.zeros(3, _SIDE, _SIDE), torch.zeros(_SIDE, _SIDE, dtype=torch.bool)
    colours = patch.pixels[list(scene.visible * 3)[:3]].astype(np.float32)
    low, high = 0, 255
    if scene.dtype != np.uint8 or scene.raster.more_bands:
        low, high = np.percentile(colours[:, patch.valid], [1, 99], axis=1)[:, :, None, None]
    colours = ((colours - low) / np.maximum(high - low, 1e-12)).clip(0, 1) * patch.valid
    channels = torch.from_numpy(np.concatenate([colours, patch.valid[None]])).float()
    shown = viewport.shown(channels, window, (_SIDE, _SIDE))
    return shown[:3], shown[3] > 0.5


def _traced(logits: np.ndarray, clicks: Sequence[Click]) -> shapely.Geometry:
    """The patches that lie nearest to the clicks, without their specks of holes."""
    contours = measure.find_contours(np.pad(logits, 1, constant_values=-1), 0)
    rings = [shapely.LineString((each[:, ::-1] - 0.5) / _SIDE) for each in contours]
    patches = shapely.get_parts(shapely.build_area(shapely.MultiLineString(rings)))
    if not len(patches):
        return shapely.Polygon()
    points = shapely.points([(click.x, click.y) for click in clicks if click.is_inside])
    nearest = np.unique(shapely.STRtree(patches).nearest(points))
    kept = [
        shapely.Polygon(
            patch.exterior,
            [r for r in patch.interiors if shapely.Polygon(r).area > _SMALLEST_HOLE * patch.area],
        )
        for patch in patches[nearest]
    ]
    return shapely.union_all(shapely.make_valid(kept)).simplify(_TOLERANCE)
