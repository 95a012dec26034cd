"""Stitching, tested with plain functions in place of a network."""

import numpy as np
import pytest
import torch
from scipy import ndimage

from dcam.engine.arrays.patch import Patch
from dcam.engine.arrays.scaling import Scaling
from dcam.engine.contract.window import Window
from dcam.engine.prediction.predictor import Predictor
from dcam.engine.prediction.runners import OnnxRunner
from dcam.engine.prediction.tiling import Tiling
from dcam.engine.prediction.torch_runner import TorchRunner

TILING = Tiling(stride=24, overlap=8, margin=4, multiple=8)
UNSCALED = Scaling((0.0,) * 3, (1.0,) * 3, 1.0, False)


class Function(torch.nn.Module):
    def __init__(self, function):
        super().__init__()
        self.forward = function


def predict(function, pixels, valid, cells=None, run_length=3):
    raster = Window(0, 0, *valid.shape[::-1])
    whole = Patch(raster, pixels, valid)
    runner = TorchRunner(Function(function), UNSCALED, "cpu") if callable(function) else function
    predictor = Predictor(runner, TILING, raster, whole.over, 5, run_length)
    result, writes = np.zeros((5, *valid.shape), np.uint8), np.zeros(valid.shape, int)
    for piece in predictor.predict(cells or TILING.indices(raster, raster)):
        result[(slice(None), *piece.window.within(raster))] = piece.layers
        writes[piece.window.within(raster)] += 1
    return result, writes


def scene(seed):
    random = np.random.default_rng(seed)
    height, width = random.choice([1, 7, 23, 24, 25, 31, 32, 33, 56, 57, 130], 2)
    valid = np.ones((height, width), bool)
    valid[: random.integers(height), : random.integers(width)] = False
    return random.normal(size=(3, height, width)).astype(np.float32), valid, random


@pytest.mark.parametrize("seed", range(40))
def test_every_pixel_is_written_once_with_its_own_value(seed):
    pixels, valid, _ = scene(seed)
    result, writes = predict(lambda x: x, pixels, valid)
    assert (writes == 1).all()
    assert (result[:, ~valid] == 255).all()
    np.testing.assert_array_equal(result[0][valid], pixels.argmax(0)[valid])
    percent = 100 * torch.tensor(pixels).softmax(0).numpy()
    np.testing.assert_allclose(result[2:, valid], percent[:, valid], atol=0.501)
    np.testing.assert_array_equal(result[1], result[2:].max(0))


@pytest.mark.parametrize("seed", range(40))
def test_any_block_gives_the_pixels_of_the_whole(seed):
    pixels, valid, random = scene(seed)
    raster = Window(0, 0, *valid.shape[::-1])
    left, top = (int(random.integers(side)) for side in valid.shape[::-1])
    cells = TILING.indices(Window(left, top, 30, 30) & raster, raster)

    def whole_tile(x):
        return x + 9 * x.amax((2, 3), keepdim=True)

    part, writes = predict(whole_tile, pixels, valid, cells, run_length=2)
    assert writes[top, left] == 1
    np.testing.assert_array_equal(
        part[:, writes > 0], predict(whole_tile, pixels, valid)[0][:, writes > 0]
    )


def test_tiles_that_disagree_fade_into_each_other():
    pixels = np.zeros((3, 8, 56), np.float32)
    pixels[0, :, 40:] = 2
    result, _ = predict(
        lambda x: x * 0 + x.amax((2, 3), keepdim=True), pixels, np.ones((8, 56), bool)
    )
    row = result[2, 0].astype(int)
    assert (row[23], row[32]) == (33, 79)
    assert 0 <= np.diff(row).min() <= np.diff(row).max() < 12


@pytest.mark.parametrize("seed", range(20))
def test_coarse_logits_give_the_map_of_enlarged_ones(seed):
    pixels, valid, _ = scene(seed)
    pixels = ndimage.gaussian_filter(pixels, (0, 3, 3)) * 20
    coarse = OnnxRunner(lambda x: x[..., ::2, ::2].copy(), UNSCALED, flips=False, threads=8)
    result, writes = predict(coarse, pixels, valid)
    expected = predict(lambda x: x[..., ::2, ::2], pixels, valid)[0]
    inside = np.ix_(*(np.flatnonzero(np.arange(n - 1) % 24 % 23) for n in valid.shape))
    assert (writes == 1).all() and ((result == 255) == (expected == 255)).all()
    is_whole = ndimage.minimum_filter(valid, 5)[inside]
    for own, other in zip(result[1:], expected[1:], strict=True):
        np.testing.assert_allclose(own[inside][is_whole], other[inside][is_whole] * 1.0, atol=1)


def test_what_overflows_in_float16_is_done_again_in_float32():
    pixels = np.random.default_rng(0).normal(size=(3, 20, 200)).astype(np.float32)
    runner = TorchRunner(Function(lambda x: x * 300 * 300 / 300), UNSCALED, "cpu", halves=True)
    result, _ = predict(runner, pixels, np.ones((20, 200), bool))
    np.testing.assert_array_equal(result[0], pixels.argmax(0))


def test_running_out_of_memory_shrinks_the_batch():
    def one_at_a_time(x):
        if len(x) > 1:
            raise torch.OutOfMemoryError
        return x

    pixels = np.random.default_rng(0).normal(size=(3, 20, 200)).astype(np.float32)
    result, _ = predict(one_at_a_time, pixels, np.ones((20, 200), bool))
    np.testing.assert_array_equal(result[0], pixels.argmax(0))
