"""Which Python runs the engine, and with which environment variables."""

from __future__ import annotations

import os
import re
import sys
from pathlib import Path
from urllib.parse import quote, urlsplit

from processing.core.ProcessingConfig import ProcessingConfig
from qgis.core import QgsApplication, QgsNetworkAccessManager, QgsProjUtils
from qgis.PyQt.QtNetwork import QNetworkProxy

from ...engine.contract.errors import DcamError, NoEngineError
from ...engine.contract.language import TRANSLATIONS
from ..assets import translations_file

PYTHON_SETTING = "DCAM_PYTHON"
_OLDEST_PYTHON = (3, 11)
_OF_QGIS_PYTHON = ("PYTHONHOME", "PYTHONPATH", "PYTHONEXECUTABLE", "PYTHONSTARTUP")
_OF_QGIS_LIBRARIES = ("PROJ_", "GDAL_DATA", "GDAL_DRIVER_PATH", "LD_LIBRARY_PATH", "DYLD_")


def engines_folder() -> Path:
    return Path(QgsApplication.qgisSettingsDirPath(), "dcam")


def installed_prefix() -> Path | None:
    """The environment that dcam:setup last finished. The pointer may be relative."""
    pointer = engines_folder() / "current.txt"
    return engines_folder() / pointer.read_text(encoding="utf-8") if pointer.is_file() else None


def python_in(prefix: Path) -> Path:
    return prefix / ("python.exe" if os.name == "nt" else "bin/python3")


def chosen_python() -> str:
    return os.environ.get(PYTHON_SETTING) or ProcessingConfig.getSetting(PYTHON_SETTING) or ""


def find_python() -> Path:
    if chosen := chosen_python():
        if not Path(chosen).is_file():
            raise DcamError(
                "DCAM_PYTHON or the provider's setting names {path}, which does not exist. "
                "Correct it, or clear it and run dcam:setup.",
                path=chosen,
            )
        return Path(chosen)
    prefix = installed_prefix()
    if prefix and python_in(prefix).is_file():
        return python_in(prefix)
    if sys.version_info >= _OLDEST_PYTHON and _own_python().is_file():
        return _own_python()
    raise NoEngineError(
        "The engine is not installed. Run DCAM's “Set up the engine” (dcam:setup) with the "
        "action “install”."
    )


def environment_for(python: Path | None = None) -> dict[str, str]:
    """QGIS's variables, less those that would point another program at QGIS's libraries."""
    is_own = python is not None and python.parent == _own_python().parent
    dropped = _OF_QGIS_PYTHON if is_own else _OF_QGIS_PYTHON + _OF_QGIS_LIBRARIES
    variables = {name: value for name, value in os.environ.items() if not name.startswith(dropped)}
    variables |= {"PYTHONSAFEPATH": "1", "PYTHONUTF8": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}
    variables["DCAM_GRID_FOLDERS"] = os.pathsep.join(QgsProjUtils.searchPaths())
    if translations := translations_file(".json"):
        variables[TRANSLATIONS] = str(translations)
    if is_own and "PYTHONHOME" in os.environ:  # bundled Pythons need it
        variables["PYTHONHOME"] = sys.base_prefix
    if python and not is_own and python != Path(chosen_python()):
        variables["PYTHONNOUSERSITE"] = "1"
    return variables | _proxy_variables()


def without_secrets(text: str) -> str:
    password = QgsNetworkAccessManager.instance().fallbackProxy().password()
    for secret in filter(None, (quote(password, safe=""), password)):
        text = text.replace(secret, "***")
    return re.sub(r"(?<=://)[^/\s]*@|(?<=/t/)[^/\s]{16,}", "***", text)  # logins and tokens in URLs


def _own_python() -> Path:
    """`sys.executable` may be QGIS itself."""
    return python_in(Path(sys.prefix))


def _proxy_variables() -> dict[str, str]:
    manager = QgsNetworkAccessManager.instance()
    proxy = manager.fallbackProxy()
    if not proxy.hostName():
        return {}
    scheme = "socks5" if proxy.type() == QNetworkProxy.ProxyType.Socks5Proxy else "http"
    login = (
        f"{quote(proxy.user(), safe='')}:{quote(proxy.password(), safe='')}@"
        if proxy.user()
        else ""
    )
    url = f"{scheme}://{login}{proxy.hostName()}:{proxy.port()}"
    direct = ",".join(urlsplit(address).hostname or address for address in manager.noProxyList())
    variables = {"http_proxy": url, "https_proxy": url, "no_proxy": direct}
    return variables | {name.upper(): value for name, value in variables.items()}
