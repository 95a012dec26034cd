"""Builds dist/dcam.zip, by way of build/plugin/dcam."""

import json
import shutil
import subprocess
from pathlib import Path

from . import ROOT
from .translations import catalogue

SHIPPED = (
    "__init__.py",
    "metadata.txt",
    "LICENSE",
    "README.md",
    "dcam_qgis",
    "engine",
    "resources",
)


def build_zip(folder: Path, archive: Path) -> Path:
    plugin = folder / "dcam"
    shutil.rmtree(folder, ignore_errors=True)
    (plugin / "i18n").mkdir(parents=True)
    for name in SHIPPED:
        if (ROOT / name).is_dir():
            shutil.copytree(
                ROOT / name, plugin / name, ignore=shutil.ignore_patterns("__pycache__", ".*")
            )
        else:
            shutil.copy(ROOT / name, plugin)
    for source in ROOT.glob("i18n/*.ts"):
        compiled = plugin / "i18n" / f"{source.stem}.qm"
        subprocess.run(["lrelease", "-silent", source, "-qm", compiled], check=True)
        compiled.with_suffix(".json").write_text(json.dumps(catalogue(source)))
    return Path(shutil.make_archive(str(archive.with_suffix("")), "zip", folder))


if __name__ == "__main__":
    print(build_zip(ROOT / "build" / "plugin", ROOT / "dist" / "dcam.zip"))
