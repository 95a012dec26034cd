"""The facts of a machine and its engine, in a form that can be pasted into a bug report."""

from __future__ import annotations

import configparser
import getpass
import platform
import re
from collections.abc import Mapping
from contextlib import suppress
from html import escape
from pathlib import Path

from qgis.core import Qgis, QgsApplication

from ..assets import ROOT
from ..process.interpreter import without_secrets
from .machine import this_card, this_platform


def machine_facts() -> dict[str, str]:
    metadata, card = configparser.ConfigParser(), this_card()
    metadata.read(ROOT / "metadata.txt", encoding="utf-8")
    return {
        "DCAM": metadata["general"]["version"],
        "QGIS": f"{Qgis.version()}, Python {platform.python_version()}, {QgsApplication.locale()}",
        "system": f"{platform.platform()}, {this_platform()}",
        "NVIDIA": f"CUDA {card.driver}, capability {card.capability}" if card else "none",
    }


def anonymous(text: str) -> str:
    names = [Path.home().name]
    with suppress(KeyError, OSError, ImportError):  # a container's user may have no name
        names.append(getpass.getuser())
    return without_names(without_secrets(text), names)


def without_names(text: str, names: list[str]) -> str:
    """A home folder is named after its user, in whatever form a path gives it."""
    text = re.sub(r"(?i)([\\/](?:Users|home)[\\/]+)[^\\/\n]+", r"\1USER", text)
    for name in filter(None, names):
        text = re.sub(rf"(?i)(?<![^\W_]){re.escape(name)}(?![^\W_])", "USER", text)
    return text


def as_lines(facts: Mapping[str, str]) -> str:
    return anonymous("\n".join(f"{name}: {value}" for name, value in facts.items()))


def page(title: str, advice: str, lines: str) -> str:
    return (
        '<!DOCTYPE html><meta charset="utf-8"><title>DCAM</title><body style="font-family: sans-serif">'
        f"<h1>{escape(title)}</h1><p>{escape(advice)}</p><pre>{escape(lines)}</pre>"
    )
