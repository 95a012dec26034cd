"""Keeping a base model's classes alive when the new labels lack them."""

from __future__ import annotations

import torch
from torch import Tensor, nn

from ..contract.classes import UNLABELLED


class Rehearsal:
    """Unlabelled pixels that the base model gives to an absent class count as labels of it."""

    roaming = 0.4  # the share of crops that go looking for such pixels away from the labels

    def __init__(self, base: nn.Module, absent: list[int], device: str) -> None:
        self._base = base.to(device).eval()
        self._absent = torch.tensor(absent, device=device)

    @torch.no_grad()
    def complete(self, image: Tensor, labels: Tensor) -> Tensor:
        opinion = self._base(image).max(1, keepdim=True).indices
        is_wanted = torch.isin(opinion, self._absent) & (image != 0).any(1, keepdim=True)
        return torch.where(is_wanted & (labels == UNLABELLED), opinion.float(), labels)
