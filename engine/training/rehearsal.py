"""Keeping alive what a base model knows and the new labels lack."""

from __future__ import annotations

import torch
from torch import Tensor

from ..contract.classes import CORE, RIM, UNLABELLED
from ..network.dcam import DCAM

_ROAMING = 0.4


class Rehearsal:
    """Unlabelled pixels that the base model gives to an absent class count as labels of it.

    Where objects are not outlined, the rims that it sees count as drawn.
    """

    def __init__(self, base: DCAM, absent: list[int], objects: list[int], device: str) -> None:
        self.roaming = _ROAMING * bool(absent)  # the share of crops that lie away from the labels
        self._base = base.to(device).eval()
        self._absent, self._objects = (torch.tensor(n, device=device) for n in (absent, objects))

    @torch.no_grad()
    def complete(self, image: Tensor, labels: Tensor) -> Tensor:
        logits = self._base(image, with_rims=True)
        opinion = logits[:, : self._base.head.out_channels].max(1, keepdim=True).indices
        is_wanted = torch.isin(opinion, self._absent) & (image != 0).any(1, keepdim=True)
        classes, parts = labels[:, :1], labels[:, 1:]
        classes = torch.where(is_wanted & (classes == UNLABELLED), opinion.float(), classes)
        if len(self._objects):
            seen = torch.where(logits[:, -1:] > 0, RIM, CORE)
            seen = seen * torch.isin(classes, self._objects)
            parts = torch.where(parts > 0, parts, seen) if parts.shape[1] else seen
        return torch.cat([classes, parts], 1)
