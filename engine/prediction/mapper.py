"""A model that is ready to map, whichever kind of file it came from."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from ..arrays.expectation import Expectation
from ..contract.classes import LandClass, ObjectClass
from ..contract.feedback import Feedback
from ..contract.jobs import Segment
from ..model.card import ModelCard
from ..model.file import read_card, read_ranges
from ..model.graph import cached_graph
from ..network.device import choose_device
from .runners import OnnxRunner, Runner
from .tiling import Tiling

# The work, on one core, that repays the time that each takes to start.
_SECONDS_FOR_OPENVINO, _SECONDS_FOR_A_GPU = 2.5, 50


@dataclass(frozen=True)
class Mapper:
    classes: tuple[LandClass, ...]
    expects: Expectation
    tiling: Tiling
    pixels_a_core_second: float
    start: Callable[[int], Runner]  # for a raster of so many pixels; dear, and needless on a client
    card: ModelCard | None = None  # unless the model is foreign
    is_gauged: bool = False
    objects: tuple[ObjectClass, ...] = ()  # with any, the last logit is that of their rims


def own_mapper(job: Segment, feedback: Feedback, cores: int | None) -> Mapper:
    card = read_card(job.model)
    speed = card.design.size.pixels_a_core_second

    def start(pixels: int) -> Runner:
        seconds = pixels * (4 if job.flips else 1) / speed
        is_brief = job.device == "auto" and seconds < _SECONDS_FOR_A_GPU
        device = choose_device("cpu" if is_brief else job.device, feedback)
        feedback.info("Segmenting on the device {device}.", device=device)
        if device == "cpu":
            graph, is_long = cached_graph(job.model), seconds > _SECONDS_FOR_OPENVINO
            ranges = read_ranges(job.model) if is_long else {}
            return OnnxRunner.of(graph, card.scaling, job.flips, cores, is_long, ranges)
        from ..model.weights import load_network
        from ..network.dcam import Scorer
        from .torch_runner import TorchRunner

        return TorchRunner(Scorer(load_network(job.model, card)), card.scaling, device, job.flips)

    return Mapper(card.classes, card, Tiling(), speed, start, card, card.parts.gauge, card.objects)
