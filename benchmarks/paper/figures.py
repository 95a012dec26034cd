"""The paper's figures 6 to 9: curves, accuracy by class, and maps side by side."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from dcam.engine.arrays.metrics import Scores

from .pairs import Pairs
from .plan import Rows
from .runs import VIEW, Bench

_SHOWN_IMAGES = 3


def draw_curves(path: Path, results: dict[str, list[dict]]) -> None:
    panels = {
        "Training loss": lambda run: [(p["step"], p["loss"]) for p in run["training"]],
        "Training accuracy": lambda run: [(p["step"], p["accuracy"]) for p in run["training"]],
        "mIoU on crops of the test images": lambda run: run["test_curve"],
    }
    figure = Figure((11, 3), layout="constrained")
    for axes, (title, points) in zip(figure.subplots(1, 3), panels.items(), strict=True):
        for name, runs in results.items():
            axes.plot(*np.mean([points(run) for run in runs], axis=0).T, label=name, linewidth=1.2)
        axes.set(title=title, xlabel="Step")
        axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    figure.savefig(path, dpi=90)


def draw_classes(path: Path, results: dict[str, list[dict]], classes: tuple) -> None:
    panels = {"train": "Accuracy on training crops", "test": "Accuracy on the test images"}
    figure, places = Figure((11, 2.8), layout="constrained"), np.arange(len(classes))
    for axes, (where, title) in zip(figure.subplots(1, 2), panels.items(), strict=True):
        width = 0.8 / len(results)
        for number, (name, runs) in enumerate(results.items()):
            scores = Scores(np.sum([run[where] for run in runs], axis=0))
            axes.bar(
                places - 0.4 + number * width, scores.producers, width, align="edge", label=name
            )
        axes.set_xticks(places, [each.title for each in classes], parse_math=False)
        axes.set(title=title, ylim=(0, 1))
        axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    figure.savefig(path, dpi=90)


def draw_maps(path: Path, bench: Bench, rows: Rows, pairs: Pairs) -> None:
    """The first seed's maps of the test images whose corners have the most even mix of classes."""
    palette = np.full((256, 3), 255, np.uint8)
    palette[: len(pairs.classes)] = [each.rgb for each in pairs.classes]
    corners = [(pixels[:, :VIEW, :VIEW], truth[:VIEW, :VIEW]) for pixels, truth in pairs.test]
    evenness = [
        np.sqrt(np.bincount(truth.ravel())[: len(pairs.classes)]).sum() for _, truth in corners
    ]
    shown = np.argsort(evenness)[::-1][:_SHOWN_IMAGES]
    figure = Figure((1.6 * (len(rows) + 2), 1.6 * len(shown) + 0.3), layout="constrained")
    grid = figure.subplots(len(shown), len(rows) + 2, squeeze=False)
    for line, number in zip(grid, shown, strict=True):
        pixels, truth = corners[number]
        visible = pixels[:3] if len(pixels) >= 3 else pixels[[0, 0, 0]]
        photo = (visible.transpose(1, 2, 0) / (np.percentile(visible, 99.5) or 1)).clip(0, 1)
        pictures = {"Image": photo, "Labels": palette[truth]}
        for name, runs in rows.items():
            with np.load(bench.path(runs[0], ".npz")) as maps:
                pictures[name] = palette[maps[f"arr_{number}"]]
        for axes, (title, picture) in zip(line, pictures.items(), strict=True):
            axes.imshow(picture)
            axes.set_axis_off()
            axes.set_title(title if number == shown[0] else "", fontsize=10)
    figure.savefig(path, dpi=90, pil_kwargs={"quality": 80})
