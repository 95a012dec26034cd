"""Every CUDA figure in one command, without GDAL or QGIS: python -m benchmarks.gpu [DEVICE]."""

import argparse
import copy

import numpy as np
import segmentation_models_pytorch as smp
import torch

from dcam.engine.contract.sizes import SIZES
from dcam.engine.feedback import Feedback
from dcam.engine.prediction.torch_runner import TorchRunner
from dcam.engine.training.course import Course
from dcam.engine.training.loop import Length, Trainer
from dcam.engine.training.recipe import recipe_for

from . import dubai
from .arrays import ArrayScene, dubai_crops, new_network, predict
from .timing import seconds_each


@torch.no_grad()
def plain_loop(network, pixels: np.ndarray, device: str) -> None:
    """Float32 tiles of 512 px with 15% overlap, one at a time."""
    for top in range(0, pixels.shape[1] - 511, 435):
        for left in range(0, pixels.shape[2] - 511, 435):
            tile = torch.from_numpy(pixels[None, :, top : top + 512, left : left + 512]).to(device)
            network(tile.float() / 255).max(1).indices.byte().cpu()


def rate(work, pixels: int) -> float:
    return round(pixels / 1e6 / seconds_each(work), 2)


def main(device: str, seconds: float, side: int, sizes: list[str]) -> None:
    crops, scaling = dubai_crops()
    large = np.tile(dubai.pixels(dubai.images("val")[-1]), (1, 12, 8))[:, :side, :side]
    peer = smp.Unet("resnet34", encoder_weights=None, classes=5).to(device).eval()
    print("plain loop, Mpx/s:", rate(lambda: plain_loop(peer, large, device), large[0].size))
    scene = ArrayScene(large)
    for size in sizes:
        network = new_network(scaling, size=size)
        trainer = Trainer(
            network,
            Course(crops, [], 5, scaling, recipe_for(SIZES[size], device, 3), device=device),
            Feedback(),
        )
        trainer.fit(Length(seconds=seconds))
        print(
            size,
            "steps:",
            trainer.progress.step,
            "share spent waiting for crops:",
            trainer.seconds_waiting / seconds,
        )
        on_cpu, runner = (
            TorchRunner(copy.deepcopy(network), scaling, "cpu"),
            TorchRunner(network, scaling, device),
        )
        maps = {image: predict(runner, dubai.pixels(image)) for image in dubai.images("val")}
        agreement = [(predict(on_cpu, dubai.pixels(image)) == maps[image]).mean() for image in maps]
        print(size, dubai.score(maps), "least agreement with the CPU:", min(agreement))
        print(size, "predictor, Mpx/s:", rate(lambda r=runner: predict(r, scene), large[0].size))
    if device == "cuda":
        torch.cuda.empty_cache()
        torch.cuda.set_per_process_memory_fraction(
            1e9 / torch.cuda.get_device_properties(0).total_memory
        )
        predict(runner, scene)
        print("batch within 1 GB:", runner.batch)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("device", nargs="?", default="cuda")
    parser.add_argument("--seconds", type=float, default=150)
    parser.add_argument("--side", type=int, default=16_384)
    parser.add_argument("--sizes", nargs="+", default=["fast", "accurate"])
    main(**vars(parser.parse_args()))
