"""A subcommand for each job, with an argument for each of its fields."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from dataclasses import MISSING, Field, fields, is_dataclass, replace
from pathlib import Path
from typing import Any, Literal, get_args, get_origin, get_type_hints

from ..contract import jobs
from ..contract.errors import DcamError
from .inputs import Reader, add_imagery, add_labels, add_legend, add_validation, as_vector

_FLAGS = {"output": ("-o", "--output"), "size": ("--model-size",)}  # as Processing names them


def parser() -> ArgumentParser:
    main = ArgumentParser("dcam", description="Land-cover segmentation.")
    commands = main.add_subparsers(required=True, metavar="COMMAND")
    for name, kind in jobs.JOBS.items():
        command = commands.add_parser(name.lower(), help=kind.__doc__, description=kind.__doc__)
        command.set_defaults(read=_add_record(command, kind))
    return main


def job_from(options: Namespace) -> jobs.Job:
    """`dcam train FOLDER` is `dcam trainpairs FOLDER`, with the label folder as its --labels."""
    job: jobs.Job = options.read(options)
    if isinstance(job, jobs.Train) and Path(job.images[0].path).is_dir():
        if job.images != (jobs.Raster(job.images[0].path),) or job.validation:
            raise DcamError("A folder of pairs takes no further images, bands, mask or labels.")
        legend = replace(job.labels, layers=())
        return jobs.TrainPairs(
            job.images[0].path, job.output, options.labels, legend, job.report, job.options
        )
    return job


def _add_record(command: ArgumentParser, kind: Any) -> Reader:
    hints, marked = get_type_hints(kind), get_type_hints(kind, include_extras=True)
    readers = {
        field.name: _add_field(
            command, field, hints[field.name], getattr(marked[field.name], "__metadata__", ())
        )
        for field in fields(kind)
        if field.compare  # the others are no options
    }
    return lambda options: kind(**{name: read(options) for name, read in readers.items()})


def _add_field(
    command: ArgumentParser, field: Field[Any], hint: Any, marks: tuple[str, ...]
) -> Reader:
    if type(None) in get_args(hint):
        hint = get_args(hint)[0]
    if "imagery" in marks:
        return add_imagery(command, field.name, is_several=hint is not jobs.Raster)
    if hint is jobs.Labels:
        return add_legend(command) if "legend" in marks else add_labels(command)
    if field.name == "validation":
        return add_validation(command)
    if is_dataclass(hint) and hint not in (jobs.Raster, jobs.Vector, jobs.Extent):
        return _add_record(command, hint)
    settings, convert = _argument(hint)
    flags = _FLAGS.get(field.name, ("--" + field.name.replace("_", "-"),))
    is_output = any(mark in jobs.OUTPUT_MARKS for mark in marks)
    if is_output or "input" in marks:
        settings["metavar"] = "FILE[|LAYER]" if "layer" in marks else "FILE"
    if field.default is not MISSING:
        note = "default: %(default)s" if field.default else None
        command.add_argument(*flags, dest=field.name, default=field.default, help=note, **settings)
    elif is_output:
        command.add_argument(*flags, dest=field.name, required=True, **settings)
    else:
        settings["metavar"] = field.name.upper()
        command.add_argument(field.name, **settings)
    return lambda options: (
        None if (value := getattr(options, field.name)) is None else convert(value)
    )


def _argument(hint: Any) -> tuple[dict[str, Any], Callable[[Any], Any]]:
    """argparse's settings for a type, and how to make that type of what it parses."""
    if get_origin(hint) is Literal:
        return {"choices": get_args(hint)}, str
    if hint == tuple[jobs.Raster, ...]:
        return {"nargs": "+", "type": jobs.Raster, "metavar": "FILE"}, tuple
    if get_origin(hint) is tuple:
        return {"nargs": "+", "type": get_args(hint)[0], "metavar": "N"}, tuple
    corners = {"nargs": 4, "type": float, "metavar": ("XMIN", "YMIN", "XMAX", "YMAX")}
    special: dict[Any, tuple[dict[str, Any], Callable[[Any], Any]]] = {
        bool: ({"action": "store_true"}, bool),
        jobs.Raster: ({"metavar": "FILE"}, jobs.Raster),
        jobs.Vector: ({"metavar": "FILE[|LAYER]"}, as_vector),
        jobs.Extent: (corners, lambda values: jobs.Extent(*values)),
    }
    return special.get(hint, ({"type": hint}, hint))
