"""The geometry of a line chart, which a template draws as SVG."""

from __future__ import annotations

import math
from dataclasses import dataclass

WIDTH, HEIGHT = 260, 150


@dataclass(frozen=True)
class Chart:
    title: str
    lines: dict[str, list[tuple[float, float]]]  # in the chart's own pixels
    ticks: list[tuple[float, str]]
    last_step: int


def line_chart(
    title: str, series: dict[str, list[tuple[int, float]]], top: float | None = None
) -> Chart:
    series = {name: [p for p in points if math.isfinite(p[1])] for name, points in series.items()}
    points = [point for each in series.values() for point in each] or [(1, 1.0)]
    last_step = max(step for step, _ in points)
    top = top or math.ceil(max(value for _, value in points) * 2 + 1e-9) / 2
    lines = {
        name: [
            (round(step / last_step * WIDTH, 1), round(HEIGHT * (1 - value / top), 1))
            for step, value in each
        ]
        for name, each in series.items()
        if each
    }
    ticks = [(HEIGHT * (1 - n / 5), f"{top * n / 5:g}") for n in range(6)]
    return Chart(title, lines, ticks, last_step)
