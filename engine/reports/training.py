"""The report of a training run."""

from __future__ import annotations

import numpy as np

from ..contract.classes import UNLABELLED
from ..contract.language import translated
from ..training.crops import Batch
from ..training.examination import logits_of
from ..training.loop import Trainer
from ..training.material import Material
from ..training.outcome import Outcome
from .charts import line_chart
from .page import write_page
from .pictures import painted, photograph, spotlit

_COMPARISONS = 4


def write_training_report(
    path: str, outcome: Outcome, material: Material, trainer: Trainer
) -> None:
    card, progress, course = outcome.card, trainer.progress, trainer.course
    drawn = material.reader(material.training)
    curves = {"training": progress.training, "hold-out": progress.holdout}
    charts = [
        line_chart(
            title,
            {
                name: [(p.step, getattr(p, value)) for p in points]
                for name, points in curves.items()
            },
            top,
        )
        for title, value, top in (
            (translated("Loss"), "loss", None),
            (translated("Accuracy"), "accuracy", 1),
            ("mIoU", "miou", 1),
        )[: 3 if course.holdout else 2]
    ]

    def photo(crop: Batch) -> np.ndarray:
        return photograph(crop, card.scaling, card.visible)

    def comparison(crop: Batch) -> list[np.ndarray]:
        predicted = logits_of(trainer.network, crop, course)[0].max(0).indices.cpu().numpy()
        predicted[~crop.valid[0]] = UNLABELLED
        return [
            photo(crop),
            painted(crop.labels[0], card.classes),
            painted(predicted, card.classes),
        ]

    shown = course.holdout or [drawn.examples(index, 1, 256)[0] for index in drawn.classes[:8]]
    most_varied = sorted(
        shown, key=lambda crop: -np.count_nonzero(np.bincount(crop.labels.ravel()) > 50)
    )
    count = 8 if len(card.classes) <= 20 else 2
    chips = {
        card.classes[index]: [
            spotlit(photo(crop), crop.labels[0] == index)
            for crop in drawn.examples(index, count, 96)
        ]
        for index in drawn.classes
    }
    write_page(
        path,
        "training.html",
        card=card,
        classes=card.classes,
        scores=outcome.scores,
        before=outcome.before,
        expected=outcome.expected,
        progress=progress,
        device=course.device,
        charts=charts,
        chips=chips,
        comparisons=[comparison(crop) for crop in most_varied[:_COMPARISONS]],
        has_holdout=bool(course.holdout),
        material=material,
        notes=material.survey.findings.sentences(),
    )
