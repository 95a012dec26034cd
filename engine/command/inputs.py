"""The fields that take several arguments each: imagery and labels."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from dataclasses import replace
from typing import Any, get_args

from ..contract import jobs
from ..contract.classes import STANDARD
from ..contract.paths import split_layer

Reader = Callable[[Namespace], Any]

_LAYER = "FILE[|LAYER]"


def as_vector(text: str, **roles: str) -> jobs.Vector | None:
    return jobs.Vector(*split_layer(text), **roles) if text else None


def add_imagery(command: ArgumentParser, name: str, is_several: bool) -> Reader:
    command.add_argument(name, nargs="+" if is_several else 1, metavar="IMAGE")
    command.add_argument("--more-bands", nargs="+", default=(), metavar="FILE")
    command.add_argument("--mask", metavar="FILE")
    command.add_argument("--mask-values", type=float, nargs="+", default=(), metavar="N")

    def read(o: Namespace) -> object:
        images = tuple(
            jobs.Raster(
                path,
                more_bands=tuple(map(jobs.Raster, o.more_bands)),
                mask=o.mask and jobs.Raster(o.mask),
                mask_values=tuple(o.mask_values),
            )
            for path in getattr(o, name)
        )
        return images if is_several else images[0]

    return read


def add_legend(command: ArgumentParser) -> Reader:
    command.add_argument("--undrawn", choices=get_args(jobs.Undrawn), default=jobs.Labels.undrawn)
    command.add_argument("--legend", choices=get_args(jobs.Preset), default=jobs.Labels.legend)
    command.add_argument("--legend-file", default="", metavar="FILE")
    command.add_argument("--class-map", default="", metavar="VALUE,CLASS,...")
    return lambda o: jobs.Labels(
        undrawn=o.undrawn,
        legend=o.legend,
        legend_file=o.legend_file,
        legend_rows=jobs.class_map(o.class_map.split(",")),
    )


def add_labels(command: ArgumentParser) -> Reader:
    names = [each.name for each in STANDARD[1:]]
    for layer in ("labels", *(f"{name}-labels" for name in names), "complete-area"):
        command.add_argument(f"--{layer}", default="", metavar=_LAYER)
    command.add_argument("--class-field", default="class", metavar="FIELD", help="default: class")
    command.add_argument("--label-raster", metavar="FILE")
    command.add_argument(
        "--line-width", type=float, default=jobs.Labels.line_width, metavar="METRES"
    )
    command.add_argument("--width-field", default="", metavar="FIELD")
    read_legend = add_legend(command)

    def read(o: Namespace) -> jobs.Labels:
        layers = [as_vector(o.labels, class_field=o.class_field)]
        layers += [as_vector(getattr(o, f"{name}_labels"), class_name=name) for name in names]
        labels: jobs.Labels = read_legend(o)
        return replace(
            labels,
            layers=tuple(replace(layer, width_field=o.width_field) for layer in layers if layer),
            raster=o.label_raster and jobs.Raster(o.label_raster),
            complete_area=as_vector(o.complete_area),
            line_width=o.line_width,
        )

    return read


def add_validation(command: ArgumentParser) -> Reader:
    command.add_argument("--validation-labels", default="", metavar=_LAYER)
    command.add_argument("--validation-field", metavar="FIELD", help="default: the class field")
    return lambda o: as_vector(o.validation_labels, class_field=o.validation_field or o.class_field)
