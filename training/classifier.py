"""The classifier, which gives one candidate's value, outline, lean and mishaps."""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils import fuse_linear_bn_eval

from training.layers import (
    Losses,
    answer_of,
    as_light,
    conv,
    mean_where,
    normalised,
    recolour,
    residual,
)
from training.samples import EITHER, STORED_SPAN
from vision import nets

# Between the two bounds of each pair, either answer is allowed.
_FLAT, _COCKED = 9, 22
_CLEAR, _HIDDEN = 0.03, 0.1
_MISHAP_WEIGHTS = torch.tensor([1.0, 2.0, 1.0])  # Nothing else notices a square stack.
_PLACES = torch.from_numpy(nets.CROP_PLACES)


class Classifier(nn.Module):
    samples = ("crops", "crop_truths")
    batch, steps = 64, 2_500
    rate = 0.06
    side = nets.CROP

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            *(conv(3, 16, 2), conv(16, 32, 2), residual(32)),
            *(conv(32, 64, 2), residual(64), conv(64, 96, 2), residual(96)),
            *(nn.Flatten(), nn.Linear(96 * 9, 128, bias=False), nn.BatchNorm1d(128), nn.ReLU()),
            nn.Linear(128, nets.CLASSIFIER_OUTPUTS),
        )

    def forward(self, crops: Tensor) -> Tensor:
        return self.layers(crops)

    def fold_normalisation(self) -> None:
        """For export, which does so only for convolutions. It saves a tenth of the net's time."""
        self.layers[-4] = fuse_linear_bn_eval(self.layers[-4], self.layers[-3])
        del self.layers[-3]

    def losses(self, step: int, crops: Tensor, truths: Tensor) -> Losses:
        label, tilt, stacked, hidden = truths[:, :4].unbind(1)
        is_die = label != nets.NOT_A_DIE
        light, shape = _reframed(as_light(crops), truths[:, 4:], is_die)
        answer = answer_of(self, normalised(recolour(light, hue_swaps=0.15)))

        chances = answer[:, nets.CLASSES].log_softmax(1)
        # A die on its edge or under a thumb has no value to learn; it is only a die.
        readable = (tilt < 32) & (hidden < _HIDDEN)
        named = chances.gather(1, label.long()[:, None])[:, 0]
        value = -torch.where(readable, named, chances[:, 1:].logsumexp(1))

        flags = torch.stack([tilt > _COCKED, stacked > EITHER, hidden > _HIDDEN], 1)
        plain = torch.stack([tilt < _FLAT, stacked == 0, hidden < _CLEAR], 1)
        mishaps = functional.binary_cross_entropy_with_logits(
            answer[:, nets.FLAGS], flags.float(), reduction="none"
        )
        mishaps = mishaps * ((flags | plain) & is_die[:, None]) * _MISHAP_WEIGHTS
        errors = (answer[:, nets.SHAPE] - shape).abs()
        angle = errors[:, 5:7].sum(1)
        losses = {
            "value": 2 * value.mean(),
            "mishaps": 4 * mean_where(mishaps.mean(1), is_die),
            "place": mean_where(errors[:, :5].sum(1), is_die * (0.2 + 0.8 * readable)),
            "angle": 0.3 * mean_where(angle, is_die & readable),
            "lean": 1.2 * mean_where(errors[:, 7:].sum(1), is_die & (tilt < 40)),
        }
        unlearnt = (2 * value + mishaps.sum(1)).detach().clamp(max=1)
        return losses, torch.where(is_die, 0.6, 0.1) + unlearnt


def _reframed(light: Tensor, truths: Tensor, is_die: Tensor) -> tuple[Tensor, Tensor]:
    """Turn, flip, shift and zoom each crop as the locator's errors would, and its truth with it."""
    count = len(light)
    noise = torch.randn(3, count).clamp(-2.5, 2.5)
    angle = torch.rand(count) * 2 * math.pi
    flip = torch.randint(2, (count,)) * 2 - 1
    cos, sin = angle.cos(), angle.sin()
    turn = torch.stack([cos * flip, -sin, sin * flip, cos], 1).view(-1, 2, 2)
    # One crop in six is stretched, by up to 3 to 2, as pixels that are not square would do.
    stretch = (torch.rand(count) * 2 - 1) * 0.2 * (torch.rand(count) < 1 / 6)
    scales = (noise[0, :, None] * 0.09 + torch.stack([stretch, -stretch], 1)).exp()
    # From die widths in the crop to halves of the stored one.
    to_stored = turn * scales[:, None] * 2 / STORED_SPAN
    shift = noise[1:].T[..., None] * (1 + is_die[:, None, None]) * 0.056 / STORED_SPAN
    places = torch.stack(torch.meshgrid(_PLACES, _PLACES, indexing="xy"), 2).view(-1, 2)
    grid = (places @ to_stored.mT + shift.mT).view(count, nets.CROP, nets.CROP, 2)
    light = functional.grid_sample(light, grid, padding_mode="border", align_corners=False)

    back = torch.linalg.inv(to_stored)
    centre = (back @ (truths[:, :2, None] - shift))[..., 0]
    axes = 2 * back @ truths[:, 2:6].view(-1, 2, 2)
    return light, torch.cat(
        [centre, _axes_as_shape(axes), (turn.mT @ truths[:, 6:, None])[..., 0]], 1
    )


def _axes_as_shape(axes: Tensor) -> Tensor:
    """Write a face's axes as z -> az + b(conj z), in terms that a quarter turn leaves alone."""
    a, b, c, d = axes.flatten(1).unbind(1)
    handed = (a * d - b * c).sign()
    b, d = b * handed, d * handed
    turning, skewing = torch.complex(a + d, c - b) / 2, torch.complex(a - d, c + b) / 2
    stretch, angle = skewing / turning.conj(), 4 * turning.angle()
    terms = [turning.abs().log(), stretch.real, stretch.imag, angle.cos(), angle.sin()]
    return torch.stack(terms, 1)
