"""The panel's worker on images that are large, coarse or ragged, and the order of its requests."""

import base64
import json
import subprocess
import sys
import zlib

import numpy as np
import pytest
from osgeo import gdal

from dcam.engine import jobs
from dcam.engine.contract.records import to_json
from dcam.engine.contract.requests import LIVE, Greet, NextPlace, PrepareOutlines, Preview, Screen
from dcam.engine.errors import DcamError
from dcam.engine.feedback import Feedback
from dcam.engine.live.session import Session
from dcam.engine.runtime.recent import Recent
from scripts import ROOT
from scripts.synthetic import NAMES, TRANSFORM, write_raster
from tests.helpers import Recorder


def request_for(image, labels, left=0, top=0, side=512):
    corners = np.array([(left, top), (left + side, top), (left, top + side)])
    on_ground = tuple(map(tuple, (corners * TRANSFORM[1::4] + TRANSFORM[::3]).tolist()))
    vector = jobs.Vector(labels, class_field="class")
    return Preview(jobs.Raster(image), vector, NAMES, Screen(on_ground, "", 512, 512))


def classes_of(result):
    return np.frombuffer(zlib.decompress(base64.b64decode(result["picture"])), np.uint8)[
        : 512**2
    ].reshape(512, 512)


def test_offline_the_preview_goes_by_colour_and_keeps_off_no_data(
    tmp_path, town, labels, monkeypatch
):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setenv("HF_HOME", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    pixels = town.image.astype(np.float32) / 255
    pixels[:, :, 300:] = np.nan
    session, request = Session(), request_for(write_raster(tmp_path / "f.tif", pixels), labels)
    found = classes_of(session.answer(request, feedback := Recorder()))
    assert "colour and texture alone" in feedback.text and (found[:, 302:] == 255).all()
    assert (found == town.truth)[:, :300].mean() > 0.9
    with pytest.raises(DcamError, match="The other tools work without it"):
        session.answer(PrepareOutlines(request.image, request.screen), Feedback())
    elsewhere = request_for(request.image.path, labels, left=5000)
    assert (classes_of(session.answer(elsewhere, Feedback())) == 255).all()


def test_of_a_very_wide_view_the_middle_is_mapped(tmp_path, image, labels, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setenv("HF_HOME", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    wide = str(tmp_path / "wide.vrt")
    gdal.Translate(wide, image, srcWin=(0, 0, 512, 512), width=51200, height=51200).Close()
    result = Session().answer(request_for(wide, labels), Feedback())
    is_mapped = classes_of(result) != 255
    assert result["is_partial"] and is_mapped[256, 256] and is_mapped.mean() < 0.15


def test_the_worker_answers_only_the_newest_of_a_kind_and_the_urgent_first(image, labels):
    preview = request_for(image, labels)
    place = NextPlace(preview.image, preview.labels, NAMES)
    lines = [
        f"{type(r).__name__} {n} {to_json(r)}"
        for n, r in enumerate([Greet(), preview, preview, place])
    ]
    command = [sys.executable, str(ROOT / "engine" / "worker.py")]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as worker:
        print(LIVE, *lines, sep="\n", file=worker.stdin, flush=True)
        results = (
            each["number"] for each in map(json.loads, worker.stdout) if each["kind"] == "result"
        )
        assert [next(results) for _ in range(3)] == [0, 3, 2]
        worker.stdin.close()
        assert worker.wait(5) == 0


@pytest.mark.parametrize("seed", range(5))
def test_a_cache_holds_what_was_used_last_and_no_more(seed):
    cache, used = Recent(10), []
    for key in np.random.default_rng(seed).integers(0, 12, 200).tolist():
        assert (cache.get(key) is not None) == (key in used[-5:])
        if key not in used[-5:]:
            cache.put(key, str(key), 2)
        used = [*(each for each in used if each != key), key]
