"""Fitting a trained network's gauge, so that its confidence can be believed, and its ranges."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor

from ..model.file import Weights
from ..network.dcam import DCAM
from ..network.gauge import Gauge, cells_with_data
from ..network.streamlining import input_ranges
from .augment import augmented, plain
from .course import Course
from .crops import Batch

_FAMILIAR_SHARE = 0.97  # of the training ground
_SHARPNESSES = torch.logspace(-1, 0.3, 40)
_STEP = 4  # between the pixels that are looked at
_MOST_ANSWERS = 48
_CROPS, _SIDE, _MOST_BATCHES = 6, 160, 24
_RANGE_BATCHES = 8
_STEPS_A_BATCH = 30  # so that a short run stays short


@torch.no_grad()
def calibrate(network: DCAM, course: Course, answers: Sequence[Batch], steps: int) -> float:
    """It is to be as sure of the `answers` as it is right. Gives that share, or NaN without any."""
    if not (gauge := network.eval().gauge):
        return math.nan
    for head in network.heads:
        for weights in head.parameters():
            weights.sub_(weights.mean(0))
    summaries, has_data = [], []
    for image in _ground(course, steps, _MOST_BATCHES):
        has_data.append(cells_with_data(image))
        summaries.append(gauge.summary(network.colour(image)[0], has_data[-1]))
    _learn_ground(gauge, torch.cat(summaries), torch.cat(has_data))
    logits, labels = [], []
    for batch in answers[:: 1 + len(answers) // _MOST_ANSWERS]:
        some = torch.from_numpy(batch.labels[:, ::_STEP, ::_STEP]).long()
        given = network(plain(batch, course.scaling, course.device))[..., ::_STEP, ::_STEP]
        logits.append(given.movedim(1, -1).cpu()[some < course.classes])
        labels.append(some[some < course.classes])
    if not sum(map(len, labels)):
        return math.nan
    right = float((torch.cat(logits).argmax(1) == torch.cat(labels)).float().mean())
    gauge.sharpness.fill_(_sharpness(torch.cat(logits), right))
    return right


def ranges_of(network: DCAM, course: Course, steps: int) -> Weights:
    ranges = input_ranges(network, _ground(course, steps, _RANGE_BATCHES))
    return {name: each.cpu().numpy() for name, each in ranges.items()}


def _ground(course: Course, steps: int, most: int) -> Iterator[Tensor]:
    """Crops as training showed them, in whatever light, but larger."""
    how = replace(course.augmentation, mixes=False, keeps_pixels=True)
    for number in range(min(1 + steps // _STEPS_A_BATCH, most)):
        seed = course.seed, number, 2
        batch = course.crops.batch(seed, _CROPS, _SIDE)
        rng = np.random.default_rng(seed)
        yield augmented(batch, course.scaling, _SIDE, rng, course.device, how)[0]


def _sharpness(logits: Tensor, right: float) -> float:
    """At which the mean confidence is the share right."""
    every = slice(None, None, 1 + logits.numel() // 2**19)
    misses = [(logits[every] * each).softmax(1).amax(1).mean() - right for each in _SHARPNESSES]
    return float(_SHARPNESSES[torch.stack(misses).abs().argmin()])


def _learn_ground(gauge: Gauge, maps: Tensor, has_data: Tensor) -> None:
    """The edge of the familiar is found on crops that the whitening did not come from."""
    fitted, counts = len(maps) * 2 // 3, has_data[:, 0].cpu() > 0
    if not (counts[:fitted].any() and counts[fitted:].any()):  # a sliver of imagery
        counts[:] = True
    samples = maps[:fitted].movedim(1, -1).cpu()[counts[:fitted]]
    mean, kept = samples.mean(0), len(gauge.offset)
    variances, axes = torch.linalg.eigh((samples - mean).T @ (samples - mean) / len(samples))
    floor = 0.01 * variances.mean() + 1e-6
    whitening = axes[:, -kept:] / ((variances[-kept:].relu() + floor) * kept).sqrt()
    gauge.whitening.copy_(whitening.T[:, :, None, None])
    gauge.offset.copy_(-mean @ whitening)
    others = gauge.strangeness(maps[fitted:], has_data[fitted:])[:, 0].cpu()[counts[fitted:]]
    for values in (gauge.whitening, gauge.offset):
        values.div_(max(float(others.quantile(_FAMILIAR_SHARE)), 0.1))
