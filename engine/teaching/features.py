"""What the teacher knows of each pixel, and its reduction to a few numbers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from ..network.encoders import Encoder

_TEXTURE_SIDES = (2, 4, 8, 16)
_ENCODER_WEIGHTS = {2: 0.2, 4: 0.4, 8: 0.4, 16: 0.5}  # by stride
_COLOUR_WEIGHT = 0.05  # of each band, at each scale
_MOST_WEIGHTED_BANDS = 8
_DEPTH = 128
_PIXEL_SHARE = 0.88  # of the distance between two pixels, where single pixels decide
COARSE_METRES = 5  # they do from here: a road or a house is then a pixel or two wide


class Feature(NamedTuple):
    values: Tensor  # 1, channels, rows, columns; over the whole tile, at any resolution
    weight: float  # its part in the distance between two pixels


def features_of(image: Tensor, encoder: Encoder | None, tokens: Sequence[Tensor]) -> list[Feature]:
    """The pixel's own values come first. `tokens` are the transformer's."""
    weight = _COLOUR_WEIGHT * min(max(image.shape[1], 3), _MOST_WEIGHTED_BANDS)
    features = [Feature(image, weight / 2)]
    for side in _TEXTURE_SIDES:
        mean, square = (functional.avg_pool2d(each, side) for each in (image, image * image))
        roughness = (square - mean * mean).clamp(min=0).add(0.003).log()
        features.append(Feature(torch.cat([mean, roughness], 1), weight))
    for stride, level in zip(encoder.widths, encoder(image), strict=True) if encoder else ():
        if stride in _ENCODER_WEIGHTS:
            # A strided convolution centres each feature on the corner of its cell.
            centred = functional.avg_pool2d(functional.pad(level, (0, 1, 0, 1), "replicate"), 2, 1)
            features.append(Feature(centred, _ENCODER_WEIGHTS[stride]))
    return features + [Feature(each.to(image), 1) for each in tokens]


def sampled(maps: Sequence[Tensor], points: Tensor) -> Tensor:
    """All the channels at each point, whose x and y run from 0 to 1 across the tile."""
    grid = (2 * points - 1)[None, None].to(maps[0])
    parts = [functional.grid_sample(each, grid, "bilinear", "border", False) for each in maps]
    return torch.cat(parts, 1)[0, :, 0].T.cpu()


class Reduction:
    """The principal components of the weighted features, scaled to a total variance near 1."""

    def __init__(self, samples: Tensor, like: Sequence[Feature], by_pixel: bool = False) -> None:
        """With `by_pixel`, most of the weight goes to the pixel's own values."""
        pixel_share = _PIXEL_SHARE * by_pixel
        self._widths = [each.values.shape[1] for each in like]
        weights = torch.tensor([each.weight for each in like])
        weights *= (1 - pixel_share) / weights.sum()
        weights[0] += pixel_share
        spreads = torch.split(samples.std(0, correction=0), self._widths)
        scale = torch.cat(
            [
                (weight / len(spread)).sqrt() / (spread + 0.1 * spread.mean() + 1e-3)
                for weight, spread in zip(weights, spreads, strict=True)
            ]
        )
        mean = samples.mean(0)
        torch.manual_seed(0)
        axes = torch.svd_lowrank((samples - mean) * scale, min(_DEPTH, *samples.shape))[2]
        self._matrix = scale[:, None] * axes
        self._offset = mean @ self._matrix

    def of_samples(self, samples: Tensor) -> Tensor:
        return samples @ self._matrix - self._offset

    def of_tile(self, features: Sequence[Feature], side: int) -> Tensor:
        """For each of `side` by `side` pixels. Each feature is reduced where it is smallest."""
        device = features[0].values.device
        total = -self._offset.to(device).repeat(side * side, 1)
        for (values, _), rows in zip(
            features, torch.split(self._matrix, self._widths), strict=True
        ):
            if values.shape[-1] > side:
                values = functional.adaptive_avg_pool2d(values, side)
            reduced = (values.movedim(1, -1) @ rows.to(device)).movedim(-1, 1)
            if values.shape[-1] < side:
                reduced = functional.interpolate(reduced, side, mode="bilinear")
            total += reduced.movedim(1, -1).flatten(0, 2)
        return total
