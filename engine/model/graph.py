"""A model as an ONNX graph, which the CPU runs without loading torch.

Graphs are made here from the weights and kept in the user's cache. None is ever taken from a
.dcam file, which therefore cannot choose what runs.
"""

from __future__ import annotations

import hashlib
import io
import os
import warnings
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ..runtime.code import code_digest
from ..runtime.durable import write_atomically
from .file import read_card

if TYPE_CHECKING:
    from torch import nn

    from ..network.dcam import DCAM

_KEPT = 20


def cached_graph(path: str, network: DCAM | None = None) -> bytes:
    """The graph of the model at `path`. Pass its network if that is already in memory."""
    key = hashlib.sha256(
        Path(path).read_bytes() + code_digest("network/", "contract/sizes").encode()
    )
    folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "dcam", "graphs")
    cached = folder / f"{key.hexdigest()}.onnx"
    with suppress(OSError):
        return cached.read_bytes()
    from ..network.dcam import Scorer
    from .weights import load_network

    card = read_card(path)
    graph = to_onnx(Scorer(network or load_network(path, card)), card.band_count)
    with suppress(OSError):  # without a cache, each run makes the graph anew
        folder.mkdir(parents=True, exist_ok=True)
        write_atomically(cached, graph)
        for old in sorted(folder.iterdir(), key=os.path.getmtime)[:-_KEPT]:
            old.unlink()
    return graph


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
