"""The state of a training run, and the file from which an interrupted run continues."""

from __future__ import annotations

import math
from dataclasses import dataclass
from pathlib import Path

from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from ..contract.records import from_json, to_json
from ..model.file import Weights
from ..runtime.durable import write_atomically


@dataclass(frozen=True)
class Point:
    """On a curve: training's loss and accuracy, or the hold-out's loss, accuracy and mIoU."""

    step: int
    loss: float
    accuracy: float
    miou: float = math.nan


@dataclass
class Progress:
    step: int = 0
    fraction: float = 0.0
    training: tuple[Point, ...] = ()
    holdout: tuple[Point, ...] = ()
    best_step: int = 0


def write_checkpoint(path: Path, progress: Progress, parts: dict[str, Weights]) -> None:
    tensors = {f"{part}:{name}": array for part in parts for name, array in parts[part].items()}
    write_atomically(path, save(tensors, {"progress": to_json(progress)}))


def read_checkpoint(path: Path) -> tuple[Progress, dict[str, Weights]] | None:
    parts: dict[str, Weights] = {}
    try:
        with safe_open(path, "numpy") as file:
            for key in list(file.keys()):
                part, name = key.split(":")
                parts.setdefault(part, {})[name] = file.get_tensor(key)
            return from_json(Progress, file.metadata()["progress"]), parts
    except (FileNotFoundError, SafetensorError):
        return None
