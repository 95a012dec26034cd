"""Training on dubai/train and scoring on dubai/val, through qgis_process."""

from pathlib import Path

import numpy as np
from osgeo import gdal

from dcam.engine import api, jobs
from dcam.engine.model.file import read_card
from dcam.engine.model.weights import load_network
from dcam.engine.prediction.torch_runner import TorchRunner
from scripts.synthetic import write_raster

from . import dubai
from .arrays import predict
from .measure import measure_algorithm, record
from .scenes import FOLDER


def train(name: str, **options: object) -> Path:
    model, folder = FOLDER / f"{name}.dcam", dubai.FOLDER / "train"
    cost = measure_algorithm(
        "dcam:trainpairs",
        IMAGE_FOLDER=folder / "images",
        LABEL_FOLDER=folder / "masks",
        LEGEND_FILE=dubai.LEGEND,
        OUTPUT=model,
        REPORT=model.with_suffix(".html"),
        **options,
    )
    record(name, **vars(cost), steps=read_card(str(model)).steps, **score(model))
    return model


def segmented(image: Path | str, model: Path, **options: object) -> np.ndarray:
    api.run(jobs.Segment(jobs.Raster(str(image)), str(model), str(FOLDER / "map.tif"), **options))
    return gdal.Open(str(FOLDER / "map.tif")).ReadAsArray()


def score(model: Path, **options: object) -> dict[str, float]:
    return dubai.score({image: segmented(image, model, **options) for image in dubai.images("val")})


def consistency(model: Path) -> None:
    """Against a crop of each image, against plain float32 torch, and with flip averaging."""
    card = read_card(str(model))
    runner = TorchRunner(load_network(str(model), card), card.scaling, "cpu")
    plain, moved, unlike = {}, [], []
    for image in dubai.images("val"):
        pixels, fast = gdal.Open(str(image)).ReadAsArray(), segmented(image, model)
        cropped = segmented(write_raster(FOLDER / "crop.tif", pixels[:, 100:, 100:], None), model)
        plain[image] = predict(runner, pixels)
        moved.append((cropped != fast[100:, 100:]).ravel())
        unlike.append((plain[image] != fast).ravel())
    record(
        "consistency",
        changed_by_cropping=round(np.concatenate(moved).mean(), 4),
        worst_image=round(max(map(np.mean, moved)), 4),
        pixels_unlike_torch=int(np.concatenate(unlike).sum()),
        miou=score(model)["mIoU"],
        torch_miou=dubai.score(plain)["mIoU"],
        flips_miou=score(model, flips=True)["mIoU"],
    )
