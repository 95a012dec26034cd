"""Runs that are killed, starved of disk, or spread over a cluster."""

import json
import os
import random
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import psutil
import pytest
from osgeo import gdal

from dcam.engine import api, jobs
from dcam.engine.contract.paths import resumable_files
from dcam.engine.contract.records import to_json
from dcam.engine.errors import DcamError
from dcam.engine.outputs.identity import identity_of
from dcam.engine.outputs.staging import staged
from scripts import ROOT
from scripts.synthetic import write_labels, write_raster
from tests.helpers import OnProgress, Recorder, box, files_in, read, segment


@pytest.fixture(scope="module")
def strip(town, tmp_path_factory):
    """Thirty rows of tiles."""
    pixels = np.tile(town.image[:, :500], (1, 31, 2))[:, :, :600]
    return write_raster(
        tmp_path_factory.mktemp("strip") / "strip.tif", pixels, options=["TILED=YES"]
    )


@pytest.fixture(scope="module")
def unbroken(strip, model, tmp_path_factory):
    return segment(tmp_path_factory.mktemp("unbroken"), strip, model)


def start(job, **options):
    worker = subprocess.Popen(
        [sys.executable, "-P", ROOT / "engine/worker.py"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        **options,
    )
    print(type(job).__name__, to_json(job), file=worker.stdin, flush=True)
    return worker


def interrupt():
    raise KeyboardInterrupt


def test_a_run_killed_twenty_times_gives_the_same_pixels(tmp_path, strip, model, unbroken):
    job, chance = (
        jobs.Segment(jobs.Raster(strip), model, str(tmp_path / "classes.tif")),
        random.Random(0),
    )
    for _ in range(20):
        with start(job) as worker:
            worker.stdout.readline()
            finished = len(resumable_files(job.output))
            while (
                finished < 20
                and len(resumable_files(job.output)) == finished
                and chance.random() > 0.005
            ):
                time.sleep(0.002)
            time.sleep(chance.uniform(0, 0.03))
            worker.kill()
        assert files_in(tmp_path) == [".classes.tif.unfinished"]
    feedback, pieces = Recorder(), sorted(resumable_files(job.output))
    pieces[-1].write_bytes(b"\0" * 50)  # as a power cut might leave it
    np.testing.assert_array_equal(segment(tmp_path, strip, model, feedback), unbroken)
    assert "Resuming" in feedback.text and files_in(tmp_path) == [
        "classes.tif",
        "classes.tif.aux.xml",
        "classes.tif.rims",
    ]


@pytest.mark.parametrize("change", ["nothing", "source", "option"])
def test_blocks_are_reused_only_for_the_same_job(tmp_path, town, model, change):
    pixels = np.tile(town.image[:, :, :40], (1, 8, 1))
    path, feedback = write_raster(tmp_path / "i.tif", pixels), Recorder()
    with pytest.raises(KeyboardInterrupt):
        segment(tmp_path, path, model, OnProgress(interrupt))
    if change == "source":
        pixels[:, :100] = pixels[:, 100:200]
        write_raster(path, pixels)
    segment(tmp_path, path, model, feedback, flips=change == "option")
    assert ("Resuming" in feedback.text) == (change == "nothing")


def test_a_source_that_vanishes_is_an_error(tmp_path, strip, model):
    path = Path(shutil.copy(strip, tmp_path))
    with pytest.raises(DcamError, match=r"strip\.tif.*vanished"):
        segment(tmp_path, path, model, OnProgress(path.unlink))
    assert files_in(tmp_path) == []


@pytest.mark.parametrize("output", ["confidence", "vegetation"])
def test_a_full_disk_is_an_error_and_the_old_output_survives(tmp_path, strip, model, output):
    resource = pytest.importorskip("resource")
    (tmp_path / "classes.tif").write_text("earlier")
    extra = {output: str(tmp_path / ("c.tif" if output == "confidence" else "v.gpkg"))}
    job = jobs.Segment(jobs.Raster(strip), model, str(tmp_path / "classes.tif"), **extra)
    with start(
        job, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, 400_000))
    ) as worker:
        last = json.loads(worker.stdout.readlines()[-1])
    assert last["kind"] == "error" and "writ" in last["template"]
    assert (
        files_in(tmp_path) == ["classes.tif"]
        and (tmp_path / "classes.tif").read_text() == "earlier"
    )


def test_jobs_beyond_the_disk_or_the_limits_are_refused_at_once(tmp_path, model, monkeypatch):
    def blank(side, bands=3):
        gdal.GetDriverByName("VRT").Create(str(tmp_path / "i.vrt"), side, side, bands).Close()
        return tmp_path / "i.vrt"

    monkeypatch.setattr(
        shutil, "disk_usage", lambda path: psutil.disk_usage("/")._replace(free=10**9)
    )
    for side, bands, cause in [
        (900_000, 3, "disk at .* is too small"),
        (1_100_000, 3, "pixels; the limit"),
        (9, 300, "bands; the limit"),
    ]:
        with pytest.raises(DcamError, match=cause):
            segment(tmp_path, blank(side, bands), model)


def test_two_runs_cannot_share_an_output(tmp_path, image, model):
    with staged(jobs.ExportOnnx(model, str(tmp_path / "classes.tif"))) as staging:
        Path(staging.path(str(tmp_path / "classes.tif"))).write_text("first")
        with pytest.raises(DcamError, match="Another run"):
            segment(tmp_path, image, model)
    assert (tmp_path / "classes.tif").read_text() == "first"


def test_a_result_that_cannot_be_moved_is_kept(tmp_path):
    output = tmp_path / "a.tif"
    with (
        pytest.raises(DcamError, match="kept in") as failure,
        staged(jobs.ExportOnnx("", str(output))) as staging,
    ):
        Path(staging.path(str(output))).write_text("result")
        (output / "in the way").mkdir(parents=True)
    assert (
        Path(str(failure.value).partition("kept in ")[2].rstrip("."), "a.tif").read_text()
        == "result"
    )


def test_stale_sidecars_go_but_another_layers_style_stays(tmp_path, image, model):
    for name in ("classes.tif.ovr", "classes.qml", "c.jp2", "c.qml", "w.gpkg", "w.qml"):
        (tmp_path / name).write_text("theirs")
    segment(
        tmp_path, image, model, confidence=str(tmp_path / "c.tif"), water=str(tmp_path / "w.shp")
    )
    assert [name for name in files_in(tmp_path) if name.endswith(("qml", "ovr"))] == [
        "c.qml",
        "w.qml",
    ]
    assert (
        (tmp_path / "w.qml").read_text() == (tmp_path / "classes.qml.old").read_text() == "theirs"
    )


def test_a_cluster_that_loses_a_worker_gives_the_same_pixels(tmp_path, strip, model, unbroken):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as cluster:
        command = [
            sys.executable,
            "-m",
            "distributed.cli.dask_worker",
            cluster.scheduler_address,
            "--no-nanny",
            "--nthreads=1",
            "--no-dashboard",
            "--host=127.0.0.1",
        ]
        workers = [subprocess.Popen(command, cwd=tmp_path) for _ in range(2)]
        try:
            cluster.wait_for_workers(2, timeout=120)
            job = jobs.Segment(
                jobs.Raster(strip),
                model,
                str(tmp_path / "c.tif"),
                scheduler=cluster.scheduler_address,
            )
            api.run(job, OnProgress(workers[0].kill))
            np.testing.assert_array_equal(read(job.output), unbroken)
            api.run(
                replace(
                    job,
                    area=jobs.Vector(
                        write_labels(tmp_path / "a.gpkg", [(box(9, 6000, 99, 6300), "")])
                    ),
                )
            )
            np.testing.assert_array_equal(read(job.output), unbroken[6000:6300, 9:99])
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()
    with pytest.raises(DcamError, match="Dask cluster"):
        api.run(replace(job, scheduler="nonsense://127.0.0.1"))


def test_a_cluster_reads_an_image_that_changed_at_the_same_path(tmp_path, town, model):
    distributed = pytest.importorskip("distributed")
    changed = town.image.copy()
    changed[:, :100] = changed[:, 400:500]  # away from the middle, which identifies an image
    options = {"n_workers": 1, "processes": False, "dashboard_address": None}
    with distributed.LocalCluster(host="127.0.0.1", protocol="tcp", **options) as cluster:
        for pixels in (town.image, changed):
            path = write_raster(tmp_path / "i.tif", pixels)
            remote = segment(tmp_path, path, model, scheduler=cluster.scheduler_address)
            np.testing.assert_array_equal(remote, segment(tmp_path, path, model))
        cluster.scale(0)
        cluster.sync(cluster._correct_state)
        said = Recorder()
        with pytest.MonkeyPatch.context() as patch, pytest.raises(DcamError, match="no workers"):
            patch.setattr("dcam.engine.prediction.cluster._MOST_SECONDS_WITHOUT_WORKERS", 1)
            segment(tmp_path, path, model, said, scheduler=cluster.scheduler_address)
        assert "Waiting for a worker" in said.text


def test_an_unexpected_exception_is_reported_as_what_it_is(tmp_path, image, model):
    (tmp_path / "sitecustomize.py").write_text(
        "import shutil; shutil.disk_usage = lambda path: [][3]"
    )
    job = jobs.Segment(jobs.Raster(image), model, str(tmp_path / "classes.tif"))
    with start(job, env=os.environ | {"PYTHONPATH": str(tmp_path)}) as worker:
        last = json.loads(worker.stdout.readlines()[-1])
    assert last["values"]["cause"] == "IndexError: list index out of range"
    assert "require_space" in last["values"]["details"] and "memory" not in last["template"]


def test_a_new_option_is_part_of_a_runs_identity(image, model):
    @dataclass(frozen=True)
    class Tomorrow(jobs.Segment):
        sharpen: float = 0.0

    job = Tomorrow(jobs.Raster(image), model, "a.tif")
    same = replace(job, output="b.tif", roads="r.gpkg", min_area=9, scheduler="tcp://127.0.0.1")
    others = (
        replace(job, sharpen=1),
        replace(job, confidence="c.tif"),
        replace(job, bands=(3, 2, 1)),
    )
    assert identity_of(job) == identity_of(same) and len({*map(identity_of, (job, *others))}) == 4
