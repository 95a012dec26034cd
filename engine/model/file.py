"""The .dcam file: safetensors, with the card as JSON in its metadata. Needs no torch."""

from __future__ import annotations

from pathlib import Path

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from ..contract import limits
from ..contract.errors import DcamError
from ..contract.records import from_json, to_json
from ..runtime.durable import write_atomically
from .card import ModelCard
from .migration import FORMAT_VERSION, migrated
from .places import concealed

# In our ONNX exports: what Deepness has no room for, such as codes and colours.
CARD_KEY = "dcam_card"

_RANGES = "ranges/"  # the prefix of those tensors; none before format 6

Weights = dict[str, np.ndarray]


def write_model(
    path: str | Path, card: ModelCard, weights: Weights, ranges: Weights | None = None
) -> None:
    metadata = {
        "format": "dcam",
        "format_version": str(FORMAT_VERSION),
        "card": to_json(concealed(card)),
    }
    limits.require_at_most(
        len(metadata["card"]), limits.MODEL_HEADER_BYTES * 3 // 4, "The model card", "bytes"
    )
    tensors = weights | {_RANGES + name: each for name, each in (ranges or {}).items()}
    write_atomically(Path(path), save(tensors, metadata))


def read_card(path: str) -> ModelCard:
    _require_plausible(path)
    try:
        with safe_open(path, "numpy") as file:
            metadata = file.metadata() or {}
        if metadata.get("format") != "dcam":
            raise DcamError("{path} is not a DCAM model.", path=path)
        if (version := int(metadata.get("format_version", ""))) > FORMAT_VERSION:
            raise DcamError(
                "{path} has the newer model format {version}. Upgrade the plugin to open it.",
                path=path,
                version=version,
            )
        return decode_card(metadata.get("card", ""), version)
    except (SafetensorError, ValueError) as error:
        raise damaged(path, error) from error


def decode_card(text: str, version: int = FORMAT_VERSION) -> ModelCard:
    """Raises ValueError where the text is no card."""
    return from_json(ModelCard, text, lambda fields: migrated(fields, version))


def read_weights(path: str) -> Weights:
    return {name: each for name, each in _tensors(path).items() if not name.startswith(_RANGES)}


def read_ranges(path: str) -> Weights:
    """Those of `streamlining.input_ranges`."""
    tensors = _tensors(path)
    return {n.removeprefix(_RANGES): tensors[n] for n in sorted(tensors) if n.startswith(_RANGES)}


def _tensors(path: str) -> Weights:
    try:
        with safe_open(path, "numpy") as file:
            names = file.keys()
            if {file.get_slice(name).get_dtype() for name in names} - {"F32", "I64"}:
                raise ValueError("a tensor has an unknown type")
            weights = {name: file.get_tensor(name) for name in names}
    except (SafetensorError, ValueError) as error:
        raise damaged(path, error) from error
    if not all(np.isfinite(tensor).all() for tensor in weights.values()):
        raise damaged(path, "some weights are not numbers")
    return weights


def damaged(path: str, cause: object) -> DcamError:
    return DcamError(
        "The model {path} is truncated or damaged: {cause}", path=path, cause=str(cause)[:200]
    )


def _require_plausible(path: str) -> None:
    if not Path(path).is_file():
        raise DcamError("There is no model file at {path}.", path=path)
    limits.require_at_most(Path(path).stat().st_size, limits.MODEL_BYTES, path, "bytes")
    with open(path, "rb") as file:
        start = file.read(9)
    if len(start) < 9:
        raise damaged(path, "it has no header")
    if start[5:] != b"\0\0\0{":
        raise DcamError("{path} is not a DCAM model.", path=path)
    header_size = int.from_bytes(start[:8], "little")
    limits.require_at_most(header_size, limits.MODEL_HEADER_BYTES, path, "bytes of header")
