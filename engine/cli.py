"""The `dcam` command, for machines that have no QGIS."""

from __future__ import annotations

import argparse
import json
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, get_args

from tqdm import tqdm

from . import api, jobs
from .errors import DcamError
from .feedback import Feedback
from .labels.classes import STANDARD
from .paths import BEST_SO_FAR, resumable_files, split_layer


class ProgressBar(Feedback):
    def __init__(self) -> None:
        self.bar = tqdm(
            total=100, disable=None, leave=False, bar_format="{percentage:3.0f}%|{bar:25}| {desc}"
        )

    def emit(self, kind: str, template: str, values: dict[str, str], fraction: float) -> None:
        text = template.format(**values)
        if kind == "progress":
            self.bar.set_description_str(text, refresh=False)
            self.bar.update(100 * fraction - self.bar.n)
        else:
            tqdm.write(f"warning: {text}" if kind == "warning" else text, sys.stderr)


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    feedback = ProgressBar()
    try:
        with feedback.bar:
            result = api.run(options.job(options), feedback)
    except DcamError as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        saved = resumable_files(getattr(options, "output", ""))
        for path in (path for path in saved if path.name == BEST_SO_FAR):
            print(f"The best model so far is {path}", file=sys.stderr)
        print(
            "Canceled." + " Run the same job again to continue it." * bool(saved), file=sys.stderr
        )
        return 130
    print(json.dumps(result))
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("dcam", description="Land-cover segmentation.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    train = commands.add_parser("train", help="train a model on labelled images")
    train.set_defaults(job=_train)
    train.add_argument("images", nargs="+", help="rasters, or one folder of images")
    train.add_argument("-o", "--output", required=True, help="the .dcam file to write")
    _add_labels(train, "; for a folder of images, the folder of label rasters")
    _add_reading(train)
    train.add_argument("--minutes", type=float, help="a cap on the whole run")
    train.add_argument("--steps", type=int)
    train.add_argument("--seed", type=int, default=jobs.Training.seed)
    _add_choice(train, "--architecture", jobs.Architecture)
    _add_choice(train, "--model-size", jobs.ModelSize)
    _add_files(train, "base-model", "encoder-weights", "report")

    segment = commands.add_parser("segment", help="map an image with a model")
    segment.set_defaults(job=_segment)
    segment.add_argument("image")
    segment.add_argument("model")
    segment.add_argument("-o", "--output", required=True, help="the class GeoTIFF to write")
    _add_files(
        segment, "vegetation", "buildings", "water", "roads", "confidence", "probabilities", "area"
    )
    _add_reading(segment)
    segment.add_argument("--extent", nargs=4, type=float, metavar=("XMIN", "YMIN", "XMAX", "YMAX"))
    segment.add_argument(
        "--min-area", type=float, default=jobs.Segment.min_area, help="in square metres"
    )
    segment.add_argument("--flips", action="store_true", help="average over mirror images")
    segment.add_argument("--scheduler", default="", help="the address of a Dask scheduler")

    assess = commands.add_parser("assess", help="score a class raster against reference labels")
    assess.set_defaults(job=_assess)
    assess.add_argument("classes")
    _add_labels(assess)
    _add_files(assess, "model", "report", "table", "errors")
    return parser


def _add_files(parser: argparse.ArgumentParser, *names: str) -> None:
    for name in names:
        parser.add_argument(f"--{name}", default="", metavar="FILE")


def _add_choice(parser: argparse.ArgumentParser, name: str, literal: Any) -> None:
    parser.add_argument(name, choices=get_args(literal), default=get_args(literal)[0])


def _add_reading(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--bands", type=int, nargs="+", default=(), metavar="N")
    parser.add_argument("--more-bands", nargs="+", default=(), metavar="FILE")
    _add_files(parser, "mask")
    parser.add_argument("--mask-values", type=float, nargs="+", default=(), metavar="N")
    parser.add_argument("--resolution", type=float, help="metres a pixel")
    _add_choice(parser, "--device", jobs.Device)


def _add_labels(parser: argparse.ArgumentParser, note: str = "") -> None:
    parser.add_argument("--labels", default="", help=f"a vector FILE or FILE|LAYER{note}")
    parser.add_argument("--class-field", default="class")
    _add_files(parser, "label-raster", "complete-area", "legend-file")
    _add_files(parser, *(f"{each.name}-labels" for each in STANDARD[1:]))
    parser.add_argument(
        "--line-width", type=float, default=jobs.Labels.line_width, help="in metres"
    )
    _add_choice(parser, "--undrawn", jobs.Undrawn)
    _add_choice(parser, "--legend", jobs.Preset)


def _vector(text: str, **role: str) -> jobs.Vector | None:
    return jobs.Vector(*split_layer(text), **role) if text else None


def _image(path: str, o: argparse.Namespace) -> jobs.Raster:
    return jobs.Raster(
        path,
        more_bands=tuple(map(jobs.Raster, o.more_bands)),
        mask=jobs.Raster(o.mask) if o.mask else None,
        mask_values=tuple(o.mask_values),
    )


def _labels(o: argparse.Namespace) -> jobs.Labels:
    layers = [_vector(o.labels, class_field=o.class_field)]
    layers += [
        _vector(getattr(o, f"{each.name}_labels"), class_name=each.name) for each in STANDARD[1:]
    ]
    return jobs.Labels(
        tuple(filter(None, layers)),
        jobs.Raster(o.label_raster) if o.label_raster else None,
        _vector(o.complete_area),
        o.undrawn,
        o.line_width,
        o.legend,
        o.legend_file,
    )


def _train(o: argparse.Namespace) -> jobs.Job:
    options = jobs.Training(
        o.minutes,
        o.steps,
        o.seed,
        o.architecture,
        o.model_size,
        o.base_model,
        o.encoder_weights,
        tuple(o.bands),
        o.resolution,
        o.device,
        time.time(),
    )
    if len(o.images) == 1 and Path(o.images[0]).is_dir():
        if o.more_bands or o.mask:
            raise DcamError("A folder of pairs takes neither MORE_BANDS nor MASK.")
        legend = jobs.Labels(undrawn=o.undrawn, legend=o.legend, legend_file=o.legend_file)
        return jobs.TrainPairs(o.images[0], o.output, o.labels, legend, o.report, options)
    return jobs.Train(
        tuple(_image(path, o) for path in o.images), _labels(o), o.output, o.report, options=options
    )


def _segment(o: argparse.Namespace) -> jobs.Job:
    return jobs.Segment(
        _image(o.image, o),
        o.model,
        o.output,
        o.vegetation,
        o.buildings,
        o.water,
        o.roads,
        o.confidence,
        o.probabilities,
        o.extent and jobs.Extent(*o.extent),
        _vector(o.area),
        tuple(o.bands),
        o.resolution,
        o.min_area,
        o.flips,
        o.device,
        o.scheduler,
    )


def _assess(o: argparse.Namespace) -> jobs.Job:
    return jobs.Assess(jobs.Raster(o.classes), _labels(o), o.model, o.report, o.table, o.errors)
