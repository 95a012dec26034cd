import json
import random
from pathlib import Path

import numpy as np
import onnx
import pytest
import torch
from safetensors import safe_open
from safetensors.numpy import save_file

from dcam.engine import api, jobs
from dcam.engine.errors import DcamError
from dcam.engine.model.file import read_card, read_weights
from dcam.engine.model.graph import to_onnx
from scripts.synthetic import write_raster
from tests.helpers import files_in, segment


def rewritten(model, path, weights=None, **changes):
    with safe_open(model, "numpy") as file:
        save_file(
            read_weights(model) if weights is None else weights, path, file.metadata() | changes
        )
    return str(path)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("cut", "truncated"),
        ("empty", "truncated"),
        ("pickle", "not a DCAM model"),
        ("foreign", "not a DCAM model"),
        ("newer", "newer model format 7"),
        ("few weights", "do not fit"),
        ("missing", "no model file"),
        ("header", "limit"),
    ],
)
def test_a_broken_model_says_how_and_leaves_nothing(tmp_path, image, model, fault, cause):
    path, out = tmp_path / "m.dcam", tmp_path / "out"
    out.mkdir()
    {
        "cut": lambda: path.write_bytes(Path(model).read_bytes()[:-1000]),
        "empty": path.touch,
        "pickle": lambda: torch.save({"a": torch.ones(3)}, path),
        "foreign": lambda: save_file({"a": np.ones(3)}, path),
        "newer": lambda: rewritten(model, path, format_version="7"),
        "few weights": lambda: rewritten(model, path, {"a": np.ones(3, np.float32)}),
        "missing": lambda: None,
        "header": lambda: path.write_bytes((2**33).to_bytes(8, "little") + b"{}"),
    }[fault]()
    with pytest.raises(DcamError, match=cause):
        segment(out, image, path)
    assert files_in(out) == []


def test_fuzzed_cards_and_bytes_fail_only_with_our_error(tmp_path, model):
    chance, path, refused = random.Random(0), tmp_path / "m.dcam", 0
    with safe_open(model, "numpy") as file:
        text = file.metadata()["card"]
    oddities = [
        None,
        -1,
        10**400,
        1e308,
        float("nan"),
        "",
        "\ud800",
        "http://localhost/",
        [],
        [[]],
        {},
        True,
        [0] * 999,
    ]

    def mutate(value):
        if isinstance(value, dict | list) and value and chance.random() < 0.85:
            key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
            value[key] = mutate(value[key])
            return value
        return chance.choice(oddities)

    for trial in range(600):
        rewritten(
            model, path, {"a": np.ones(3, np.float32)}, card=json.dumps(mutate(json.loads(text)))
        )
        if trial % 3 == 0:
            content = bytearray(path.read_bytes())
            content[chance.choice([chance.randrange(80), -chance.randrange(1, 90)])] = (
                chance.randrange(256)
            )
            path.write_bytes(content)
        try:
            read_card(str(path))
            read_weights(str(path))
        except DcamError:
            refused += 1
    assert 400 < refused < 600


def test_an_export_gives_the_same_map_here_and_by_the_convention(tmp_path, image, town, model):
    exported = str(tmp_path / "m.onnx")
    api.run(jobs.ExportOnnx(model, exported))
    own = segment(tmp_path, image, model)
    assert (segment(tmp_path, image, exported) == own).mean() > 0.995
    graph = onnx.load(exported)
    settings = {entry.key: json.loads(entry.value) for entry in graph.metadata_props}
    assert settings["class_names"]["2"] == "building" and settings["resolution"] == pytest.approx(
        50, rel=1e-3
    )
    del settings["dcam_card"]
    onnx.helper.set_model_props(graph, {key: json.dumps(value) for key, value in settings.items()})
    onnx.save(graph, exported)
    assert (segment(tmp_path, image, exported) == own).mean() > 0.99


@pytest.mark.parametrize("channels", [1, 3])
def test_a_foreign_unet_gives_what_it_gives_in_torch(tmp_path, town, channels):
    import segmentation_models_pytorch as smp

    torch.manual_seed(0)
    network = smp.Unet("resnet18", encoder_weights=None, classes=channels).eval()
    pixels, mean, std = town.image[:, :128, :128], [0.4, 0.5, 0.3], [0.2, 0.3, 0.25]
    x = torch.tensor((pixels.T / 255 - mean) / std).float().permute(2, 1, 0)[None]
    with torch.no_grad():
        network.segmentation_head[0].bias -= network(x).mean((0, 2, 3))
        logits = network(x)[0].numpy()
    activation = torch.nn.Softmax(1) if channels > 1 else torch.nn.Sigmoid()
    graph = onnx.load_from_string(to_onnx(torch.nn.Sequential(network, activation), 3, 128))
    names = {"0": "background", "1": "Road", "2": "Woodland"} if channels > 1 else {"0": "Road"}
    settings = {
        "model_type": "Segmentor",
        "class_names": names,
        "standardization_mean": mean,
        "standardization_std": std,
    }
    onnx.helper.set_model_props(graph, {key: json.dumps(value) for key, value in settings.items()})
    onnx.save(graph, tmp_path / "m.onnx")
    expected = np.array([0, 4, 5])[logits.argmax(0) if channels > 1 else (logits[0] > 0) * 1]
    classes = segment(tmp_path, write_raster(tmp_path / "i.tif", pixels), tmp_path / "m.onnx")
    assert len(np.unique(expected)) > 1 and (classes == expected).mean() > 0.999


def test_a_file_that_is_not_onnx_is_refused(tmp_path, image):
    (tmp_path / "m.onnx").write_text("nonsense")
    with pytest.raises(DcamError, match="not an ONNX segmentation model"):
        segment(tmp_path, image, tmp_path / "m.onnx")


@pytest.mark.parametrize(
    ("channels", "settings", "codes"),
    [
        (3, {"class_names": '[{"0": "background", "1": "road", "2": "water"}, {}]'}, [0, 4, 4, 3]),
        (
            3,
            {"names": "{0: 'background', 1: 'road', 2: 'water'}", "seg_thresh": "0.6"},
            [0, 0, 4, 3],
        ),
        (1, {"class_names": '["road"]', "seg_thresh": "0.25"}, [4, 4, 0, 0]),
        (1, {"class_names": '["road"]', "model_type": '"segmentor"'}, [4, 0, 0, 0]),
    ],
)
def test_names_and_thresholds_are_read_as_deepness_reads_them(tmp_path, channels, settings, codes):
    """The graph's scores are the image's own values."""
    network = torch.nn.Conv2d(3, channels, 1, bias=False)
    network.weight.data = torch.eye(3)[:channels, :, None, None]
    graph = onnx.load_from_string(to_onnx(network, 3, 32))
    onnx.helper.set_model_props(graph, settings)
    onnx.save(graph, tmp_path / "m.onnx")
    scores = np.array([[0.8, 0.1, 0.1], [0.3, 0.5, 0.2], [0.2, 0.7, 0.1], [0.1, 0.1, 0.8]])
    pixels = np.uint8(255 * scores.T[:, None, :]).repeat(32, 1).repeat(8, 2)
    classes = segment(tmp_path, write_raster(tmp_path / "i.tif", pixels), tmp_path / "m.onnx")
    assert classes[0, ::8].tolist() == codes
