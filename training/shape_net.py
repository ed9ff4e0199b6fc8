"""The shape net, which names a die's shape and marks each numeral that shows on it."""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.layers import Losses, answer_of, conv, mean_where, resampled, residual, turns
from training.numeral_samples import STORED_BODY_SPAN
from vision import nets
from vision.nets import Shape

_CELLS = ((torch.arange(nets.BODY_CELLS) + 0.5) / nets.BODY_CELLS - 0.5) * nets.BODY_SPAN
_GRID = torch.stack(torch.meshgrid(_CELLS, _CELLS, indexing="xy")).flatten(1)
_SPREAD = 0.095  # die widths, of the bump that marks a numeral
_CLEAR, _HIDDEN = 0.03, 0.2  # Between these shares, either answer is allowed.


class ShapeNet(nn.Module):
    samples = ("bodies", "body_truths", "body_faces")
    batch, steps = 64, 17_000
    rate = 0.7
    side = nets.BODY_CROP

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(conv(3, 16, 2), conv(16, 32, 2), residual(32))
        self.middle = nn.Sequential(conv(32, 64, 2), residual(64))
        self.coarse = nn.Sequential(conv(64, 96, 2), residual(96))
        self.to_middle = conv(96, 64, size=1)
        self.to_fine = nn.Sequential(residual(64), conv(64, 32, size=1))
        self.whole = nn.Sequential(conv(96, 160, padding=0), nn.Conv2d(160, nets.BODY_OUTPUTS, 1))
        self.faces = nn.Sequential(conv(32, 32), nn.Conv2d(32, nets.FACE_OUTPUTS, 1))

    def forward(self, crops: Tensor) -> Tensor:
        fine = self.fine(crops)
        middle = self.middle(fine)
        coarse = self.coarse(middle)
        middle = middle + functional.interpolate(self.to_middle(coarse), scale_factor=2)
        fine = fine + functional.interpolate(self.to_fine(middle), scale_factor=2)
        return torch.cat([self.whole(coarse).flatten(1), self.faces(fine).flatten(1)], 1)

    def losses(self, step: int, crops: Tensor, truths: Tensor, faces: Tensor) -> Losses:
        count, (shape, stacked, hidden) = len(crops), truths.unbind(1)
        has_numerals = shape > Shape.PIP_CUBE
        # The crop is framed as badly as the locator frames it.
        noise = torch.randn(3, count).clamp(-2.5, 2.5)
        turn, zoom = turns(torch.rand(count) * 2 * math.pi), (0.09 * noise[0]).exp()
        shift = 0.06 * noise[1:].T
        frames = turn * zoom[:, None, None] * nets.BODY_SPAN / STORED_BODY_SPAN
        answer = answer_of(self, resampled(crops, frames, shift * 2 / STORED_BODY_SPAN, self.side))
        maps = answer[:, nets.BODY_OUTPUTS :].view(count, nets.FACE_OUTPUTS, -1)

        named = functional.cross_entropy(answer[:, nets.SHAPES], shape.long(), reduction="none")
        mishaps = functional.binary_cross_entropy_with_logits(
            answer[:, [nets.BODY_STACKED, nets.BODY_HIDDEN]],
            torch.stack([stacked, (hidden > _HIDDEN).float()], 1),
            torch.stack([has_numerals, has_numerals & ((hidden < _CLEAR) | (hidden > _HIDDEN))], 1),
        )
        centre = -(shift[:, None] @ turn)[:, 0] / zoom[:, None]
        astray = (answer[:, nets.BODY_CENTRE] - centre).abs().sum(1)
        astray = astray + (answer[:, nets.BODY_LOG_WIDTH] + zoom.log()).abs()
        places = (faces[..., :2] - shift[:, None]) @ turn / zoom[:, None, None]
        heights = (faces[..., 2:3] / zoom[:, None, None] / nets.USUAL_NUMERAL).clamp(min=0.1).log()
        framed = [places, heights, faces[..., 3:5] @ turn, faces[..., 5:7] @ turn]
        losses = {
            "shape": named.mean(),
            "mishaps": mishaps,
            "place": mean_where(astray, has_numerals),
            **_face_losses(maps, torch.cat(framed, 2), faces[..., 7], has_numerals),
        }
        return losses, torch.where(has_numerals, 0.7, 0.15) + named.detach().clamp(max=0.7)


def _face_losses(maps: Tensor, faces: Tensor, facing: Tensor, judged: Tensor) -> dict[str, Tensor]:
    """Each cell of the grid learns the figures of the numeral that is nearest to it."""
    away = faces[..., :2, None] - _GRID
    bumps = (-0.5 * away.square().sum(2) / _SPREAD**2).clamp(min=-30).exp()
    bumps = bumps / bumps.amax(2, keepdim=True).clamp(min=0.3) * (facing > 0)[..., None]
    heat, owner = bumps.max(1)
    truth = faces.mT.gather(2, owner[:, None].expand(-1, faces.shape[2], -1))
    best = facing / facing.amax(1, keepdim=True).clamp(min=0.1)
    near = heat * (heat > 0.25) * best.gather(1, owner).square()
    logit = maps[:, nets.FACE_HEAT]
    missed = functional.binary_cross_entropy_with_logits(logit, heat, reduction="none")
    focus = (logit.sigmoid() - heat).square() * judged[:, None]
    offset = (truth[:, :2] - _GRID) / nets.USUAL_NUMERAL
    return {
        "heat": 6 * (missed * focus).sum() / heat.sum().clamp(min=1),
        "offset": 2 * mean_where((maps[:, nets.FACE_OFFSET] - offset).abs().sum(1), near),
        "height": mean_where((maps[:, nets.FACE_LOG_HEIGHT] - truth[:, 2]).abs(), near),
        "lean": 1.5 * mean_where((maps[:, nets.FACE_LEAN] - truth[:, 3:5]).abs().sum(1), near),
        "up": mean_where((maps[:, nets.FACE_UP] - truth[:, 5:]).abs().sum(1), near),
    }
