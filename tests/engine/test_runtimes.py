"""Each way of running a model gives the map of plain torch."""

import subprocess
import sys

import numpy as np
import pytest
import torch

from dcam.engine import jobs
from dcam.engine.model.file import read_card, read_ranges
from dcam.engine.model.graph import cached_graph, to_onnx
from dcam.engine.model.weights import load_network
from dcam.engine.network.dcam import Scorer
from dcam.engine.prediction import mapper
from dcam.engine.prediction.quantising import quantise
from dcam.engine.prediction.runners import OnnxRunner
from dcam.engine.prediction.sessions import OnnxSession, OpenVinoSession, has_openvino
from dcam.engine.prediction.torch_runner import TorchRunner
from scripts import ROOT
from scripts.synthetic import write_raster
from tests.helpers import box, segment

# Importing it here would start its telemetry.
needs_openvino = pytest.mark.skipif(not has_openvino(), reason="OpenVINO is not installed")


def test_the_fast_path_agrees_with_plain_torch(tmp_path, image, model, monkeypatch):
    fast, card = segment(tmp_path, image, model), read_card(model)
    plain = TorchRunner(Scorer(load_network(model, card)), card.scaling, "cpu")
    monkeypatch.setattr(OnnxRunner, "of", lambda *_: plain)
    assert (segment(tmp_path, image, model) == fast).mean() > 0.9995


@needs_openvino
def test_openvino_agrees_with_onnx_runtime_and_with_itself(tmp_path, town, model, monkeypatch):
    image = write_raster(tmp_path / "i.tif", np.tile(town.image, (1, 3, 3))[:, :1101, :1203])
    plain = segment(tmp_path, image, model)
    monkeypatch.setattr(mapper, "_SECONDS_FOR_OPENVINO", 0)
    whole = segment(tmp_path, image, model)
    part = segment(tmp_path, image, model, extent=jobs.Extent(*box(600, 520, 1203, 1101).bounds))
    assert (whole == plain).mean() > 0.99 and (part == whole[520:, 600:]).all()


@needs_openvino
def test_openvino_starts_on_many_threads_at_once_and_without_its_telemetry(tmp_path):
    (graph := tmp_path / "g.onnx").write_bytes(to_onnx(torch.nn.Conv2d(3, 3, 3), 3))
    code = """if True:
        import scripts, sys, threading, concurrent.futures, numpy
        from dcam.engine.prediction.sessions import OpenVinoSession
        session = OpenVinoSession(open(sys.argv[1], "rb").read(), {}, 8, 8, 544)
        sys.setswitchinterval(1e-6)
        gate, image = threading.Barrier(8), numpy.ones((1, 3, 32, 32), "f")
        with concurrent.futures.ThreadPoolExecutor(8) as pool:
            list(pool.map(lambda _: (gate.wait(), session(image)), range(8)))
        print(*(name for name, module in sys.modules.items() if module))
    """
    command = [sys.executable, "-c", code, graph]
    loaded = subprocess.check_output(command, cwd=ROOT, text=True, timeout=60)
    assert "openvino._pyopenvino" in loaded and "telemetry" not in loaded


def in_bytes(graph, ranges):
    """Whatever the processor, and with the number of convolutions that were changed."""
    core = OpenVinoSession(graph, {}, 1, 1, 0)._core
    quantise(model := core.read_model(graph), ranges)
    count = sum(node.get_type_name() == "FakeQuantize" for node in model.get_ops())
    return core.compile_model(model, "CPU", {"INFERENCE_PRECISION_HINT": "f32"}), count


@needs_openvino
def test_bytes_keep_the_classes_and_the_gauge_up_to_the_edges_and_beside_no_data(town, model):
    graph, ranges, (mean, std) = (
        cached_graph(model),
        read_ranges(model),
        read_card(model).scaling.as_arrays(),
    )
    image = ((town.image[None, :, :256, :320] - mean) / std).astype(np.float32)
    image[..., 100:140, :90] = 0
    compiled, count = in_bytes(graph, ranges)
    found, expected = compiled(image)[0][0], OnnxSession(graph, 1, 1)(image)[0]
    assert count == len(ranges) > 30
    assert (found.argmax(0) == expected.argmax(0)).mean() > 0.99
    np.testing.assert_allclose(found.mean(0), expected.mean(0), atol=0.08)


@needs_openvino
@pytest.mark.parametrize(("side", "least", "changed"), [(1, -3, 1), (3, 0, 1), (3, -3, 0)])
def test_channels_of_very_different_ranges_keep_their_precision(side, least, changed):
    torch.manual_seed(0)
    layer, sizes = torch.nn.Conv2d(24, 24, side, padding=side // 2), torch.logspace(-1, 1, 24)
    layer.weight.data /= sizes[:, None, None]
    image = torch.empty(1, 24, 32, 32).uniform_(least, 5) * sizes[:, None, None]
    ranges = {"weight": np.outer([least, (least + 5) / 2, 5], sizes).astype(np.float32)}
    compiled, count = in_bytes(to_onnx(layer, 24), ranges)
    expected = layer(image).detach().numpy()
    assert count == changed
    assert np.abs(compiled(image.numpy())[0] - expected).max() < 0.06 * expected.std()


@needs_openvino
def test_a_cached_plan_serves_only_its_own_graph_and_ranges(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    image = np.random.default_rng(0).random((1, 24, 32, 32), np.float32)
    first, second = (to_onnx(torch.nn.Conv2d(24, 24, 1), 24) for _ in "12")
    narrow = {"weight": np.outer([0, 0.1, 0.2], np.ones(24)).astype(np.float32)}
    cases = (first, {}), (first, {}), (second, {}), (first, narrow)
    sessions = [OpenVinoSession(*case, 1, 1, 544) for case in cases]
    made, again, other, clipped = (session(image) for session in sessions)
    has_ranges = bool(sessions[-1]._ranges)  # not in bfloat16
    assert (made == again).all() and (made != other).any() and (made != clipped).any() == has_ranges
    assert len(list(tmp_path.glob("dcam/plans/*"))) == 2 + has_ranges
