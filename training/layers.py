"""Building blocks and picture changes that both nets share."""

import torch
from torch import Tensor, nn

Losses = tuple[dict[str, Tensor], Tensor]
"""A batch's losses by name, and how much each of its samples is worth seeing again."""


def conv(inputs: int, outputs: int, stride: int = 1, size: int = 3) -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, size // 2, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


def residual(width: int) -> nn.Module:
    return _Residual(conv(width, width))


class _Residual(nn.Module):
    def __init__(self, change: nn.Module) -> None:
        super().__init__()
        self.change = change

    def forward(self, features: Tensor) -> Tensor:
        return features + self.change(features)


def recolour(light: Tensor, hue_swaps: float) -> Tensor:
    """Pictures from 0 to 1, each as another camera would have coloured it, with its noise."""
    count = len(light)

    def normal(spread: float, channels: int = 1) -> Tensor:
        return torch.randn(count, channels, 1) * spread

    def chance(share: float) -> Tensor:
        return torch.rand(count, 1, 1) < share

    same = torch.eye(3)
    mixing = torch.where(chance(hue_swaps), same[torch.randperm(3)], same)
    mixing = 1 / 3 + (mixing - 1 / 3) * normal(0.25).exp() * ~chance(0.03)
    mixed = mixing * (normal(0.15) + normal(0.04, 3)).exp() @ light.flatten(2)
    bend = normal(0.3).clamp(-0.7, 0.7)
    mixed = mixed.clamp_(0, 1) * (1 + bend - bend * mixed)
    noise = torch.randn(1, 1, mixed.shape[2])
    strength = normal(0.08) ** 2 * mixed.mean((1, 2), keepdim=True).sqrt()
    return mixed.addcmul_(noise, strength).view(light.shape)


def as_light(pictures: Tensor) -> Tensor:
    """Stored pictures as floats from 0 to 1, channels first."""
    return pictures.permute(0, 3, 1, 2).contiguous().float().div_(255)


def mean_where(values: Tensor, counted: Tensor) -> Tensor:
    return (values * counted).sum() / counted.sum().clamp(min=1)
