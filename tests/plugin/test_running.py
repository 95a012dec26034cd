"""Finding, starting, installing and stopping the engine."""

import hashlib
import os
import sys
import threading
import time
from base64 import b64decode
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import processing
import psutil
import pytest
from qgis.core import QgsNetworkAccessManager, QgsProcessingException, QgsProcessingFeedback
from qgis.PyQt.QtNetwork import QNetworkProxy

from dcam.dcam_qgis.process import installer, interpreter
from dcam.engine.contract.paths import resumable_files
from dcam.engine.errors import DcamError
from dcam.engine.model.file import read_card
from tests.helpers import files_in, read

posix_only = pytest.mark.skipif(os.name == "nt", reason="uses a shell script")


def script(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


def workers():
    return [
        child
        for child in psutil.Process().children(recursive=True)
        if "worker.py" in " ".join(child.cmdline())
    ]


class When(QgsProcessingFeedback):
    """Acts once, when the log first shows a text."""

    def __init__(self, text, action):
        super().__init__()
        self.text, self.action = text, action

    def pushInfo(self, info):
        if self.text and self.text in info:
            self.text = None
            self.action(self)

    pushConsoleInfo = pushInfo


@pytest.fixture
def training(tmp_path, image, labels):
    (tmp_path / "out").mkdir()
    return {
        "INPUT": image,
        "LABELS": labels,
        "STEPS": 100_000,
        "OUTPUT": str(tmp_path / "out" / "m.dcam"),
    }


@pytest.fixture
def serve():
    servers = []

    def start(handler):
        servers.append(ThreadingHTTPServer(("127.0.0.1", 0), handler))
        threading.Thread(target=servers[-1].serve_forever, daemon=True).start()
        return servers[-1].server_port

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


def test_decoys_do_not_stop_the_worker(tmp_path, monkeypatch, image, model):
    (tmp_path / "numpy.py").write_text("raise SystemExit")
    monkeypatch.setenv("PYTHONHOME", str(tmp_path))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(sys, "executable", "/usr/bin/qgis")
    monkeypatch.setattr(sys, "stdout", None)
    assert read(
        processing.run(
            "dcam:segment", {"INPUT": image, "MODEL": model, "OUTPUT": "TEMPORARY_OUTPUT"}
        )["OUTPUT"]
    ).any()


@posix_only
@pytest.mark.parametrize(
    "fault", ["ModuleNotFoundError('No module named torch')", "OSError('WinError 1114')"]
)
def test_a_missing_or_broken_torch_points_to_the_set_up(tmp_path, monkeypatch, training, fault):
    (tmp_path / "torch.py").write_text(f"raise {fault}")
    monkeypatch.setenv(
        "DCAM_PYTHON",
        str(script(tmp_path / "bin/python", f'PYTHONPATH={tmp_path} exec {sys.executable} "$@"')),
    )
    with pytest.raises(QgsProcessingException, match="dcam:setup"):
        processing.run("dcam:train", training)
    result = processing.run("dcam:setup", {"REPORT": str(tmp_path / "r.html")})
    assert not result["READY"] and "install" in (tmp_path / "r.html").read_text()


def test_a_cancel_keeps_the_best_model_and_says_where(tmp_path, training):
    def cancel_soon(feedback):
        threading.Timer(1, feedback.cancel).start()

    with pytest.raises(QgsProcessingException, match="best model so far") as failure:
        processing.run("dcam:train", training, feedback=When("Step 50:", cancel_soon))
    assert read_card(str(failure.value).splitlines()[1].partition(" is ")[2]).steps == 50
    assert not workers() and files_in(tmp_path / "out") == [".m.dcam.unfinished"]


def test_a_killed_worker_is_an_error_and_the_old_output_survives(training):
    Path(training["OUTPUT"]).write_text("earlier")
    with pytest.raises(QgsProcessingException, match="stopped without a result"):
        processing.run(
            "dcam:train", training, feedback=When("Classes", lambda _: workers()[0].kill())
        )
    assert Path(training["OUTPUT"]).read_text() == "earlier"


def test_the_worker_ends_with_qgis(tmp_path, qgis_process, training):
    command = qgis_process.command("dcam:train", **training)
    with psutil.Popen(command, env=qgis_process.environment) as qgis:
        while not resumable_files(training["OUTPUT"]):
            assert qgis.poll() is None
            time.sleep(0.1)
        [worker] = workers()
        qgis.kill()
    while worker.is_running() and worker.status() != psutil.STATUS_ZOMBIE:
        psutil.wait_procs([worker], 0.1)
    assert not Path(training["OUTPUT"]).exists()


def test_the_proxy_is_used_and_its_password_never_shown(tmp_path, monkeypatch, training, serve):
    logins = []

    class Refusing(SimpleHTTPRequestHandler):
        def do_CONNECT(self):
            logins.append(b64decode(self.headers["Proxy-Authorization"].split()[1]))
            self.send_error(403)

    manager, feedback = QgsNetworkAccessManager.instance(), QgsProcessingFeedback()
    proxy = QNetworkProxy(
        QNetworkProxy.ProxyType.HttpProxy, "127.0.0.1", serve(Refusing), "me", "p@ss"
    )
    monkeypatch.setenv("HF_HOME", str(tmp_path / "empty"))
    manager.setFallbackProxyAndExcludes(proxy, [], [])
    try:
        with pytest.raises(
            QgsProcessingException, match=r"Offline.*ENCODER_WEIGHTS.*BASE_MODEL"
        ) as failure:
            processing.run("dcam:train", training, feedback=feedback)
    finally:
        manager.setFallbackProxyAndExcludes(QNetworkProxy(), [], [])
    assert set(logins) == {b"me:p@ss"} and files_in(tmp_path / "out") == []
    assert not any(form in f"{failure.value} {feedback.textLog()}" for form in ("p@ss", "p%40ss"))


@pytest.fixture
def engines(tmp_path, monkeypatch):
    for module in (installer, interpreter):
        monkeypatch.setattr(module, "engines_folder", lambda: tmp_path / "engines")
    (tmp_path / "engines").mkdir()
    return tmp_path / "engines"


@posix_only
def test_an_installation_is_all_or_nothing(tmp_path, monkeypatch, engines):
    """The package manager is a stand-in that links to this environment's Python."""

    def install(then, feedback=None):
        script(
            tmp_path / "bin/micromamba",
            f"""mkdir -p "$4/bin"; printf '#!/bin/sh\\nexec {sys.executable} "$@"' > "$4/bin/python3"
            chmod +x "$4/bin/python3"; echo linking; {then}""",
        )
        return processing.run("dcam:setup", {"ACTION": "install"}, feedback=feedback)

    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}:{os.environ['PATH']}")
    path_before = list(sys.path)
    with pytest.raises(QgsProcessingException, match="Canceled"):
        install("exec sleep 600", When("linking", QgsProcessingFeedback.cancel))
    assert files_in(engines) == []
    assert install("true")["READY"]
    python = interpreter.find_python()
    with pytest.raises(QgsProcessingException, match="no such package"):
        install("echo no such package >&2; exit 1")
    assert interpreter.find_python() == python and files_in(engines) == [
        "current.txt",
        python.parents[1].name,
    ]
    assert sys.path == path_before


def test_micromamba_is_fetched_only_if_its_checksum_is_right(tmp_path, monkeypatch, engines, serve):
    port = serve(partial(SimpleHTTPRequestHandler, directory=tmp_path))
    monkeypatch.setattr(installer, "MICROMAMBA_RELEASE", f"http://127.0.0.1:{port}")
    name = f"micromamba-{installer._conda_platform()}"
    (tmp_path / f"{name}.sha256").write_text(hashlib.sha256(b"program").hexdigest() + "\n")
    (tmp_path / name).write_bytes(b"progra")
    with pytest.raises(DcamError, match="checksum"):
        installer.fetch_micromamba(QgsProcessingFeedback())
    assert files_in(engines) == []
    (tmp_path / name).write_bytes(b"program")
    assert installer.fetch_micromamba(QgsProcessingFeedback()).read_bytes() == b"program"
