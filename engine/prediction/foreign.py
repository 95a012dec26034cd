"""Reading an ONNX segmentation model that follows Deepness's convention."""

from __future__ import annotations

import ast
import json
from pathlib import Path
from typing import Any

import numpy as np

from ..arrays.expectation import Expectation
from ..arrays.scaling import Scaling
from ..contract import limits
from ..contract.classes import LandClass, Meaning, number_classes
from ..contract.errors import DcamError
from ..contract.feedback import Feedback
from ..contract.jobs import Segment
from ..geo.roles import VISIBLE
from ..model.file import CARD_KEY, decode_card
from .mapper import Mapper
from .runners import OnnxRunner
from .sessions import OnnxSession
from .tiling import Tiling

_PIXELS_A_CORE_SECOND = 1.2e6  # a guess, for estimates
_LARGEST_SIDE = 4096


class ForeignRunner(OnnxRunner):
    """Turns whatever the graph gives into logits."""

    graph_batch = 1
    gives_probabilities = True
    threshold = 0.0  # that a class's score must reach; 0 for none

    def run(self, image: np.ndarray) -> np.ndarray:
        scores = super().run(np.repeat(image, self.graph_batch, axis=0))[:1]
        scores = scores[:, None] if scores.ndim == 3 else scores
        if scores.shape[1] == 1:  # one class against the background
            even = self.threshold or 0.5
            odds = (1 - scores) * even / max(1 - even, 1e-9)
            background = odds if self.gives_probabilities else np.full_like(scores, self.threshold)
            scores = np.concatenate([background, scores], axis=1)
        elif self.threshold:
            scores[:, 0] = scores[:, 0].clip(min=self.threshold)
        return np.log(scores.clip(min=1e-12)) if self.gives_probabilities else scores


def foreign_mapper(job: Segment, feedback: Feedback, cores: int | None) -> Mapper:
    path = job.model
    limits.require_at_most(Path(path).stat().st_size, limits.MODEL_BYTES, path, "bytes")
    try:
        return _read(Path(path).read_bytes(), job.flips, feedback, cores)
    except DcamError:
        raise
    except Exception as error:  # ONNX Runtime's errors share no base class
        raise DcamError(
            "{path} is not an ONNX segmentation model in Deepness's convention: {cause}",
            path=path,
            cause=str(error)[:300],
        ) from error


def _read(graph: bytes, flips: bool, feedback: Feedback, cores: int | None) -> Mapper:
    session = OnnxSession(graph, cores, at_once=2)
    texts = session.session.get_modelmeta().custom_metadata_map

    def setting(key: str, default: Any) -> Any:
        return json.loads(texts[key]) if key in texts else default

    if (kind := texts.get("model_type", "Segmentor").strip('"')).capitalize() != "Segmentor":
        raise ValueError(f"its model_type is {kind}")
    image = session.input
    batch, bands, side, _ = (size if isinstance(size, int) else 0 for size in image.shape)
    side = side or int(setting("tile_size", setting("tiles_size", 512)))
    if not (32 <= side <= _LARGEST_SIDE and 0 < bands <= limits.BANDS and batch <= 64):
        raise ValueError(f"its input has the shape {image.shape}")
    noise = np.random.default_rng(0).random((batch or 1, bands, side, side), np.float32)
    probe = session(noise)
    if probe.shape[-2:] != (side, side) or probe.dtype.kind != "f":
        raise ValueError(f"its output is {probe.dtype} of the shape {probe.shape}")
    count = max(probe.shape[1] if probe.ndim == 4 else 1, 2)
    card = decode_card(texts[CARD_KEY]) if CARD_KEY in texts else None
    expects: Expectation
    if card:
        classes, expects, tiling = card.classes, card, Tiling(multiple=side)
    else:
        mean, std = (
            tuple((np.resize(setting(key, default), bands) * 255.0).tolist())
            for key, default in (("standardization_mean", 0), ("standardization_std", 1))
        )
        classes = _classes(_names(texts.get("class_names", texts.get("names", "{}"))), count)
        expects = Expectation(
            Scaling(mean, std, 255.0, eight_bit=True),
            resolution=float(setting("resolution", 0)) / 100 or None,
            roles=VISIBLE if bands == 3 else ("",) * bands,
            reads_stored_values=True,
        )
        if not (
            np.isfinite([*mean, *std]).all() and min(std) > 0 and (expects.resolution or 1) > 0
        ):
            raise ValueError("its standardization or resolution is out of range")
        overlap = int(
            np.clip(side * float(setting("tiles_overlap", 15)) / 100, side / 16, side / 2)
        )
        tiling = Tiling(side - overlap, overlap, margin=0, multiple=side)
    runner = ForeignRunner(session, expects.scaling, flips, threads=min(cores or 2, 2))
    runner.graph_batch, runner.threshold = batch or 1, float(setting("seg_thresh", 0))
    runner.gives_probabilities = bool(probe.min() >= 0 and probe.max() <= 1.001)

    def start(pixels: int) -> ForeignRunner:
        feedback.info("Segmenting on the device {device}.", device="cpu")
        return runner

    speed = card.design.size.pixels_a_core_second if card else _PIXELS_A_CORE_SECOND
    return Mapper(classes, expects, tiling, speed, start, card)


def _names(text: str) -> list[str]:
    """Of the first output. Some tables are Python's text, with bare numbers for keys."""
    try:
        names = json.loads(text)
    except ValueError:
        names = ast.literal_eval(text)
    if isinstance(names, list) and names and not isinstance(names[0], str):
        names = names[0]
    return [str(names[key]) for key in sorted(names, key=int)] if isinstance(names, dict) else names


def _classes(titles: list[str], count: int) -> tuple[LandClass, ...]:
    """In the order of the graph's channels. Its background is our "other"."""
    if len(titles) == count - 1:
        titles.insert(0, "background")
    if len(titles) != count:
        titles = [str(index) for index in range(count)]
    if titles[0].strip("_ ").lower() == "background" and "other" not in map(str.lower, titles):
        titles[0] = "other"
    meanings = [Meaning(title) for title in titles]
    by_key = {land_class.key: land_class for land_class in number_classes(meanings)}
    return tuple(by_key[meaning.key] for meaning in meanings)
