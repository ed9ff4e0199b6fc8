"""Muon: momentum whose step is made orthogonal, so that no direction of a layer is neglected.

Torch's own takes no convolutions, and works in bfloat16 even where that is emulated.
"""

from collections.abc import Sequence

import torch
from torch import Tensor

from training.layers import HALVED

_MOMENTUM = 0.92
_DECAY = 0.03
_NEWTON_SCHULZ = (3.4445, -4.775, 2.0315)


class Muon:
    def __init__(self, weights: Sequence[Tensor]) -> None:
        self._weights = weights
        self.momenta = [torch.zeros_like(weight) for weight in weights]

    def step(self, rate: float) -> None:
        with torch.no_grad():
            for weight, momentum in zip(self._weights, self.momenta, strict=True):
                assert weight.grad is not None
                momentum.lerp_(weight.grad, 1 - _MOMENTUM)
                direction = _orthogonal(weight.grad.lerp(momentum, _MOMENTUM).flatten(1))
                weight.mul_(1 - rate * _DECAY).sub_(direction.view(weight.shape), alpha=rate)


def _orthogonal(matrix: Tensor) -> Tensor:
    a, b, c = _NEWTON_SCHULZ
    matrix = (matrix / (matrix.norm() + 1e-7)).to(torch.bfloat16 if HALVED else torch.float32)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=b, alpha=c), matrix, beta=a)
    return matrix.float()
