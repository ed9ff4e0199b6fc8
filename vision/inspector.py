"""The first witness: a net's close look at one candidate."""

import cmath
import itertools
import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision import nets
from vision.arrays import Array
from vision.dice import Picture
from vision.locator import Candidate

_View = tuple[int, int, float]
"""A look's mirroring across and down, and its zoom."""

_SECOND_LOOKS = ((1, -1, 1.0), (-1, 1, 1.0))
_LAST_LOOKS = tuple(itertools.product((1, -1), (1, -1), (0.94, 1.06)))
_OBVIOUS = 0.985
_WELL_FRAMED = 0.2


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
        """One look if the answer is obvious; else two more, better framed and mirrored."""
        face = self._look(picture, candidate.centre, candidate.width, candidate.heat)
        if face.die_chance < 1 - _OBVIOUS:
            return face
        shift = math.dist(face.centre, candidate.centre) / face.width
        framed = max(shift, abs(math.log(face.width / candidate.width))) < _WELL_FRAMED
        if framed and max(face.chances) > _OBVIOUS and max(face.mishaps) < 0.08:
            return face
        return self._together(picture, face, _SECOND_LOOKS)

    def ponder(self, picture: Picture, face: Face) -> Face:
        """Many more looks, for a face that would otherwise cost the player a question."""
        reframed = self._together(picture, face, _SECOND_LOOKS)
        return self._together(picture, reframed, _LAST_LOOKS)

    def _together(self, picture: Picture, face: Face, views: Sequence[_View]) -> Face:
        looks = [self._look(picture, face.centre, face.width, face.heat, view) for view in views]
        return Face(
            np.mean([look.centre for look in looks], 0),
            statistics.fmean(look.width for look in looks),
            np.mean([_turned_like(look.axes, looks[0].axes) for look in looks], 0),
            np.mean([look.lean for look in looks], 0),
            tuple(np.mean([look.chances for look in looks], 0).tolist()),
            tuple(np.mean([look.mishaps for look in looks], 0).tolist()),
            face.heat,
        )

    def _look(
        self, picture: Picture, centre: Array, width: float, heat: float, view: _View = (1, 1, 1)
    ) -> Face:
        across, down, zoom = view
        crop, centre, span = nets.cut_out(picture, centre, width * zoom * nets.CROP_SPAN, nets.CROP)
        mean, spread = (figure.item() for figure in cv2.meanStdDev(crop.reshape(-1)))
        blob = crop[::down, ::across].transpose(2, 0, 1)[None].astype(np.float32, order="C")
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
            centre=centre + np.array([across * x * unit, down * y * unit]),
            width=width,
            axes=np.array(
                [(across * one.real, across * other.real), (down * one.imag, down * other.imag)]
            ),
            lean=np.array([across * lean_x, down * lean_y]),
            chances=tuple(each / sum(odds) for each in odds),
            mishaps=tuple(0.5 + 0.5 * math.tanh(logit / 2) for logit in answer[nets.FLAGS]),
            heat=heat,
        )


def _turned_like(axes: Array, model: Array) -> Array:
    """The same square, with its sides named in the order and direction of the model's."""
    agreement = axes.T @ model
    if abs(agreement[0, 0] * agreement[1, 1]) < abs(agreement[0, 1] * agreement[1, 0]):
        axes, agreement = axes[:, ::-1], agreement[::-1]
    return np.asarray(axes * np.where(agreement.diagonal() < 0, -1, 1))
