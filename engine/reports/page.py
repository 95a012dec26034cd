"""Filling a report's template. Every value is escaped, so users' text stays text."""

from __future__ import annotations

import base64
import io
import math
from pathlib import Path
from typing import Any

import numpy as np
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from PIL import Image

from ..contract.language import language, translated


def write_page(path: str, template: str, **values: Any) -> None:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "score": _score,
        "count": "{:,.0f}".format,
        "picture": _picture,
        "amount": _amount,
    }
    environment.globals |= {"t": _sentence, "language": language()}
    Path(path).write_text(environment.get_template(template).render(values), encoding="utf-8")


def _sentence(template: str, **values: object) -> Markup:
    """The template is ours, and may hold tags. The values are escaped."""
    return Markup(translated(template)).format(**values)  # nosec B704


def _score(value: float) -> str:
    return f"{value:.3f}" if math.isfinite(value) else translated("unscored")


def _amount(value: float) -> str:
    """With about three digits, and no exponent."""
    digits = 2 - math.floor(math.log10(value)) if value > 0 else 0
    return f"{value:,.{min(max(digits, 0), 8)}f}"


def _picture(rgb: np.ndarray) -> str:
    """A data URL for an array of rows, columns and three bytes."""
    file = io.BytesIO()
    Image.fromarray(rgb).save(file, "PNG", compress_level=3)
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()
