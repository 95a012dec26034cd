"""Writing a model as ONNX in the convention of the Deepness plugin.

The graph takes float32 tiles of one size as (x / 255 - mean) / std, and gives probabilities.
Its metadata values are JSON.
"""

from __future__ import annotations

import json

import onnx
from torch import nn

from ..contract.records import to_json
from .file import CARD_KEY, read_card
from .graph import to_onnx
from .places import concealed
from .weights import load_network


def exported(path: str, side: int) -> bytes:
    card = concealed(read_card(path))
    network = nn.Sequential(load_network(path, card), nn.Softmax(1))
    model = onnx.load_from_string(to_onnx(network, card.band_count, side))
    axes = model.graph.output[0].type.tensor_type.shape.dim[1:]
    for axis, size in zip(axes, (len(card.classes), side, side), strict=True):
        axis.dim_value = size
    metadata = {
        "model_type": "Segmentor",
        "class_names": {index: each.title for index, each in enumerate(card.classes)},
        "tile_size": side,
        "tiles_size": side,
        "tiles_overlap": 10,
        "standardization_mean": [mean / 255 for mean in card.scaling.mean],
        "standardization_std": [std / 255 for std in card.scaling.std],
        "seg_thresh": 0.0,
        "seg_small_segment": 0,
    }
    if card.resolution:
        metadata["resolution"] = card.resolution * 100
    texts = {key: json.dumps(value) for key, value in metadata.items()}
    onnx.helper.set_model_props(model, texts | {CARD_KEY: to_json(card)})
    content: bytes = model.SerializeToString()
    return content
