"""Building the engine's environment, by handing the work to a conda package manager."""

from __future__ import annotations

import hashlib
import os
import platform
import shutil
import sys
import uuid
from pathlib import Path
from typing import Literal

from qgis.core import QgsBlockingNetworkRequest, QgsProcessingFeedback
from qgis.PyQt.QtCore import QLockFile, QUrl
from qgis.PyQt.QtNetwork import QNetworkRequest

from ...engine.contract.errors import DcamError
from ...engine.contract.jobs import CheckEngine
from ...engine.runtime.devices import has_cuda_driver
from ..assets import ROOT, tr
from .child import CanceledError, Child
from .client import run_job
from .interpreter import (
    engines_folder,
    environment_for,
    installed_prefix,
    python_in,
    without_secrets,
)

Flavour = Literal["auto", "cpu", "cuda"]

MICROMAMBA_RELEASE = "https://github.com/mamba-org/micromamba-releases/releases/download/2.9.0-0"
PACKAGES = ROOT / "resources" / "engine-packages.txt"
_TYPICAL_LINES = 400  # of a package manager's output, for the progress bar


def install(flavour: Flavour, channel: str, feedback: QgsProcessingFeedback) -> None:
    """The new environment is used only once it has passed its check. Until then the old one is."""
    folder = engines_folder()
    folder.mkdir(parents=True, exist_ok=True)
    lock = QLockFile(str(folder / "install.lock"))
    lock.setStaleLockTime(0)
    if not lock.tryLock(0):
        raise DcamError("Another run is already writing {path}.", path=folder)
    # An environment cannot be moved once built, so each gets a name of its own.
    prefix = folder / f"engine-{uuid.uuid4().hex[:6]}"
    try:
        _create(prefix, flavour, channel or "conda-forge", feedback)
        feedback.setProgressText(tr("Checking the engine and fetching the pretrained encoder"))
        run_job(CheckEngine(fetch_encoder=True), feedback, python_in(prefix))
        (folder / "next.txt").write_text(prefix.name, encoding="utf-8")
        (folder / "next.txt").replace(folder / "current.txt")
    finally:
        for unused in set(folder.glob("engine-*")) - {installed_prefix()}:
            shutil.rmtree(unused, ignore_errors=True)
        lock.unlock()


def _create(prefix: Path, flavour: Flavour, channel: str, feedback: QgsProcessingFeedback) -> None:
    wants_cuda = flavour == "cuda" or (flavour == "auto" and has_cuda_driver())
    packages = PACKAGES.read_text(encoding="utf-8").split()
    if wants_cuda:
        packages = [package.replace("pytorch-cpu", "pytorch-gpu") for package in packages]
    environment = environment_for()
    manager = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if manager is None:
        manager = str(fetch_micromamba(feedback))
        environment["MAMBA_ROOT_PREFIX"] = str(engines_folder() / "downloads")
    feedback.setProgressText(
        tr("Downloading and installing packages with {manager}", manager=manager)
    )
    command = [
        manager,
        "create",
        "--yes",
        "--prefix",
        str(prefix),
        "--override-channels",
        "--channel",
        channel,
    ]
    with Child([*command, *packages], environment) as child:
        for count, line in enumerate(child.lines(feedback)):
            feedback.setProgress(min(90 * count / _TYPICAL_LINES, 90))
            if line.strip():
                feedback.pushConsoleInfo(without_secrets(line.rstrip()))
        code, complaints = child.outcome()
    if code:
        raise DcamError(
            "The package manager failed, and nothing was changed.\n{output}", output=complaints
        )


def fetch_micromamba(feedback: QgsProcessingFeedback) -> Path:
    """From its makers' release, checked against the digest published there."""
    program = engines_folder() / ("micromamba.exe" if os.name == "nt" else "micromamba")
    if not program.is_file():
        url = f"{MICROMAMBA_RELEASE}/micromamba-{_conda_platform()}"
        content, digest = _download(url, feedback), _download(f"{url}.sha256", feedback)
        if hashlib.sha256(content).hexdigest().encode() != digest.strip()[:64].lower():
            raise DcamError("The download of {url} is damaged: its checksum is wrong.", url=url)
        partial = program.with_name("micromamba.part")
        partial.write_bytes(content)
        partial.chmod(0o700)
        partial.replace(program)
    return program


def _download(url: str, feedback: QgsProcessingFeedback) -> bytes:
    request = QgsBlockingNetworkRequest()
    failed = request.get(QNetworkRequest(QUrl(url)), True, feedback)
    if feedback.isCanceled():
        raise CanceledError
    if failed:
        raise DcamError(
            "Could not download {url}: {cause}. Offline, see docs/install.md.",
            url=url,
            cause=request.errorMessage(),
        )
    return bytes(request.reply().content())


def _conda_platform() -> str:
    is_arm = platform.machine().lower() in ("arm64", "aarch64")
    systems = {"win32": "win-64", "darwin": "osx-arm64" if is_arm else "osx-64"}
    return systems.get(sys.platform, "linux-aarch64" if is_arm else "linux-64")
