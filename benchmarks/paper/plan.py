"""Which runs make each table, and what the paper found for them."""

from dataclasses import dataclass
from typing import ClassVar

from .rivals import RIVALS
from .runs import Run

# Test accuracy and IoU. The paper has no DAM.
TABLE_1 = {
    "unet": (0.695, 0.508),
    "unet-cbam": (0.714, 0.536),
    "unet-sam": (0.711, 0.536),
    "dcam": (0.739, 0.567),
    "dcam-dam": (),
}
# PA, MPA, mIoU and kappa.
TABLE_2 = {
    "FCN": (0.518, 0.223, 0.148, 0.079),
    "SegNet": (0.539, 0.383, 0.183, 0.253),
    "DeepLabV3": (0.744, 0.433, 0.331, 0.538),
    "DANet": (0.774, 0.451, 0.348, 0.541),
    "CCNet": (0.803, 0.524, 0.482, 0.582),
    "OCNet": (0.798, 0.502, 0.423, 0.559),
    "dcam": (0.878, 0.547, 0.503, 0.671),
}

Rows = dict[str, list[Run]]


@dataclass(frozen=True)
class Plan:
    PARTS: ClassVar = ("equal_steps", "equal_time", "rivals")

    steps: int
    seconds: int
    rival_seconds: int
    seeds: int

    @property
    def equal_steps(self) -> Rows:
        return self._ablation(steps=self.steps)

    @property
    def equal_time(self) -> Rows:
        return self._ablation(seconds=self.seconds)

    @property
    def rivals(self) -> Rows:
        return {name: [Run(name, 0, seconds=self.rival_seconds)] for name in (*RIVALS, "dcam")}

    def runs(self, parts: list[str] | None = None) -> list[Run]:
        """A run that two tables share is listed once."""
        runs: list[Run] = []
        for part in parts or self.PARTS:
            rows = getattr(self, part).values()
            runs += sorted((run for row in rows for run in row), key=lambda run: run.seed)
        return list(dict.fromkeys(runs))

    def _ablation(self, **length: int) -> Rows:
        return {name: [Run(name, seed, **length) for seed in range(self.seeds)] for name in TABLE_1}
