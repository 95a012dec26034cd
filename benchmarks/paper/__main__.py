"""Rebuilds the paper's tables and figures. Stop it at any time; it continues where it was."""

import argparse
import hashlib
import multiprocessing
from functools import partial
from pathlib import Path
from typing import get_args

from dcam.engine import jobs
from dcam.engine.errors import DcamError
from dcam.engine.feedback import Feedback
from dcam.engine.network.device import choose_device
from dcam.engine.runtime.cores import core_count
from scripts import ROOT

from .. import dubai
from .pairs import decode
from .plan import Plan
from .report import write_report
from .runs import Bench, carry_out


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m benchmarks.paper", description=__doc__)
    add = parser.add_argument
    add("--pairs", nargs="+", action="append", metavar="FOLDER", help="IMAGES [LABELS]; repeatable")
    add("--legend", default="", help="a preset or a legend file")
    add("--test", default="", help="a pattern for the paths of the test images")
    add("--left-out", default="", help="a pattern for the images of a place that is not trained on")
    add("--size", default="fast", choices=get_args(jobs.ModelSize))
    add("--steps", type=int, default=400, help="of Table 1 at equal steps")
    add("--seconds", type=int, default=90, help="of Table 1 at equal time")
    add("--rival-seconds", type=int, default=180, help="of Table 2")
    add("--seeds", type=int, default=3, help="of Table 1")
    add("--device", default="auto", choices=get_args(jobs.Device))
    add("--cores", type=int, default=1, help="for each run; on the CPU, runs share the machine")
    add("--only", nargs="+", choices=Plan.PARTS, help="run these parts, and write no report")
    add("--output", type=Path, default=ROOT / "build" / "paper")
    options = parser.parse_args()
    if not options.pairs:
        splits = (dubai.FOLDER / split for split in ("train", "val"))
        options.pairs = [[str(split / "images"), str(split / "masks")] for split in splits]
        options.legend = str(dubai.LEGEND)
        options.test = options.test or "*val?images*"
        options.left_out = options.left_out or "*tile4_*"
    if any(len(folders) > 2 for folders in options.pairs):
        parser.error("--pairs takes a folder of images and at most one of labels")
    return options


def decoded(options: argparse.Namespace) -> Path:
    """The folder that caches this choice of data, and the runs on it."""
    choice = options.pairs, options.legend, options.test, options.left_out
    folder = options.output / hashlib.sha256(repr(choice).encode()).hexdigest()[:8]
    if not (folder / "split.json").exists():
        folder.mkdir(parents=True, exist_ok=True)
        kind = "legend" if options.legend in get_args(jobs.Preset) else "legend_file"
        decode(folder, options.pairs, jobs.Labels(**{kind: options.legend}), *choice[2:])
    return folder


def main() -> None:
    options = parse()
    try:
        device = choose_device(options.device, Feedback())
        bench = Bench(decoded(options), options.size, device, options.cores)
    except (DcamError, ValueError) as error:
        raise SystemExit(error) from None
    plan = Plan(options.steps, options.seconds, options.rival_seconds, options.seeds)
    waiting = [run for run in plan.runs(options.only) if not bench.path(run).exists()]
    workers = max(core_count() // options.cores, 1) if device == "cpu" else 1
    if waiting:
        with multiprocessing.get_context("spawn").Pool(min(workers, len(waiting))) as pool:
            for line in pool.imap_unordered(partial(carry_out, bench), waiting):
                print(line, flush=True)
    if not options.only:
        print(write_report(options.output, bench, plan))


if __name__ == "__main__":
    main()
