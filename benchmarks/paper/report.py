"""The tables, as Markdown beside the paper's figures."""

from pathlib import Path

import numpy as np

from dcam.engine.arrays.metrics import Scores

from .figures import draw_classes, draw_curves, draw_maps
from .pairs import Pairs
from .plan import TABLE_1, TABLE_2, Plan
from .runs import SHIFTS, Bench

Results = dict[str, list[dict]]  # by network, one for each seed


def write_report(folder: Path, bench: Bench, plan: Plan) -> Path:
    by_steps, by_time, rivals = (
        {name: list(map(bench.result, runs)) for name, runs in getattr(plan, part).items()}
        for part in plan.PARTS
    )
    pairs = Pairs(bench.folder)
    draw_curves(folder / "curves.png", by_steps)
    draw_classes(folder / "classes.png", by_steps, pairs.classes)
    draw_maps(folder / "maps-1.jpg", bench, plan.equal_time, pairs)
    draw_maps(folder / "maps-2.jpg", bench, plan.rivals, pairs)
    sections = {
        f"Table 1 at {plan.steps} steps": _scores(by_steps)
        | _paper("Paper's PA, IoU", TABLE_1)
        | _mious(by_steps, "left out"),
        f"Table 1 at {plan.seconds} seconds": _scores(by_time) | _costs(by_time),
        f"mIoU on other ground and in other colours, at {plan.seconds} seconds": _mious(
            by_time, "test", "left out", *SHIFTS
        ),
        f"Table 2 at {plan.rival_seconds} seconds": _scores(rivals)
        | _paper("Paper's four", TABLE_2)
        | _costs(rivals),
    }
    text = [f"Size `{bench.size}` on {bench.device}, {bench.cores} core(s) a run."]
    text += [f"## {title}\n\n{_table(columns)}" for title, columns in sections.items()]
    text += [f"![]({name})" for name in ("curves.png", "classes.png", "maps-1.jpg", "maps-2.jpg")]
    (folder / "report.md").write_text("\n\n".join(text) + "\n", encoding="utf-8")
    return folder / "report.md"


def _column(results: Results, figure, form: str = ".3f", spread: bool = False) -> dict[str, str]:
    """The mean over the seeds, and with `spread` their standard deviation."""
    column = {}
    for name, runs in results.items():
        values = [figure(run) for run in runs]
        column[name] = f"{np.mean(values):{form}}"
        if spread and len(values) > 1:
            column[name] += f" ± {np.std(values, ddof=1):{form}}"
    return column


def _score(results: Results, where: str, name: str) -> dict[str, str]:
    def figure(run: dict) -> float:
        return getattr(Scores(np.array(run[where]), reference_only=True), name)

    return _column(results, figure, spread=name == "miou")


def _scores(results: Results) -> dict:
    titles = ("PA", "MPA", "mIoU", "Kappa")
    return {title: _score(results, "test", title.lower()) for title in titles}


def _mious(results: Results, *places: str) -> dict:
    first = next(iter(results.values()))[0]
    return {p.capitalize(): _score(results, p, "miou") for p in places if p in first}


def _costs(results: Results) -> dict:
    return {
        "Steps": _column(results, lambda run: run["steps"], ".0f"),
        "Parameters, M": _column(results, lambda run: run["parameters"] / 1e6, ".2f"),
        "Mpx/s": _column(results, lambda run: run["mpx_s"], ".2f"),
    }


def _paper(title: str, table: dict) -> dict:
    return {title: {name: ", ".join(f"{v:.3f}" for v in row) for name, row in table.items()}}


def _table(columns: dict[str, dict[str, str]]) -> str:
    names = next(iter(columns.values()))
    rows = [["Network", *columns]]
    rows += [[name, *(column[name] for column in columns.values())] for name in names]
    lines = ["| " + " | ".join(row) + " |" for row in rows]
    return "\n".join([lines[0], "|" + "---|" * len(rows[0]), *lines[1:]])
