"""The locator, which marks the centre and width of every top face, and any finger."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.layers import Losses, answer_of, as_light, conv, mean_where, recolour, residual
from training.samples import CELLS, VIEW
from vision import nets


class Locator(nn.Module):
    samples = ("views", "view_dice", "view_fingers")
    batch, steps = 12, 8_000
    rate = 0.35
    side = VIEW

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(conv(3, 16, 2), conv(16, 16, 2), residual(16))
        self.middle = nn.Sequential(conv(16, 48, 2), residual(48))
        self.coarse = nn.Sequential(conv(48, 64, 2), residual(64), conv(64, 48, size=1))
        self.merged = nn.Sequential(residual(48), conv(48, 16, size=1))
        answer = nn.Conv2d(16, nets.LOCATOR_OUTPUTS, 1)
        self.head = nn.Sequential(conv(16, 16), answer)
        assert answer.bias is not None
        answer.bias.data[[nets.HEAT, nets.FINGER]] = -4

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(pictures)
        middle = self.middle(fine)
        middle = self.merged(middle + functional.interpolate(self.coarse(middle), scale_factor=2))
        return self.head(fine + functional.interpolate(middle, scale_factor=2))

    def losses(self, step: int, views: Tensor, dice: Tensor, fingers: Tensor) -> Losses:
        views, dice, fingers = _mirrored(step, views, dice, fingers)
        light = recolour(as_light(views), hue_swaps=0.1)
        # The reader brightens a dim picture in the same way, by a gain that varies with the scene.
        brightest = light.amax((1, 2, 3), keepdim=True) + 0.08
        gain = (1 / brightest).clamp(min=1) ** torch.rand_like(brightest).sqrt()
        light = (light * gain - 0.5).contiguous(memory_format=torch.channels_last)
        answer = answer_of(self, light)

        cells = (torch.arange(CELLS) + 0.5) * nets.STRIDE
        x, y, width, seen = dice[..., None, None].unbind(2)
        spread = 0.1 * width + 1.4
        bumps = _bump(cells - x, spread, 3) * _bump(cells[:, None] - y, spread, 2)
        heat, owner = (bumps * seen).max(1)
        # Whether a die that can hardly be seen is marked or not is left to the net.
        judged = (bumps * (width > 0) * (1 - seen)).amax(1) < 0.1
        truth = dice.gather(1, owner.flatten(1)[..., None].expand(-1, -1, 4)).view(*heat.shape, 4)
        offset = torch.stack([truth[..., 0] - cells, truth[..., 1] - cells[:, None]], 1)
        near = heat * (heat > 0.3)

        logit = answer[:, nets.HEAT]
        missed = functional.binary_cross_entropy_with_logits(logit, heat, reduction="none")
        focus = (logit.sigmoid() - heat).square() * judged
        log_width = (truth[..., 2].clamp(min=1) / nets.USUAL_WIDTH).log()
        finger = functional.binary_cross_entropy_with_logits(answer[:, nets.FINGER], fingers / 255)
        losses = {
            "heat": 8 * (missed * focus).sum() / heat.sum().clamp(min=1),
            "offset": mean_where(
                (answer[:, nets.OFFSET] - offset / nets.STRIDE).abs().mean(1), near
            ),
            "width": 2 * mean_where((answer[:, nets.LOG_WIDTH] - log_width).abs(), near),
            "finger": 6 * finger,
        }
        return losses, 0.5 + (missed * focus).detach().sum((1, 2)).clamp(max=1.5)


def _bump(away: Tensor, spread: Tensor, axis: int) -> Tensor:
    """A bell curve along one axis, lifted so that the nearest cell is a full 1."""
    bell = (-0.5 * (away / spread).square().clamp(max=30)).exp()
    return bell / bell.amax(axis, keepdim=True).clamp(min=0.6)


def _mirrored(step: int, views: Tensor, dice: Tensor, fingers: Tensor) -> tuple[Tensor, ...]:
    """One of the eight ways to flip and turn a square, by turns."""
    for axis in (0, 1):
        if step >> axis & 1:
            views, fingers = views.flip(2 - axis), fingers.flip(2 - axis)
            dice[..., axis] = VIEW - dice[..., axis]
    if step & 4:
        views, fingers = views.transpose(1, 2), fingers.transpose(1, 2)
        dice = torch.cat([dice[..., :2].flip(-1), dice[..., 2:]], -1)
    return views, dice, fingers
