"""Files of every released format must open, and give the same map, in every later release.

A real file is megabytes, so each is rebuilt here: from a literal card, and from weights that
depend only on their names and shapes. The maps in `stored` were made by the first release of each format.
"""

import json
import zlib
from pathlib import Path

import numpy as np
import pytest
import torch
from osgeo import gdal
from PIL import Image
from safetensors.numpy import save_file

from dcam.engine.model.file import read_card
from dcam.engine.model.migration import FORMAT_VERSION
from dcam.engine.model.weights import load_network
from dcam.engine.network.dcam import DCAM
from dcam.engine.prediction import mapper
from scripts.synthetic import write_labels, write_raster
from tests.helpers import box, segment, train

CARD = {
    "classes": [
        {"code": 0, "name": "other", "color": "#D9D9D9"},
        {"code": 7, "name": "", "color": "#112233"},
    ],
    "scaling": {"mean": [1.0, 2.0, 3.0], "std": [4.0, 5.0, 6.0], "high": 250.0, "eight_bit": True},
    "visible": [0, 1, 2],
    "bands": [3, 2, 1],
    "resolution": 0.5,
    "scores": [["MIOU", 0.7]],
    "steps": 9,
    "places": [
        {
            "crs": "EPSG:32633",
            "fingerprint": "f",
            "transform": [0, 1, 0, 0, 0, -1],
            "boxes": [0, 0, 4, 4],
            "is_held_out": False,
        }
    ],
}


def patterned(name, shape):
    values = np.sin(
        np.arange(np.prod(shape), dtype=float) ** 1.3 + zlib.crc32(name.encode()) % 1000
    ).reshape(shape)
    if name.endswith("num_batches_tracked"):
        return np.zeros(shape, np.int64)
    if len(shape) > 1:
        return (values * 1.5 / np.sqrt(values[0].size)).astype(np.float32)
    return (values / 5 + name.endswith(("weight", "running_var"))).astype(np.float32)


def write(path, version, card):
    metadata = {"format": "dcam", "format_version": str(version), "card": json.dumps(card)}
    save_file({}, path, metadata)
    shapes = {name: tuple(t.shape) for name, t in DCAM(read_card(path).design).state_dict().items()}
    weights = {name: patterned(name, shape) for name, shape in shapes.items()}
    save_file(weights, path, metadata)
    return shapes, weights, metadata


def logits_of(path, version, architecture, size):
    shapes = write(path, version, CARD | {"architecture": architecture, "size": size})[0]
    with torch.no_grad():
        logits = load_network(path, read_card(path))(
            torch.tensor(patterned("image", (1, 3, 64, 224))) * 200
        )
    return zlib.crc32(repr(sorted(shapes.items())).encode()), logits[0, :, 20, 100].tolist()


@pytest.mark.parametrize(
    ("version", "architecture", "size", "layout", "logits"),
    [
        (1, "dcam", "fast", 554514781, [0.89772, 0.31607]),
        (1, "dcam-dam", "fast", 2601433147, [0.90321, 0.31157]),
        (1, "unet-cbam", "fast", 3191174909, [0.46815, 0.21895]),
        (1, "unet-sam", "fast", 985130454, [0.48237, 0.21987]),
        (1, "unet", "fast", 3691953381, [0.47216, 0.2242]),
        (1, "dcam", "accurate", 1959820375, [0.64626, 0.02847]),
        (1, "dcam", "paper", 3567970308, [-0.42568, -0.16012]),
        (2, "dcam", "fast", 554514781, [0.89772, 0.31607]),
        (2, "dcam", "convnext", 1959820375, [0.64626, 0.02847]),
        (2, "dcam", "accurate", 2625019347, [0.63019, 0.53485]),
    ],
)
def test_each_format_gives_the_same_logits(tmp_path, version, architecture, size, layout, logits):
    assert logits_of(str(tmp_path / "m.dcam"), version, architecture, size) == (
        layout,
        pytest.approx(logits, rel=1e-3, abs=1e-4),
    )


# What each format added to the card, and the bias that makes both classes appear.
FORMATS = {
    1: ({"size": "accurate"}, 0.2431),
    2: ({"size": "fast"}, 0.1602),
    3: (
        {
            "size": "fast",
            "roles": ["blue", "", ""],
            "places": [],
            "ledgers": ["0" * 32],
            "sealed": ["00"],
        },
        0.2831,
    ),
    4: (
        {
            "size": "fast",
            "roles": ["blue", "", ""],
            "places": [],
            "parts": {"detail": True, "fixed_gates": True, "gauge": True},
        },
        0.0,
    ),
    5: (
        {
            "size": "fast",
            "roles": ["blue", "", ""],
            "places": [],
            "objects": [{"code": 7, "rim": 1.5, "least": 12}],
        },
        0.2831,
    ),
    6: ({"size": "fast", "roles": ["blue", "", ""], "places": []}, 0.2831),
}
RANGES = {
    "ranges/network.decoder.narrow.2.0.weight": np.outer([0, 0.2, 1], np.ones(96)).astype("f")
}


def stored_job(folder, version):
    """The image is finer than the model, and has an offset, which formats 1 and 2 do not apply."""
    fields, bias = FORMATS[version]
    scaling = {
        "mean": [120.0, 110.0, 100.0],
        "std": [9.0, 8.0, 7.0],
        "high": 250.0,
        "eight_bit": True,
    }
    model = str(folder / "m.dcam")
    _, weights, metadata = write(
        model, version, CARD | fields | {"architecture": "dcam", "scaling": scaling}
    )
    weights["head.bias"][1] += bias
    save_file(weights | (RANGES if version >= 6 else {}), model, metadata)
    rows, columns = np.indices((300, 400))
    waves = [np.sin(rows / (9 + 4 * band)) * np.cos(columns / (23 - 5 * band)) for band in range(3)]
    image = write_raster(
        folder / "i.tif", np.uint8(120 + 90 * np.array(waves)), (5e5, 0.3, 0, 5e6, 0, -0.3)
    )
    with gdal.Open(image, gdal.GA_Update) as dataset:
        dataset.GetRasterBand(1).SetOffset(-40)
    return image, model


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
@pytest.mark.parametrize(
    ("seconds", "agreement"), [(np.inf, 0.997), (0, 0.99)], ids=["small", "large"]
)
def test_each_format_gives_the_map_that_its_own_release_gave(
    tmp_path, monkeypatch, version, seconds, agreement
):
    monkeypatch.setattr(mapper, "_SECONDS_FOR_OPENVINO", seconds)
    expected = np.asarray(Image.open(Path(__file__).with_name("stored") / f"format-{version}.png"))
    classes = segment(tmp_path, *stored_job(tmp_path, version))
    assert 0.2 < (expected == 7).mean() < 0.8 and (classes == expected).mean() > agreement


def test_a_model_that_continues_an_old_one_reads_the_declared_values(tmp_path):
    image, base = stored_job(tmp_path, 2)
    labels = write_labels(
        tmp_path / "l.gpkg", [(box(0, 0, 50, 50), "other"), (box(99, 0, 150, 50), "7")]
    )
    card = read_card(
        train(tmp_path, image, labels, name="new.dcam", base_model=base, steps=1, bands=(1, 2, 3))[
            0
        ]
    )
    assert card.scaling.mean == (80, 110, 100) and not card.reads_stored_values
