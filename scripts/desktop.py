"""The real QGIS desktop, with the plugin from its zip in a profile of its own. It needs a display."""

import os
import shutil
import subprocess
from pathlib import Path

from . import ROOT

_SETTINGS = """[PythonPlugins]
dcam=true
processing=true
[UI]
UITheme={theme}
[fonts]
downloadMissingFonts=false
[core]
NewsFeed\\httpsfeedqgisorg\\disabled=true
[qgis]
askToSaveProjectChanges=false
"""


def run_in_qgis(code: str, folder: Path, theme: str = "default") -> None:
    """The code can import this checkout's scripts, and must end QGIS."""
    shutil.rmtree(folder, ignore_errors=True)
    shutil.unpack_archive(ROOT / "dist" / "dcam.zip", folder / "plugins")
    settings = folder / "profiles" / "default" / "QGIS" / "QGIS3.ini"
    settings.parent.mkdir(parents=True)
    settings.write_text(_SETTINGS.format(theme=theme))
    (folder / "start.py").write_text(f"import sys\nsys.path.append({str(ROOT)!r})\n{code}")
    environment = os.environ | {"QGIS_PLUGINPATH": str(folder / "plugins")}
    environment.pop("QT_QPA_PLATFORM", None)
    options = [
        "--nologo",
        "--noversioncheck",
        "--profiles-path",
        folder,
        "--code",
        folder / "start.py",
    ]
    subprocess.run(["qgis", *options], env=environment, check=True)
