"""The training loop and its augmentation, on arrays."""

import numpy as np
import pytest
import torch
from torch import nn

from benchmarks.arrays import crops_of
from dcam.engine.contract.classes import UNLABELLED
from dcam.engine.contract.sizes import Recipe
from dcam.engine.feedback import Feedback
from dcam.engine.model.weights import get_weights
from dcam.engine.training.augment import augmented, warp_margin
from dcam.engine.training.course import Course
from dcam.engine.training.loop import Length, Trainer


def squares(seed, height=200, width=240):
    """Crops of dark squares of class 0 and bright ones of class 1, and their scaling."""
    classes = np.random.default_rng(seed).integers(2, size=(20, 20), dtype=np.uint8)
    truth = classes.repeat(12, 0).repeat(12, 1)[:height, :width]
    return crops_of([(truth[None] * np.uint8(200), truth)])


def fitted(network, steps):
    crops, scaling = squares(0)
    course = Course(crops, [], 2, scaling, Recipe(32, 4, 1e-2))
    Trainer(network, course, Feedback()).fit(Length(steps))
    return network


@pytest.mark.parametrize("seed", range(5))
def test_warped_labels_stay_on_their_pixels(seed):
    crops, scaling = squares(seed)
    batch = crops.batch([seed], 16, 64, warp_margin(64))
    image, labels = augmented(batch, scaling, 64, np.random.default_rng(seed), "cpu")
    assert image.shape == labels.shape == (16, 1, 64, 64)
    assert set(labels.unique().tolist()) <= {0, 1, UNLABELLED}
    assert ((image > 0) == labels)[labels != UNLABELLED].float().mean() > 0.97
    is_unwarped = (labels[:, 0].numpy() == batch.labels[:, 8:-8, 8:-8]).all((1, 2))
    assert 0 < is_unwarped.sum() < 12


def test_a_margin_beyond_the_image_has_no_labels():
    batch = squares(0, 32, 32)[0].batch([0], 8, 32, 4)
    assert batch.labels.shape == (8, 40, 40)
    assert ((batch.labels != UNLABELLED) == np.pad(np.ones((32, 32), bool), 4)).all()


def test_the_last_steps_train_the_network_that_will_predict():
    network, gaps = nn.Sequential(nn.BatchNorm2d(1, affine=False), nn.Conv2d(1, 2, 1)), []

    def compare(norm, inputs, output):
        predicting = nn.functional.batch_norm(*inputs, norm.running_mean, norm.running_var)
        gaps.append(float((output - predicting).abs().max()))

    network[0].register_forward_hook(compare)
    fitted(network, 20)
    assert min(gaps[1:16]) > 1e-3 and gaps[16:] == [0] * 4


def test_what_is_dropped_depends_only_on_the_seed_and_step():
    def weights(earlier_draws):
        torch.manual_seed(0)
        network = nn.Sequential(nn.Dropout(), nn.Conv2d(1, 2, 1))
        torch.rand(earlier_draws)
        return get_weights(fitted(network, 4))

    np.testing.assert_equal(weights(0), weights(7))


def test_frozen_layers_settle_on_the_mean_of_their_first_steps():
    norm, means = nn.BatchNorm2d(1).requires_grad_(False), []
    network = nn.Sequential(norm, nn.Conv2d(1, 2, 1))
    norm.register_forward_pre_hook(lambda _, inputs: means.append(float(inputs[0].mean())))
    fitted(network, 50)
    assert float(norm.running_mean) == pytest.approx(np.mean(means[:30]), abs=1e-5)
