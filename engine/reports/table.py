"""The scores of a map as a table for spreadsheets."""

from __future__ import annotations

import csv
from collections.abc import Sequence

import numpy as np

from ..accuracy.estimators import StratifiedEstimates
from ..arrays.metrics import Scores
from ..contract.classes import LandClass
from .spreadsheet import as_text


def write_table(
    path: str,
    classes: Sequence[LandClass],
    scores: Scores,
    counts: np.ndarray,
    estimates: StratifiedEstimates | None,
    areas: dict[str, np.ndarray],
) -> None:
    columns = {
        "iou": scores.iou,
        "f1": scores.f1,
        "users_accuracy": scores.users,
        "producers_accuracy": scores.producers,
    }
    if estimates:
        columns |= {
            "users_margin": estimates.users.margin,
            "producers_margin": estimates.producers.margin,
        } | areas
    with open(path, "w", newline="", encoding="utf-8-sig") as file:
        table = csv.writer(file)
        table.writerow(
            ["reference_class", "code", *columns, *(f"mapped as {each.title}" for each in classes)]
        )
        for index, land_class in enumerate(classes):
            figures = [f"{c[index]:.6f}" if np.isfinite(c[index]) else "" for c in columns.values()]
            table.writerow([as_text(land_class.title), land_class.code, *figures, *counts[index]])
