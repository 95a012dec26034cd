"""Finding, starting and stopping the engine."""

import os
import sys
import threading
import time
from base64 import b64decode
from http.server import SimpleHTTPRequestHandler
from pathlib import Path

import processing
import psutil
import pytest
from qgis.core import QgsNetworkAccessManager, QgsProcessingException, QgsProcessingFeedback
from qgis.PyQt.QtNetwork import QNetworkProxy

from dcam.engine.contract.paths import work_folder
from dcam.engine.model.file import read_card
from tests.helpers import files_in, read
from tests.plugin.office import When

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


@pytest.fixture
def training(tmp_path, image, labels):
    (tmp_path / "out").mkdir()
    return {
        "INPUT": image,
        "LABELS": labels,
        "STEPS": 100_000,
        "OUTPUT": str(tmp_path / "out" / "m.dcam"),
    }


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
        while not (work_folder(training["OUTPUT"]) / "resume").exists():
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
            if login := self.headers["Proxy-Authorization"]:
                logins.append(b64decode(login.split()[1]))
            self.send_response(403 if login else 407)
            self.send_header("Proxy-Authenticate", 'Basic realm="office"')
            self.send_header("Content-Length", "0")
            self.send_header("Connection", "close")
            self.end_headers()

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
