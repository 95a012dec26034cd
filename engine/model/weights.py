"""Between a model file's arrays and a torch network."""

from __future__ import annotations

import torch
from torch import nn

from ..network.dcam import DCAM
from .card import ModelCard
from .file import Weights, damaged, read_weights


def load_network(path: str, card: ModelCard) -> DCAM:
    network = DCAM(card.design)
    try:
        set_weights(network, read_weights(path))
    except RuntimeError as error:
        raise damaged(path, "its weights do not fit its network") from error
    return network.eval()


def get_weights(network: nn.Module) -> Weights:
    return {name: tensor.cpu().numpy().copy() for name, tensor in network.state_dict().items()}


def set_weights(network: nn.Module, weights: Weights) -> None:
    network.load_state_dict({name: torch.tensor(array) for name, array in weights.items()})
