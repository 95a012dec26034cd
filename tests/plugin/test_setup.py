"""dcam:setup with the real micromamba, and a channel whose one package passes on to this Python."""

import getpass
import hashlib
import io
import json
import os
import shutil
import sys
import tarfile
from functools import partial
from http.server import SimpleHTTPRequestHandler
from pathlib import Path, PureWindowsPath

import processing
import pytest
from qgis.core import QgsProcessingException, QgsProcessingFeedback
from qgis.PyQt.QtNetwork import QNetworkProxy

from dcam.dcam_qgis.process import interpreter
from dcam.dcam_qgis.setup import installer, kit, machine, micromamba, report
from dcam.dcam_qgis.setup.machine import Card
from dcam.engine.contract.weights import ALL_WEIGHTS
from dcam.engine.errors import DcamError
from tests.helpers import files_in
from tests.plugin import office

PACKAGE = "pytorch-cpu-2.10-0.tar.bz2"
needs_micromamba = pytest.mark.skipif(
    os.name == "nt" or not shutil.which("micromamba"), reason="needs micromamba and a shell"
)


@pytest.fixture
def engines(tmp_path, monkeypatch):
    monkeypatch.setattr(interpreter, "engines_folder", lambda: tmp_path / "Zoë Müller")
    return tmp_path / "Zoë Müller"


@pytest.fixture
def files(tmp_path, monkeypatch):
    """A folder that is both a channel and a hub of weights, none of which this machine has yet."""
    folder = tmp_path / "files"
    record = {"name": "pytorch-cpu", "version": "2.10", "build": "0", "build_number": 0}
    record |= {"subdir": machine.this_platform(), "depends": []}
    python = f'#!/bin/sh\n[ "$2" = pip ] || exec {sys.executable} "$@"'
    members = {"info/index.json": json.dumps(record), "info/files": "bin/python3"}
    with tarfile.open(fileobj=(archive := io.BytesIO()), mode="w:bz2") as package:
        for name, text in (members | {"bin/python3": python}).items():
            member = tarfile.TarInfo(name)
            member.size, member.mode = len(text.encode()), 0o755
            package.addfile(member, io.BytesIO(text.encode()))
    record |= {"size": archive.tell(), "sha256": hashlib.sha256(archive.getvalue()).hexdigest()}
    contents = {
        f"{record['subdir']}/{PACKAGE}": archive.getvalue(),
        f"{record['subdir']}/repodata.json": json.dumps({"packages": {PACKAGE: record}}).encode(),
        "noarch/repodata.json": b'{"packages": {}}',
        "packages.txt": b"",
    } | {f"{name}/resolve/main/{file}": name.encode() for name, file in ALL_WEIGHTS}
    for name, content in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    monkeypatch.setattr(kit, "PACKAGES", folder / "packages.txt")
    monkeypatch.setenv("HF_HOME", str(tmp_path / "weights"))
    monkeypatch.setenv("HF_ENDPOINT", folder.as_uri())
    return folder


def install(feedback=None, **parameters):
    values = {name: str(value) for name, value in parameters.items()}
    return processing.run("dcam:setup", {"ACTION": "install"} | values, feedback=feedback)


@needs_micromamba
def test_an_installation_is_all_or_nothing_and_its_bundle_needs_no_network(
    tmp_path, monkeypatch, engines, files
):
    (old := engines / "engine-0a1b2c").mkdir(parents=True)
    (engines / "current.txt").write_text(old.name)
    with pytest.raises(QgsProcessingException, match="Canceled"):
        install(office.When("Installing", QgsProcessingFeedback.cancel), CHANNEL=files)
    assert interpreter.installed_prefix() == old and files_in(engines) == ["current.txt", old.name]
    assert install(CHANNEL=files, NEW_BUNDLE=tmp_path / "bundle.zip")["READY"]
    python = interpreter.find_python()
    (files / machine.this_platform() / PACKAGE).write_bytes(b"damaged")
    with pytest.raises(QgsProcessingException, match="checksum"):
        install(CHANNEL=files)
    (files / "packages.txt").write_text("absent")
    with pytest.raises(QgsProcessingException, match=r"(?s)package manager failed.*absent"):
        install(CHANNEL=files)
    with pytest.raises(QgsProcessingException, match="not a whole DCAM bundle"):
        install(BUNDLE=files / "packages.txt")
    assert interpreter.find_python() == python and files_in(python.parents[2]) == ["env"]
    assert files_in(engines) == ["current.txt", python.parents[2].name]

    shutil.rmtree(files), shutil.rmtree(tmp_path / "weights")
    monkeypatch.setenv("PATH", "/bin")
    assert install(BUNDLE=tmp_path / "bundle.zip")["READY"] and not python.exists()
    assert all(each.stored().read_text() == each.repository for each in ALL_WEIGHTS)
    monkeypatch.setattr(kit, "this_platform", lambda: "win-64")
    with pytest.raises(QgsProcessingException, match="this machine is win-64"):
        install(BUNDLE=tmp_path / "bundle.zip")


@needs_micromamba
def test_set_up_passes_an_ntlm_proxy_and_trusts_only_what_qgis_does(
    tmp_path, monkeypatch, engines, files, serve
):
    tls, certificate = office.certified(tmp_path)
    handler = partial(SimpleHTTPRequestHandler, directory=files)
    first, url = (f"https://{office.HOST}:{serve(handler, tls)}" for _ in range(2))
    monkeypatch.setenv("HF_ENDPOINT", url)
    with office.through(QNetworkProxy.ProxyType.HttpProxy, serve(office.Ntlm)):
        with pytest.raises(QgsProcessingException, match="SSL"):
            install(CHANNEL=first)
        with office.trusted(certificate):
            assert install(CHANNEL=url)["READY"]
    assert all(each.stored() for each in ALL_WEIGHTS)


def test_training_gets_its_weights_through_socks(
    tmp_path, monkeypatch, serve, model, image, labels
):
    encoder = ALL_WEIGHTS[0]
    (folder := tmp_path / encoder.repository / "resolve" / "main").mkdir(parents=True)
    shutil.copy(encoder.stored(), folder / encoder.file)
    tls, certificate = office.certified(tmp_path)
    port = serve(partial(SimpleHTTPRequestHandler, directory=tmp_path), tls)
    monkeypatch.setenv("HF_ENDPOINT", f"https://{office.HOST}:{port}")
    monkeypatch.setenv("HF_HOME", str(tmp_path / "weights"))
    job = {"INPUT": image, "LABELS": labels, "STEPS": 1, "OUTPUT": str(tmp_path / "m.dcam")}
    socks = office.through(QNetworkProxy.ProxyType.Socks5Proxy, serve(office.Socks))
    with socks, office.trusted(certificate):
        processing.run("dcam:train", job)
    assert encoder.own_path.read_bytes() == (folder / encoder.file).read_bytes()


def test_micromamba_is_fetched_only_if_its_checksum_is_right(tmp_path, monkeypatch, serve):
    port = serve(partial(SimpleHTTPRequestHandler, directory=tmp_path))
    monkeypatch.setattr(micromamba, "RELEASE", f"http://127.0.0.1:{port}")
    monkeypatch.setenv("PATH", "")
    name, folder = f"micromamba-{machine.this_platform()}", tmp_path / "kit"
    (tmp_path / f"{name}.sha256").write_text(hashlib.sha256(b"program").hexdigest() + "\n")
    (tmp_path / name).write_bytes(b"progra")
    with pytest.raises(DcamError, match="checksum"):
        micromamba.fetch_micromamba(folder, QgsProcessingFeedback())
    assert files_in(folder) == ["digest"]
    (tmp_path / name).write_bytes(b"program")
    micromamba.fetch_micromamba(folder, QgsProcessingFeedback())
    assert (folder / micromamba.PROGRAM).read_bytes() == b"program"


@pytest.mark.parametrize("user", ["al", "Zoë", "张伟", "Maria de los Angeles Fernandez.OFFICE"])
@pytest.mark.parametrize("shared", ["C:\\ProgramData", "D:\\Redirected\\ProgramData"])
def test_no_path_of_a_windows_engine_is_too_long(user, shared):
    home = PureWindowsPath("C:/Users", user)
    profile = home / "AppData/Roaming/QGIS/QGIS3/profiles/default/dcam"
    variables = {"PROGRAMDATA": shared, "USERPROFILE": str(home)}
    *short, last = machine.engine_places("win32", profile, variables)
    package, longest = "pytorch-2.10.0-cuda130_mkl_py312_h0123456_303", "x" * 182
    assert short and last == profile
    for folder in (place / installer.folder_name() for place in short):
        for path in (
            folder / "file_" / package / longest,
            folder / installer.ENVIRONMENT / longest,
        ):
            assert len(str(path)) < 260 and str(path).isascii() and " " not in str(path)


@pytest.mark.parametrize(
    ("flavour", "card", "builds"),
    [
        ("auto", None, ["cpu"]),
        ("auto", Card(13.0, 9.0), ["13", "12", "cpu"]),
        ("auto", Card(12.2, 8.6), ["12", "cpu"]),
        ("auto", Card(13.0, 6.1), ["12 cudnn<9.11", "cpu"]),
        ("auto", Card(11.4, 7.5), ["cpu"]),
        ("auto", Card(12.0, 3.7), ["cpu"]),
        ("cpu", Card(13.0, 9.0), ["cpu"]),
        ("cuda", Card(11.4, 3.5), []),
        ("cuda", None, ["12"]),
    ],
)
def test_each_card_gets_only_builds_that_it_can_run(flavour, card, builds):
    found = [" ".join(each[1:]) or "cpu" for each in machine.torch_builds(flavour, card)]
    assert [each.removeprefix("cuda-version=") for each in found] == builds


@pytest.mark.parametrize(
    ("facts", "name"),
    [
        (("darwin", "x86_64", "Darwin Kernel 24.1.0: xnu/RELEASE_ARM64_T6000"), "osx-arm64"),
        (("darwin", "x86_64", "Darwin Kernel 24.1.0: xnu/RELEASE_X86_64"), "osx-64"),
        (("win32", "ARM64", "10.0.26100"), "win-64"),
        (("linux", "aarch64", "#1 SMP"), "linux-aarch64"),
    ],
)
def test_the_engine_is_the_processors_own_also_under_rosetta(facts, name):
    assert machine.conda_platform(*facts) == name


def test_the_check_names_the_machine_but_no_user_or_secret(tmp_path, monkeypatch):
    page, feedback = tmp_path / "r.html", QgsProcessingFeedback()
    assert processing.run("dcam:setup", {"REPORT": str(page)})["READY"]
    assert all(f"{name}: " in page.read_text() for name in ("QGIS", "system", "torch", "cpu"))
    monkeypatch.setenv("DCAM_PYTHON", str(Path.home() / f"of-{getpass.getuser()}" / "python"))
    assert not processing.run("dcam:setup", {"REPORT": str(page)}, feedback=feedback)["READY"]
    assert "of-USER" in page.read_text() and "of-USER" in feedback.textLog()
    assert getpass.getuser() not in page.read_text()
    text = report.anonymous(
        "C:\\Users\\ZOEMUL~1\\x http://me:pa55@proxy/"
    )  # pragma: allowlist secret
    assert text == "C:\\Users\\USER\\x http://***proxy/"
