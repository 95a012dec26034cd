"""The package manager. It solves and links, and never goes to the network itself."""

from __future__ import annotations

import json
import os
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from qgis.core import QgsProcessingFeedback

from ...engine.contract.errors import DcamError
from ..process.child import Child
from ..process.downloads import Download, download
from ..process.interpreter import environment_for
from .machine import this_card, this_platform

RELEASE = "https://github.com/mamba-org/micromamba-releases/releases/download/2.9.0-0"
PROGRAM = "micromamba.exe" if os.name == "nt" else "micromamba"


def fetch_micromamba(folder: Path, feedback: QgsProcessingFeedback) -> None:
    """The one on PATH, or its makers' release, checked against the digest published there."""
    if found := shutil.which("micromamba"):
        shutil.copy(found, folder / PROGRAM)
        return
    url, digest = f"{RELEASE}/micromamba-{this_platform()}", folder / "digest"
    download([Download(f"{url}.sha256", digest)], feedback)
    download([Download(url, folder / PROGRAM, digest.read_text().strip()[:64].lower())], feedback)


class Micromamba:
    """It lies in `folder`, which is also its cache of packages."""

    def __init__(self, folder: Path, feedback: QgsProcessingFeedback) -> None:
        self._folder, self._feedback = folder, feedback
        (folder / PROGRAM).chmod(0o700)

    def url_of(self, channel: str) -> str:
        """Of a channel that is given by name."""
        alias = json.loads(self._run("config", "list", "channel_alias", "--json"))["channel_alias"]
        return f"{alias.rstrip('/')}/{channel}"

    def solve(self, index: Path, packages: Sequence[str]) -> list[dict[str, Any]]:
        """The records of all that the packages need, in the order of linking."""
        source = "--override-channels", "--channel", index.as_uri()
        plan = self._create(index / "trial", "--dry-run", "--json", *source, *packages)
        return list(json.loads(plan)["actions"]["LINK"])

    def link(self, prefix: Path, files: Sequence[str]) -> None:
        """Of archives in its folder. Given their whole paths, it would unpack them under those."""
        listing = self._folder / "explicit.txt"
        listing.write_text("\n".join(["@EXPLICIT", *(f"file:///{name}" for name in files)]))
        self._create(prefix, "--offline", "--no-pyc", "--file", str(listing))

    def _create(self, prefix: Path, *arguments: str) -> str:
        target = "--prefix", str(prefix), "--platform", this_platform()
        return self._run("create", "--yes", "--no-rc", *target, *arguments)

    def _run(self, *arguments: str) -> str:
        card, folder = this_card(), str(self._folder)
        variables = environment_for() | {
            "MAMBA_ROOT_PREFIX": os.path.join(folder, "root"),
            "CONDA_PKGS_DIRS": folder,
            "CONDA_OVERRIDE_CUDA": str(card.driver if card else 12.9),
        }
        with Child([os.path.join(folder, PROGRAM), *arguments], variables) as child:
            output = "".join(child.lines(self._feedback))
            code, complaints = child.outcome()
        if code:
            raise DcamError(
                "The package manager failed, and nothing was changed.\n{output}",
                output=complaints or output[-2000:],
            )
        return output
