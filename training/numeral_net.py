"""The numeral net, which reads one face that has been squared up, and says how to centre it."""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.layers import Losses, answer_of, conv, mean_where, resampled, residual, turns
from training.numeral_samples import STORED_NUMERAL_SPAN
from vision import nets

_FIRST_LOOKS = 0.3  # of the samples, which lie at any angle and are framed by the shape net
_FIRST_NUMERAL = nets.NUMERALS.index(nets.UNMARKED)


class NumeralNet(nn.Module):
    samples = ("numerals", "numeral_truths")
    batch, steps = 96, 21_000
    rate = 0.7
    side = nets.NUMERAL_CROP

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            *(conv(3, 24, 2, size=5), residual(24), conv(24, 64, 2), residual(64)),
            *(conv(64, 96, 2), residual(96), conv(96, 160, size=4, padding=0)),
            *(nn.Conv2d(160, nets.NUMERAL_OUTPUTS, 1), nn.Flatten()),
        )

    def forward(self, crops: Tensor) -> Tensor:
        return self.layers(crops)

    def losses(self, step: int, crops: Tensor, truths: Tensor) -> Losses:
        count, (label, facing) = len(crops), truths.unbind(1)
        first = torch.rand(count) < _FIRST_LOOKS
        noise = torch.randn(6, count).clamp(-2.5, 2.5)
        # A later look is nearly upright, or else upside down.
        aligned = 0.17 * noise[0] + math.pi * torch.randint(2, (count,))
        angle = torch.where(first, torch.rand(count) * 2 * math.pi, aligned)
        zoom = (noise[1] * torch.where(first, 0.13, 0.09)).exp()
        shift = noise[2:4].T * torch.where(first, 0.13, 0.07)[:, None]
        # The more a face slants, the more an error in its lean distorts it.
        a, b = noise[4:] * 0.045 / facing.clamp(min=0.4)
        distortion = torch.stack([1 + a, b, b, 1 - a], 1).view(-1, 2, 2)
        frames = distortion @ turns(angle) * zoom[:, None, None]
        span = nets.NUMERAL_SPAN / STORED_NUMERAL_SPAN
        light = resampled(crops, frames * span, shift * 2 / STORED_NUMERAL_SPAN, self.side)
        answer = answer_of(self, light)

        scores = answer[:, nets.NUMERAL_CLASSES]
        named = functional.cross_entropy(scores, label.long(), reduction="none")
        centre = torch.linalg.solve(frames, -shift)
        astray = (answer[:, nets.NUMERAL_CENTRE] - centre).abs().sum(1)
        astray = astray + (answer[:, nets.NUMERAL_LOG_HEIGHT] + zoom.log()).abs()
        twice = torch.stack([(2 * angle).cos(), -(2 * angle).sin()], 1)
        turned = (answer[:, nets.NUMERAL_ANGLE] - twice).abs().sum(1)
        losses = {
            # A first look has only to stand the numeral upright.
            "numeral": (named * torch.where(first, 0.5, 1.2)).mean(),
            "place": mean_where(astray, label >= _FIRST_NUMERAL),
            "angle": 0.6 * mean_where(turned, label >= _FIRST_NUMERAL),
        }
        return losses, 0.5 + named.detach().clamp(max=0.7)
