"""The first witness: a net's close look at one candidate."""

import cmath
import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision import nets
from vision.arrays import Array
from vision.dice import Picture
from vision.locator import Candidate

_OBVIOUS = 0.995
_WELL_FRAMED = 0.15


@dataclass(frozen=True, eq=False)
class Face:
    """A top face, as the net sees it."""

    centre: Array
    width: float
    axes: Array
    """Columns: from the centre to the middles of two adjoining edges."""
    lean: Array
    """The sine of the angle between the face and the line of sight, across and down."""
    chances: tuple[float, ...]
    """Indexed as `nets.CLASSES`."""
    mishaps: tuple[float, ...]
    """The chances that it is cocked, stacked and hidden."""
    heat: float

    @property
    def die_chance(self) -> float:
        return 1 - self.chances[nets.NOT_A_DIE]

    @property
    def value(self) -> int | None:
        best = self.chances.index(max(self.chances[1:]), 1)
        return None if best == nets.OTHER_FACE else best


class Inspector:
    def __init__(self) -> None:
        self._net = nets.load_net("inspector")

    def inspect(self, picture: Picture, candidate: Candidate) -> Face:
        """One look if the answer is obvious; else two more, better framed and one mirrored."""
        face = self._look(picture, candidate.centre, candidate.width, candidate.heat)
        if face.die_chance < 1 - _OBVIOUS:
            return face
        shift = math.dist(face.centre, candidate.centre) / face.width
        framed = max(shift, abs(math.log(face.width / candidate.width))) < _WELL_FRAMED
        if framed and max(face.chances) > _OBVIOUS and max(face.mishaps) < 0.05:
            return face
        one, other = (
            self._look(picture, face.centre, face.width, face.heat, mirror) for mirror in (1, -1)
        )
        return Face(
            (one.centre + other.centre) / 2,
            (one.width + other.width) / 2,
            one.axes,
            (one.lean + other.lean) / 2,
            _between(one.chances, other.chances),
            _between(one.mishaps, other.mishaps),
            face.heat,
        )

    def _look(
        self, picture: Picture, centre: Array, width: float, heat: float, mirror: int = 1
    ) -> Face:
        crop, centre, span = nets.cut_out(picture, centre, width * nets.CROP_SPAN, nets.CROP)
        mean, spread = (figure.item() for figure in cv2.meanStdDev(crop.reshape(-1)))
        blob = crop[:, ::mirror].transpose(2, 0, 1)[None].astype(np.float32, order="C")
        blob -= mean
        blob *= 1 / (spread + nets.LEAST_CONTRAST)
        self._net.setInput(blob)
        # On so few numbers, plain floats are several times quicker than numpy.
        answer: list[float] = self._net.forward()[0].tolist()
        likeliest = max(answer[nets.CLASSES])
        odds = [math.exp(logit - likeliest) for logit in answer[nets.CLASSES]]
        x, y, log_width, along, askew, cos, sin, lean_x, lean_y = answer[nets.SHAPE]
        unit = span / nets.CROP_SPAN
        width = unit * math.exp(min(max(log_width, -0.7), 0.7))
        turn = cmath.rect(width / 2, math.atan2(sin, cos) / 4)
        one, other = (z + complex(along, askew) * z.conjugate() for z in (turn, turn * 1j))
        return Face(
            centre=centre + np.array([mirror * x * unit, y * unit]),
            width=width,
            axes=np.array([(mirror * one.real, mirror * other.real), (one.imag, other.imag)]),
            lean=np.array([mirror * lean_x, lean_y]),
            chances=tuple(each / sum(odds) for each in odds),
            mishaps=tuple(0.5 + 0.5 * math.tanh(logit / 2) for logit in answer[nets.FLAGS]),
            heat=heat,
        )


def _between(one: tuple[float, ...], other: tuple[float, ...]) -> tuple[float, ...]:
    return tuple((a + b) / 2 for a, b in zip(one, other, strict=True))
