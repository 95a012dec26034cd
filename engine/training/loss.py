"""Cross-entropy plus soft Dice, over the labelled pixels only."""

from __future__ import annotations

import torch
from torch import Tensor
from torch.nn import functional

from ..contract.classes import RIM


def segmentation_loss(logits: Tensor, labels: Tensor) -> tuple[Tensor, Tensor]:
    """The loss, and the expected share of right pixels.

    `labels` is (crops, 1, rows, columns). Coarser logits are compared with each class's share
    of the pixels under them, which keeps thin things that subsampling would drop.
    """
    classes = torch.arange(logits.shape[1], device=logits.device)[:, None, None]
    shares = functional.avg_pool2d(
        (labels == classes).float(), labels.shape[-1] // logits.shape[-1]
    )
    log_probabilities = logits.float().contiguous().log_softmax(1)
    truth = shares.sum((0, 2, 3))
    labelled = truth.sum().clamp(min=1)
    entropy = -(shares * log_probabilities).sum() / labelled
    probabilities = log_probabilities.exp() * shares.sum(1, keepdim=True)
    hits = (probabilities * shares).sum((0, 2, 3))
    dice = 1 - (2 * hits + 1) / (probabilities.sum((0, 2, 3)) + truth + 1)
    present = truth > 0
    loss = entropy + (dice * present).sum() / present.sum().clamp(min=1)
    return loss, hits.detach().sum() / labelled


def rim_loss(logits: Tensor, parts: Tensor) -> Tensor:
    """Over the objects that were outlined. `parts` is 0 elsewhere, and then RIM or CORE."""
    return segmentation_loss(torch.cat([logits, torch.zeros_like(logits)], 1), parts - RIM)[0]
