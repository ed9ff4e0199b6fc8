"""Building blocks and picture changes that the nets share."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision import nets

HALVED = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
"""Whether this processor has bfloat16, which saves a quarter of the time."""

Losses = tuple[dict[str, Tensor], Tensor]
"""A batch's losses by name, and how much each of its samples is worth seeing again."""


def conv(
    inputs: int, outputs: int, stride: int = 1, size: int = 3, padding: int | None = None
) -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(
            inputs, outputs, size, stride, size // 2 if padding is None else padding, bias=False
        ),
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


def answer_of(net: nn.Module, light: Tensor) -> Tensor:
    with torch.autocast("cpu", torch.bfloat16, HALVED and net.training):
        return net(light).float()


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


def turns(angles: Tensor) -> Tensor:
    cos, sin = angles.cos(), angles.sin()
    return torch.stack([cos, -sin, sin, cos], 1).view(-1, 2, 2)


def resampled(crops: Tensor, frames: Tensor, shifts: Tensor, side: int) -> Tensor:
    """Cut a net's input from each stored crop, which reaches from -1 to 1."""
    places = (torch.arange(side) + 0.5) * 2 / side - 1
    grid = torch.stack(torch.meshgrid(places, places, indexing="xy"), 2).view(-1, 2)
    grid = (grid @ frames.mT + shifts[:, None]).view(-1, side, side, 2)
    light = functional.grid_sample(
        as_light(crops), grid, padding_mode="border", align_corners=False
    )
    # A faint other crop, a negative and a softer focus make each stored one go further.
    chances = torch.rand(3, len(light), 1, 1, 1)
    rim = functional.pad(light, (1, 1, 1, 1), "replicate")
    blurred = rim[..., 2:, 1:-1] + rim[..., :-2, 1:-1] + rim[..., 1:-1, 2:] + rim[..., 1:-1, :-2]
    light = light.lerp(blurred / 4, (2.5 * chances[0] - 1.6).clamp(-0.5, 0.8))
    light = normalised(recolour(light, hue_swaps=0.3))
    light = light + light.roll(1, 0).flip(3) * (chances[1] - 0.7).clamp(min=0)
    return light * torch.where(chances[2] < 0.15, -1, 1)


def normalised(light: Tensor) -> Tensor:
    """As `nets.CropNet` prepares a crop."""
    light = light - light.mean((1, 2, 3), keepdim=True)
    spread = light.square().mean((1, 2, 3), keepdim=True).sqrt() + nets.LEAST_CONTRAST / 255
    return (light / spread).contiguous(memory_format=torch.channels_last)


def mean_where(values: Tensor, counted: Tensor) -> Tensor:
    return (values * counted).sum() / counted.sum().clamp(min=1)
