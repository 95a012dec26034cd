"""A model as an ONNX graph, which the CPU runs without loading torch.

Graphs are made here from the weights and kept in the user's cache. None is ever taken from a
.dcam file, which therefore cannot choose what runs.
"""

from __future__ import annotations

import io
import warnings
from pathlib import Path
from typing import TYPE_CHECKING

from ..runtime.cache import cached
from ..runtime.code import code_digest
from .file import read_card

if TYPE_CHECKING:
    from torch import nn

    from ..network.dcam import DCAM


def cached_graph(path: str, network: DCAM | None = None) -> bytes:
    """The graph of the model at `path`. Pass its network if that is already in memory."""

    def make() -> bytes:
        from ..network.streamlining import streamlined
        from .weights import load_network

        card = read_card(path)
        return to_onnx(streamlined(network or load_network(path, card)), card.band_count)

    code = code_digest("network/", "contract/sizes")
    return cached("graphs", Path(path).read_bytes() + code.encode(), make)


def to_onnx(network: nn.Module, bands: int, side: int | None = None) -> bytes:
    """A graph for square inputs of `side`, or for inputs of any size."""
    import torch

    axes = {0: "tiles"} if side else {0: "tiles", 2: "rows", 3: "columns"}
    graph = io.BytesIO()
    with warnings.catch_warnings():
        # The tracing exporter is deprecated, but takes a twentieth of its successor's time.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            network.cpu().eval(),
            (torch.zeros(1, bands, side or 64, side or 64),),
            graph,  # type: ignore[arg-type]
            input_names=["image"],
            output_names=["scores"],
            opset_version=17,
            dynamo=False,
            dynamic_axes={"image": axes, "scores": axes},
        )
    return graph.getvalue()
