"""Muon for the weight matrices and AdamW for the rest.

Muon (Jordan et al., 2024) steps along the orthogonalised momentum. torch's own version takes
no convolutions and always works in bfloat16, which most CPUs emulate slowly.
"""

from __future__ import annotations

import numpy as np
import torch
from torch import Tensor, nn

from ..contract.sizes import Recipe
from ..runtime.devices import is_quick_in_bfloat16

_MOMENTUM = 0.9
_WEIGHT_DECAY = 0.02
_HEAD_RATE = 4  # times the others'; the logits start far too small
_MUON_WIDTHS = range(8, 161)  # wider matrices take too long to orthogonalise
_STEP = 24  # matrices of like sides are padded, and orthogonalised together
_LINEAR = 3.4445
_WARM_UP = 0.04
_PRETRAINED = "colour.encoder."


class Optimiser:
    def __init__(self, network: nn.Module, recipe: Recipe) -> None:
        self._matrices: list[tuple[str, Tensor, float]] = []
        others: dict[float, list[Tensor]] = {}
        self._names = {}
        for name, weight in network.named_parameters():
            if name.startswith(tuple(f"{_PRETRAINED}body.{part}." for part in recipe.frozen)):
                weight.requires_grad_(False)
                continue
            own_rate = recipe.rate * (recipe.encoder_rate if name.startswith(_PRETRAINED) else 1)
            own_rate *= _HEAD_RATE if "head" in name.split(".") else 1
            self._names[name] = weight
            is_minor = any(part in name.split(".") for part in ("se", "head"))
            if weight.ndim > 1 and min(weight.shape[:2]) in _MUON_WIDTHS and not is_minor:
                self._matrices.append((name, weight, own_rate))
            else:
                others.setdefault(own_rate, []).append(weight)
        alike: dict[tuple[int, ...], list[tuple[str, Tensor, float]]] = {}
        for each in self._matrices:
            short, long = sorted(each[1].flatten(1).shape)
            alike.setdefault((-(-short // _STEP), long.bit_length()), []).append(each)
        self._groups = list(alike.values())
        device = next(network.parameters()).device.type
        self._type = torch.bfloat16 if is_quick_in_bfloat16(device) else torch.float32
        self._momenta = {name: torch.zeros_like(weight) for name, weight, _ in self._matrices}
        groups = [{"params": weights, "peak": peak} for peak, weights in others.items()]
        self._adam = torch.optim.AdamW(groups, weight_decay=_WEIGHT_DECAY, fused=True)

    @torch.no_grad()
    def step(self, fraction: float) -> None:
        """The rate warms up, then falls linearly to zero as `fraction` nears 1."""
        level = min(0.02 + fraction / _WARM_UP, (1 - fraction) / (1 - _WARM_UP))
        for group in self._adam.param_groups:
            group["lr"] = level * group["peak"]
        self._adam.step()
        for alike in self._groups:
            if not (used := [each for each in alike if each[1].grad is not None]):
                continue
            names, weights, peaks = zip(*used, strict=True)
            gradients, momenta = [w.grad for w in weights], [self._momenta[n] for n in names]
            torch._foreach_lerp_(momenta, gradients, 1 - _MOMENTUM)
            torch._foreach_lerp_(gradients, momenta, _MOMENTUM)
            updates = orthogonalised([each.flatten(1) for each in gradients], self._type)
            for weight, update, peak in zip(weights, updates, peaks, strict=True):
                size = 0.2 * max(update.shape) ** 0.5  # about as large as an AdamW step
                weight.sub_(update.reshape(weight.shape), alpha=level * peak * size)

    def state(self) -> dict[str, Tensor]:
        state = {f"{name}/momentum": momentum for name, momentum in self._momenta.items()}
        for name, weight in self._names.items():
            state |= {
                f"{name}/{key}": value for key, value in self._adam.state.get(weight, {}).items()
            }
        return state

    def restore(self, state: dict[str, Tensor]) -> None:
        for path, value in state.items():
            name, key = path.split("/")
            weight = self._names[name]
            # Fused AdamW needs its state laid out in memory as the weight is.
            value = (
                value.to(weight.device) if key == "step" else torch.empty_like(weight).copy_(value)
            )
            if key == "momentum":
                self._momenta[name] = value
            else:
                self._adam.state[weight][key] = value


def orthogonalised(matrices: list[Tensor], precision: torch.dtype) -> list[Tensor]:
    """The matrices with their singular values brought near 1, by Newton-Schulz iteration."""
    shape = np.sort([each.shape for each in matrices]).max(0).tolist()
    stack = matrices[0].new_zeros((len(matrices), *shape))

    def part(wide: Tensor, like: Tensor) -> Tensor:
        rows, columns = like.shape
        return (wide.T if rows > columns else wide)[:rows, :columns]

    torch._foreach_copy_(list(map(part, stack, matrices)), matrices)
    stack = (stack / (stack.norm(dim=(1, 2), keepdim=True) + 1e-7)).to(precision)
    if precision == torch.float32 and shape[1] > 2 * shape[0]:
        # The same steps on the small Gram matrix alone, which bfloat16 is too coarse for.
        gram, eye = stack @ stack.mT, torch.eye(shape[0], device=stack.device)
        product = None
        for left in reversed(range(5)):
            factor = _powers(gram).add_(eye, alpha=_LINEAR)
            product = factor if product is None else factor @ product
            gram = factor @ gram @ factor if left else gram
        stack = product @ stack
    else:
        for _ in range(5):
            stack = torch.baddbmm(stack, _powers(stack @ stack.mT), stack, beta=_LINEAR)
    return list(map(part, stack.float(), matrices))


def _powers(gram: Tensor) -> Tensor:
    return torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
