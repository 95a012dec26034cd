import json
import subprocess
import sys

import numpy as np
import pytest
import torch
from torch.nn import functional

from benchmarks.paper.pairs import Pairs, decode
from benchmarks.paper.plan import Plan
from benchmarks.paper.report import write_report
from benchmarks.paper.rivals import RIVALS, CrissCrossAttention, new_rival, pooled
from benchmarks.paper.runs import Bench, Run, carry_out
from dcam.engine.jobs import Labels
from scripts import ROOT
from scripts.synthetic import write_raster


@pytest.fixture(scope="module")
def folder(town, tmp_path_factory):
    """Three strips of the town, named and numbered as in the CCF competition's first round."""
    folder = tmp_path_factory.mktemp("pairs")
    for number in range(3):
        rows = slice(160 * number, 160 * (number + 1))
        write_raster(folder / f"{number}.tif", town.image[:, rows], None)
        codes = np.array([0, 1, 3, 4, 2], np.uint8)[town.truth[rows]]
        write_raster(folder / f"{number}_class.tif", codes, None)
    return folder


@pytest.fixture(scope="module")
def bench(folder, tmp_path_factory):
    cache = tmp_path_factory.mktemp("cache")
    decode(cache, [[str(folder)]], Labels(legend="ccf-preliminary"), "*1.tif", "*2.tif")
    return Bench(cache, "fast", "cpu", torch.get_num_threads())


def test_no_scored_image_is_trained_on(town, bench):
    pairs = Pairs(bench.folder)
    for number, [(pixels, truth)] in enumerate((pairs.train, pairs.test, pairs.left_out)):
        np.testing.assert_array_equal(pixels, town.image[:, 160 * number :][:, :160])
        np.testing.assert_array_equal(truth, town.truth[160 * number :][:160])


def test_a_pattern_that_matches_nothing_is_refused(folder, tmp_path):
    options = ["--pairs", folder, "--test", "*9.tif", "--output", tmp_path]
    done = subprocess.run(
        [sys.executable, "-m", "benchmarks.paper", *options], cwd=ROOT, capture_output=True
    )
    assert done.returncode == 1 and b"3 to train on, 0 to test" in done.stderr


def test_the_report_holds_a_runs_scores_beside_the_papers(bench, tmp_path):
    """Two real runs stand for all the rows."""
    plan = Plan(steps=12, seconds=1, rival_seconds=1, seeds=2)
    by_steps, by_time = Run("unet", 0, steps=12), Run("dcam", 0, seconds=1)
    for made in (by_steps, by_time):
        carry_out(bench, made)
    for run in set(plan.runs()) - {by_steps, by_time}:
        for suffix in (".json", ".npz"):
            bench.path(run, suffix).symlink_to(
                bench.path(by_steps if run.steps else by_time, suffix)
            )
    matrix = np.array(json.loads(bench.path(by_steps).read_text())["test"])
    assert matrix.sum() == 160 * 512
    text = write_report(tmp_path, bench, plan).read_text(encoding="utf-8")
    row = next(line for line in text.splitlines() if line.startswith("| unet |"))
    assert row.startswith(f"| unet | {matrix.trace() / matrix.sum():.3f} |") and "0.508" in row
    assert len([*tmp_path.glob("*.png"), *tmp_path.glob("*.jpg")]) == 4


@pytest.mark.parametrize("name", RIVALS)
def test_every_weight_of_a_rival_reaches_its_logits(name):
    network = new_rival(name, 4, 3, pretrained=False)
    logits = network(torch.rand(2, 4, 32, 64))
    logits.sum().backward()
    assert logits.shape == (2, 3, 32, 64)
    assert all(weight.grad is not None for weight in network.parameters())


def test_segnet_unpools_as_torch_does():
    features = torch.rand(2, 3, 6, 8, generator=torch.Generator().manual_seed(0))
    peaks, mask = pooled(features)
    expected = functional.max_unpool2d(*functional.max_pool2d(features, 2, return_indices=True), 2)
    assert torch.equal(functional.interpolate(peaks, scale_factor=2.0) * mask, expected)


def test_criss_cross_attention_weighs_a_row_and_a_column_evenly_without_a_preference():
    value, flat = torch.zeros(1, 1, 4, 5), torch.zeros(1, 2, 4, 5)
    value[..., 1, 2] = 1
    expected = torch.zeros(4, 5)
    expected[1], expected[:, 2] = 1 / 8, 1 / 8
    torch.testing.assert_close(CrissCrossAttention().gather(flat, flat, value)[0, 0], expected)
