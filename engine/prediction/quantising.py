"""Making an OpenVINO model's wide convolutions work in bytes."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..model.file import Weights

_HEADROOM = 1.25  # times the reach of the training ground, for other ground
_LARGEST_WEIGHT = 63  # AVX2 adds two products in 16 bits


def quantise(model: Any, ranges: Weights) -> None:
    """Each input channel gets a scale and an offset of its own, which the weights and a bias undo."""
    from openvino import opset13 as ops

    def constant(values: Any) -> Any:
        return ops.constant(np.asarray(values, np.float32).reshape(1, -1, 1, 1))

    for node in model.get_ordered_ops():
        if node.get_type_name() != "Convolution":
            continue
        stored = node.input_value(1).get_node()
        known = ranges.get(stored.get_friendly_name())
        if known is None or known.shape != (3, stored.shape[1]):
            continue
        least, mean, greatest = known
        low, high = (mean + _HEADROOM * (end - mean) for end in (least, greatest))
        low = np.where(least < 0, low, 0)
        if any(node.get_attributes()["pads_begin"]) and low.any():  # the padding is a byte of 0
            continue
        step = np.maximum(high - low, 1e-3 * (high - low).max() + 1e-12) / 255
        scaled = stored.data * step[:, None, None]
        unit = np.abs(scaled).max((1, 2, 3), keepdims=True).clip(min=1e-20) / _LARGEST_WEIGHT
        whole = np.rint(scaled / unit).astype(np.int8)
        # With this, rounding the weights does not move the mean of the output.
        bias = stored.data.sum((2, 3)) @ mean - (whole * unit).sum((2, 3)) @ ((mean - low) / step)

        limits = map(constant, (low, low + 255 * step, 0, 255))
        inputs = ops.fake_quantize(node.input_value(0), *limits, 256)
        weights = ops.multiply(ops.convert(ops.constant(whole), "f32"), ops.constant(unit))
        node.input(0).replace_source_output(inputs.output(0))
        node.input(1).replace_source_output(weights.output(0))
        users = node.output(0).get_target_inputs()
        shifted = ops.add(node, constant(bias))
        for user in users:
            user.replace_source_output(shifted.output(0))
