from typing import get_args

import numpy as np
import pytest
import torch
from scipy import signal, special

from dcam.engine import jobs
from dcam.engine.contract.sizes import SIZES
from dcam.engine.network.attention import CBAM, DAM, ChannelAttention, SelfAttention
from dcam.engine.network.dcam import DCAM
from dcam.engine.network.design import Design, Parts
from dcam.engine.network.folding import folded
from dcam.engine.network.streamlining import streamlined
from dcam.engine.training.kernels import quickened
from dcam.engine.training.optimiser import orthogonalised


def randomised(module):
    torch.manual_seed(0)
    for parameter in module.parameters():
        torch.nn.init.normal_(parameter, std=0.3)
    return module.double().eval().requires_grad_(False)


def linear(conv, x):
    bias = 0 if conv.bias is None else conv.bias.numpy()
    return (np.tensordot(conv.weight[:, :, 0, 0].numpy(), x, 1).T + bias).T


def channel_weights(module, x):
    def mlp(vector):
        return linear(module.mlp[2], np.maximum(linear(module.mlp[0], vector), 0))

    return special.expit(mlp(x.mean(axis=(1, 2))) + mlp(x.max(axis=(1, 2))))[:, None, None]


def spatial_weights(module, x):
    kernels = module.conv.weight[0].numpy()
    maps = [
        signal.correlate2d(m, k, "same")
        for m, k in zip((x.mean(0), x.max(0)), kernels, strict=True)
    ]
    return special.expit(sum(maps) + module.conv.bias.item())


X = np.random.default_rng(0).normal(size=(16, 12, 8))


def output(module, x=X):
    return module(torch.tensor(x)[None])[0].numpy()


def test_cbam_follows_equations_1_and_2():
    module = randomised(CBAM(16, 4))
    refined = X * channel_weights(module.channel, X)
    np.testing.assert_allclose(output(module), refined * spatial_weights(module.spatial, refined))


def test_channel_attention_pools_over_nearby_cells_only():
    module, x = (
        randomised(ChannelAttention(16, 2)),
        np.random.default_rng(1).normal(size=(16, 30, 30)),
    )
    np.testing.assert_allclose(
        output(module, x)[:, 14, 14], channel_weights(module, x[:, 10:20, 10:20]).ravel()
    )


def test_dam_follows_its_equation():
    module = randomised(DAM(16, 4))
    f = output(module.first)
    both = np.concatenate(
        [f * channel_weights(module.channel, f), f * spatial_weights(module.spatial, f)]
    )
    np.testing.assert_allclose(output(module), f + linear(module.merge, both))


@pytest.mark.parametrize("cell", [1, 4])
def test_self_attention_follows_equations_3_to_5(cell):
    module = randomised(SelfAttention(16, cell))
    pooled = X.reshape(16, 12 // cell, cell, 8 // cell, cell).mean(axis=(2, 4)).reshape(16, -1)
    q, k, v = (
        linear(module.query, X.reshape(16, -1)),
        linear(module.key, pooled),
        linear(module.value, pooled),
    )
    attention = special.softmax(k.T @ q / np.sqrt(len(q)), axis=0)
    np.testing.assert_allclose(output(module), X + (v @ attention).reshape(X.shape))


def network(architecture, size, bands=4):
    return DCAM(Design(architecture, SIZES[size], bands, tuple(range(min(bands, 3))), 5))


@pytest.mark.parametrize("size", get_args(jobs.ModelSize))
@pytest.mark.parametrize("architecture", get_args(jobs.Architecture))
def test_every_variant_maps_pixels_to_classes_and_uses_all_its_weights(architecture, size):
    net = network(architecture, size)
    logits = net(torch.randn(2, 4, 32, 64))
    logits.sum().backward()
    assert logits.shape == (2, 5, 32, 64)
    assert [name for name, weight in net.named_parameters() if weight.grad is None] == []
    assert (net.grey is not None) == architecture.startswith("dcam")


def test_grey_comes_from_the_visible_bands():
    net, image, seen = network("dcam", "fast").eval(), torch.randn(1, 4, 32, 32), []
    net.grey.register_forward_pre_hook(lambda module, inputs: seen.append(inputs[0]))
    net(image)
    torch.testing.assert_close(seen[0][:, 0], image[:, :3].mean(1))


@pytest.mark.parametrize("precision", [torch.float32, torch.bfloat16])
def test_orthogonalising_brings_singular_values_near_one(precision):
    torch.manual_seed(0)
    matrices = [torch.randn(16, 90) * 50, torch.randn(70, 20), torch.randn(9, 30) / 50]
    for given, made in zip(matrices, orthogonalised(matrices, precision), strict=True):
        left, _, right = torch.linalg.svd(given, full_matrices=False)
        values = (left.T @ made @ right.T).diagonal()
        assert 0.6 < values.min() <= values.max() < 1.25


@pytest.mark.parametrize("size", ["fast", "accurate"])
def test_the_twins_for_training_and_for_mapping_compute_the_same(size):
    torch.manual_seed(0)
    network = DCAM(Design("dcam", SIZES[size], 3, (0, 1, 2), 4, Parts(detail=True)))
    image = torch.randn(2, 3, 64, 96)
    for _ in range(30):  # which sets the norms
        network(image)
    expected = network.eval()(image)
    for twin in (quickened(network), folded(network), streamlined(network)):
        torch.testing.assert_close(twin(image), expected, atol=1e-3, rtol=1e-3)
    quickened(network)(image).sum().backward()
    assert network.head.weight.grad.any()


@pytest.mark.parametrize("norms_train", [True, False])
def test_the_twin_for_training_gives_the_same_gradients(norms_train):
    torch.manual_seed(0)
    plain, image = (
        network("dcam", "fast").double().train(norms_train),
        torch.randn(2, 4, 64, 32).double(),
    )
    gradients = [
        torch.autograd.grad(each(image).square().mean(), list(plain.parameters()))
        for each in (plain, quickened(plain))
    ]
    torch.testing.assert_close(*gradients)
