"""Other processors, other devices, and files that Windows holds open."""

import os
from pathlib import Path

import pytest
import torch

from dcam.engine.errors import DcamError
from dcam.engine.network import probe
from dcam.engine.runtime import durable
from dcam.engine.runtime.cores import full_cores, within_quota
from dcam.engine.runtime.transfer import layout_for
from tests.helpers import OnProgress, Recorder, files_in, read, segment


@pytest.mark.parametrize(
    ("quota", "cores"),
    [("", 64), ("max 100000\n", 64), ("-1\n 100000\n", 64), ("150000 100000\n", 2), ("1 9", 1)],
)
def test_a_containers_quota_limits_the_threads(quota, cores):
    assert within_quota(64, quota) == cores


@pytest.mark.parametrize(
    ("facts", "cores"),
    [
        ((16, 16, 8), 8),
        ((12, 12, 10), 2),  # two twinned cores, and eight efficiency cores
        ((20, 20, 14), 6),
        ((8, 8, 8), 8),
        ((10, 10, 8, False), 8),  # Apple's, of which eight are for performance
        ((3, 64, 32), 3),
        ((2, 2, 1), 2),
    ],
)
def test_training_counts_only_full_cores(facts, cores):
    assert full_cores(*facts) == cores


def test_the_probe_notices_a_fault_that_is_only_in_the_backward_pass(monkeypatch):
    assert probe.fault_of("cpu") == "" and layout_for("mps") == torch.contiguous_format

    def faulty(network, device):
        network.decoder.register_forward_hook(lambda _, __, out: 2 * out.detach() - out)
        return network

    monkeypatch.setattr(probe, "placed", faulty)
    assert "wrong result" in probe.fault_of("cpu")


@pytest.fixture
def held(monkeypatch):
    """As on Windows, a file that is open cannot be moved or replaced. Each is open for some tries."""
    tries, replace = {}, os.replace

    def refusing(source, target):
        for path in {Path(source), Path(target)} & tries.keys():
            tries[path] -= 1
            if tries[path] >= 0:
                raise PermissionError(13, "The file is being used by another process")
        replace(source, target)

    monkeypatch.setattr(os, "replace", refusing)
    monkeypatch.setattr(durable, "_PAUSES", (0,) * 5)
    return tries


def earlier(folder):
    for name in ("classes.tif", "classes.tif.aux.xml", "roads.geojson", "confidence.tif"):
        (folder / name).write_text("earlier")
    return {"confidence": str(folder / "confidence.tif"), "roads": str(folder / "roads.geojson")}


def test_an_open_output_is_refused_before_the_work(tmp_path, image, model, held):
    outputs, feedback = earlier(tmp_path), Recorder()
    held[tmp_path / "confidence.tif"] = 99
    with pytest.raises(DcamError, match=r"confidence.tif is open"):
        segment(tmp_path, image, model, feedback, **outputs)
    assert feedback.text == "" and len(files_in(tmp_path)) == 4


def test_a_passing_lock_is_waited_for(tmp_path, image, model, held):
    feedback = OnProgress(lambda: held.update({tmp_path / "confidence.tif": 3}))
    segment(tmp_path, image, model, feedback, **earlier(tmp_path))
    assert read(tmp_path / "confidence.tif").any() and held[tmp_path / "confidence.tif"] < 0
    assert not [name for name in files_in(tmp_path) if name.startswith(".")]


@pytest.mark.parametrize("name", ["classes.tif", "confidence.tif", "roads.geojson"])
def test_a_file_that_is_opened_meanwhile_leaves_all_as_they_were(
    tmp_path, image, model, held, name
):
    feedback = OnProgress(lambda: held.update({tmp_path / name: 99}))
    with pytest.raises(DcamError, match="kept in"):
        segment(tmp_path, image, model, feedback, **earlier(tmp_path))
    assert [file.read_text() for file in tmp_path.iterdir() if file.is_file()] == ["earlier"] * 4
    [result] = tmp_path.glob(".classes.tif.unfinished/result-*/classes.tif")
    assert read(result).any()
