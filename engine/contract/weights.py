"""The pretrained weights, and where they are kept. Standard library only."""

from __future__ import annotations

import os
from pathlib import Path
from typing import NamedTuple

from .sizes import OUTLINER, SIZES, TEACHER


class WeightsFile(NamedTuple):
    repository: str
    file: str = "model.safetensors"

    @property
    def url(self) -> str:
        hub = os.environ.get("HF_ENDPOINT") or "https://huggingface.co"
        return f"{hub.rstrip('/')}/{self.repository}/resolve/main/{self.file}"

    @property
    def own_path(self) -> Path:
        """For what QGIS has downloaded, or a bundle has brought."""
        return _hub_home() / "assets" / "dcam" / self.repository / self.file

    def stored(self) -> Path | None:
        """Ours, or one in the cache of Hugging Face's client."""
        cache = Path(os.environ.get("HF_HUB_CACHE") or _hub_home() / "hub")
        snapshots = cache / f"models--{self.repository.replace('/', '--')}" / "snapshots"
        paths = (self.own_path, *sorted(snapshots.glob(f"*/{self.file}")))
        return next((path for path in paths if path.is_file()), None)


TEACHER_WEIGHTS = WeightsFile(f"timm/{TEACHER}")
OUTLINER_WEIGHTS, OUTLINER_SETTINGS = WeightsFile(OUTLINER), WeightsFile(OUTLINER, "config.json")
ALL_WEIGHTS = (
    *(WeightsFile(f"timm/{size.encoder}") for size in SIZES.values() if size.encoder),
    TEACHER_WEIGHTS,
    OUTLINER_SETTINGS,
    OUTLINER_WEIGHTS,
)


def _hub_home() -> Path:
    cache = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(os.environ.get("HF_HOME") or Path(cache, "huggingface")).expanduser()
