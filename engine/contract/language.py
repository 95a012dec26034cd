"""The language of the reports. QGIS translates messages itself, as they arrive."""

from __future__ import annotations

import json
import os
from functools import cache
from pathlib import Path

TRANSLATIONS = "DCAM_TRANSLATIONS"  # names a JSON table from English, such as dcam_es.json


def language() -> str:
    return Path(os.environ.get(TRANSLATIONS, "en")).stem.removeprefix("dcam_").replace("_", "-")


def translated(template: str) -> str:
    return _table(os.environ.get(TRANSLATIONS, "")).get(template) or template


@cache
def _table(path: str) -> dict[str, str]:
    return json.loads(Path(path).read_text(encoding="utf-8")) if path else {}
