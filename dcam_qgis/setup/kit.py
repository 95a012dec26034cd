"""A kit is a folder with all that an engine is made of. Zipped, with the weights, it is a bundle."""

from __future__ import annotations

import json
import shutil
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from qgis.core import QgsProcessingFeedback

from ...engine.contract.errors import DcamError
from ...engine.contract.weights import ALL_WEIGHTS
from ...engine.runtime.durable import written_atomically
from ..assets import ROOT, tr
from ..process.child import CanceledError
from ..process.downloads import Download, download
from .machine import Flavour, this_card, this_platform, torch_builds
from .micromamba import PROGRAM, Micromamba, fetch_micromamba

PACKAGES = ROOT / "resources" / "engine-packages.txt"
_CONTENTS = "dcam-bundle.json"


def fetch_kit(
    folder: Path, flavour: Flavour, channel: str, feedback: QgsProcessingFeedback
) -> list[str]:
    """Gives the names of its packages' files."""
    if not (builds := torch_builds(flavour, this_card())):
        raise DcamError("This NVIDIA card or its driver is too old. Set FLAVOUR to “auto”.")
    feedback.setProgressText(tr("Choosing the packages"))
    fetch_micromamba(folder, feedback)
    manager, index = Micromamba(folder, feedback), folder / "index"
    if Path(channel).is_dir():
        channel = Path(channel).absolute().as_uri()
    url = channel.rstrip("/") if "://" in channel else manager.url_of(channel)
    tables = [f"{part}/repodata.json" for part in (this_platform(), "noarch")]
    download([Download(f"{url}/{name}", index / name) for name in tables], feedback)
    records = _solved(manager, index, builds)
    size = round(sum(each["size"] for each in records) / 1e6)
    feedback.setProgressText(tr("Downloading {size} MB of packages", size=size))
    files = [
        Download(f"{url}/{r['subdir']}/{r['fn']}", folder / Path(r["fn"]).name, r.get("sha256", ""))
        for r in records
    ]
    download(files, feedback)
    return [each.path.name for each in files]


def write_bundle(
    path: Path, folder: Path, packages: Sequence[str], feedback: QgsProcessingFeedback
) -> None:
    feedback.setProgressText(tr("Writing the bundle"))
    files = [folder / name for name in (PROGRAM, *packages)] + list(folder.glob("*.whl"))
    members = {file.name: file for file in files}
    for each in ALL_WEIGHTS:
        members["/".join(each)] = each.stored() or each.own_path
    with written_atomically(path) as partial, zipfile.ZipFile(partial, "w") as bundle:
        bundle.writestr(_CONTENTS, json.dumps({"platform": this_platform(), "packages": packages}))
        for name, file in members.items():
            if feedback.isCanceled():
                raise CanceledError
            with file.open("rb") as source, bundle.open(name, "w", force_zip64=True) as target:
                shutil.copyfileobj(source, target, 2**20)


def unpack_bundle(path: Path, folder: Path, feedback: QgsProcessingFeedback) -> list[str]:
    """Gives the names of its packages' files. The weights go to their own place."""
    feedback.setProgressText(tr("Unpacking the bundle"))
    try:
        with zipfile.ZipFile(path) as bundle:
            contents = json.loads(bundle.read(_CONTENTS))
            if contents["platform"] != this_platform():
                raise DcamError(
                    "{path} was made for {theirs}, and this machine is {ours}.",
                    path=path,
                    theirs=contents["platform"],
                    ours=this_platform(),
                )
            bundle.extractall(folder, [name for name in bundle.namelist() if "/" not in name])
            for each in (each for each in ALL_WEIGHTS if not each.stored()):
                each.own_path.parent.mkdir(parents=True, exist_ok=True)
                with written_atomically(each.own_path) as partial:
                    partial.write_bytes(bundle.read("/".join(each)))
            return list(contents["packages"])
    except (zipfile.BadZipFile, KeyError, ValueError) as error:
        raise DcamError(
            "{path} is not a whole DCAM bundle: {cause}", path=path, cause=error
        ) from error


def _solved(
    manager: Micromamba, index: Path, builds: Sequence[Sequence[str]]
) -> list[dict[str, Any]]:
    """With the first of torch's builds that can be had."""
    packages = [p for p in PACKAGES.read_text(encoding="utf-8").split() if "pytorch" not in p]
    try:
        return manager.solve(index, [*packages, *builds[0]])
    except DcamError:
        if len(builds) == 1:
            raise
    return _solved(manager, index, builds[1:])
