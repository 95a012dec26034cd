"""Building the engine's environment. A new one is used only once it has passed its check."""

from __future__ import annotations

import os
import re
import shutil
import sys
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from qgis.core import QgsProcessingFeedback
from qgis.PyQt.QtCore import QLockFile

from ...engine.contract.errors import DcamError
from ...engine.contract.jobs import CheckEngine
from ...engine.contract.weights import ALL_WEIGHTS
from ..assets import tr
from ..process import interpreter
from ..process.child import Child
from ..process.client import run_job
from ..process.downloads import download_weights
from .kit import fetch_kit, unpack_bundle, write_bundle
from .machine import Flavour, engine_places, this_platform
from .micromamba import Micromamba

ENVIRONMENT = "env"  # in an engine's folder
OPENVINO = "openvino==2026.*"
_WITH_OPENVINO = ("win-64", "linux-64")
_OUR_FOLDER = re.compile("dcam[0-9a-f]{4}|engine-[0-9a-f]{6}")


def install(
    flavour: Flavour, channel: str, bundle: str, new_bundle: str, feedback: QgsProcessingFeedback
) -> None:
    """From the `bundle` if one is given. A `new_bundle` is made of what was installed."""
    with _new_folder() as folder:
        prefix = folder / ENVIRONMENT
        if bundle:
            packages = unpack_bundle(Path(bundle), folder, feedback)
        else:
            packages = fetch_kit(folder, flavour, channel or "conda-forge", feedback)
            _fetch_weights(bool(new_bundle), feedback)
        feedback.setProgressText(tr("Installing the packages"))
        Micromamba(folder, feedback).link(prefix, packages)
        if this_platform() in _WITH_OPENVINO:
            _add_openvino(folder, is_offline=bool(bundle), feedback=feedback)
        feedback.setProgressText(tr("Checking the engine"))
        run_job(CheckEngine(), feedback, interpreter.python_in(prefix))
        if new_bundle:
            write_bundle(Path(new_bundle), folder, packages, feedback)
        for path in set(folder.iterdir()) - {prefix}:
            shutil.rmtree(path, ignore_errors=True) if path.is_dir() else path.unlink()


@contextmanager
def _new_folder() -> Iterator[Path]:
    """Its engine becomes the current one if the block succeeds. Whichever is not, is removed."""
    profile = interpreter.engines_folder()
    profile.mkdir(parents=True, exist_ok=True)
    lock, pointer = QLockFile(str(profile / "install.lock")), profile / "next.txt"
    lock.setStaleLockTime(0)
    if not lock.tryLock(0):
        raise DcamError("Another run is already writing {path}.", path=profile)
    prefixes = {interpreter.installed_prefix(), *profile.glob("engine-*")}
    try:
        if pointer.is_file():  # of a run that was killed
            prefixes.add(profile / pointer.read_text(encoding="utf-8"))
        folder = _made_folder(profile)
        prefixes.add(folder / ENVIRONMENT)
        pointer.write_text(str(folder / ENVIRONMENT), encoding="utf-8")
        yield folder
        pointer.replace(profile / "current.txt")
    finally:
        for prefix in filter(None, prefixes - {interpreter.installed_prefix()}):
            unused = prefix.parent if prefix.name == ENVIRONMENT else prefix
            if _OUR_FOLDER.fullmatch(unused.name):
                shutil.rmtree(unused, ignore_errors=True)
        pointer.unlink(missing_ok=True)
        lock.unlock()


def folder_name() -> str:
    """An environment cannot be moved once built, so each gets a name of its own."""
    return f"dcam{uuid.uuid4().hex[:4]}"


def _made_folder(profile: Path) -> Path:
    *others, last = (
        Path(place, folder_name()) for place in engine_places(sys.platform, profile, os.environ)
    )
    for folder in others:
        with suppress(OSError):
            folder.mkdir(0o700)
            return folder
    last.mkdir(0o700)
    return last


def _fetch_weights(are_needed: bool, feedback: QgsProcessingFeedback) -> None:
    feedback.setProgressText(tr("Downloading the pretrained weights"))
    try:
        download_weights(ALL_WEIGHTS, feedback)
    except DcamError as error:  # an engine without them can still map
        if are_needed:
            raise
        feedback.pushWarning(tr(error.template, **error.values))


def _add_openvino(folder: Path, is_offline: bool, feedback: QgsProcessingFeedback) -> None:
    """Its makers' wheel, without the telemetry package that it asks for."""
    python = interpreter.python_in(folder / ENVIRONMENT)
    fetch = "download", "--retries=1", "--timeout=20", "--only-binary=:all:", f"--dest={folder}"
    add = "install", "--no-index", "--no-compile", f"--find-links={folder}"
    for step in [add] if is_offline else [fetch, add]:
        command = [str(python), "-m", "pip", *step, "--no-deps", "--no-cache-dir", OPENVINO]
        with Child(command, interpreter.environment_for(python)) as child:
            list(child.lines(feedback))
            code, complaints = child.outcome()
        if code:
            feedback.pushWarning(
                tr(
                    "OpenVINO could not be installed, so the CPU will map more slowly. {cause}",
                    cause=complaints[-300:],
                )
            )
            return
