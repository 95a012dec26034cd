"""Dataclasses to JSON and back, with every value checked against its annotation."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import asdict, is_dataclass
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

Record = TypeVar("Record")


def to_json(record: Any) -> str:
    return json.dumps(asdict(record))


def from_json(
    kind: type[Record], text: str, upgrade: Callable[[Any], Any] = lambda fields: fields
) -> Record:
    """Raises ValueError where the text does not describe a `kind`."""
    try:
        record: Record = _decode(kind, upgrade(json.loads(text)))
    except (TypeError, KeyError, RecursionError, OverflowError) as error:
        raise ValueError(repr(error)) from error
    return record


def _decode(kind: Any, value: Any) -> Any:
    origin, arguments = get_origin(kind), get_args(kind)
    if isinstance(kind, type) and is_dataclass(kind) and isinstance(value, dict):
        hints = get_type_hints(kind)
        return kind(**{name: _decode(hints[name], item) for name, item in value.items()})
    if origin is tuple and isinstance(value, list):
        kinds = arguments[:1] * len(value) if arguments[-1] is Ellipsis else arguments
        return tuple(_decode(*pair) for pair in zip(kinds, value, strict=True))
    if origin is Literal and value in arguments:
        return value
    if type(None) in arguments:
        return None if value is None else _decode(arguments[0], value)
    if kind is type(value) or (kind is float and type(value) is int):
        return kind(value)
    raise ValueError(f"{value!r:.40} is not {kind}")
