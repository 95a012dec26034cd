"""A model that is ready to map, whichever kind of file it came from."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from ..arrays.expectation import Expectation
from ..contract.classes import LandClass, ObjectClass
from ..contract.feedback import Feedback
from ..contract.jobs import Segment
from ..model.card import ModelCard
from ..model.file import read_card
from ..model.graph import cached_graph
from ..network.device import choose_device
from .runners import OnnxRunner, Runner
from .tiling import Tiling


@dataclass(frozen=True)
class Mapper:
    classes: tuple[LandClass, ...]
    expects: Expectation
    tiling: Tiling
    pixels_a_core_second: float
    start: Callable[[], Runner]  # dear, and needless where a cluster does the work
    card: ModelCard | None = None  # unless the model is foreign
    is_gauged: bool = False
    objects: tuple[ObjectClass, ...] = ()  # with any, the last logit is that of their rims

    @cached_property
    def runner(self) -> Runner:
        return self.start()


def own_mapper(job: Segment, feedback: Feedback, cores: int | None) -> Mapper:
    card = read_card(job.model)

    def start() -> Runner:
        device = choose_device(job.device, feedback)
        feedback.info("Segmenting on the device {device}.", device=device)
        if device == "cpu":
            return OnnxRunner.of(cached_graph(job.model), card.scaling, job.flips, cores)
        from ..model.weights import load_network
        from ..network.dcam import Scorer
        from .torch_runner import TorchRunner

        return TorchRunner(Scorer(load_network(job.model, card)), card.scaling, device, job.flips)

    speed = card.design.size.pixels_a_core_second
    return Mapper(card.classes, card, Tiling(), speed, start, card, card.parts.gauge, card.objects)
