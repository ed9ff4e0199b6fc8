"""The first witness: a net's close look at one candidate."""

import cmath
import itertools
import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import cv2
import numpy as np

from vision import nets
from vision.detection.locator import Candidate
from vision.dice import Array, Picture

_View = tuple[int, int, float]
"""A look's mirroring across and down, and its zoom."""

_MIRRORED_CROPS = ((1, -1, 1.0), (-1, 1, 1.0))
_MIRRORED_AND_ZOOMED_CROPS = tuple(itertools.product((1, -1), (1, -1), (0.94, 1.06)))
_BATCHES = (4, 2, 1)
_UNTROUBLED = 0.09
_OBVIOUS = 0.97
_WELL_FRAMED = 0.2


@dataclass(frozen=True, eq=False)
class Detection(Candidate):
    """A top face, as the net sees it."""

    axes: Array
    """Columns: from the centre to the middles of two adjoining edges."""
    lean: Array
    """The sine of the angle between the face and the line of sight, across and down."""
    chances: tuple[float, ...]
    """Indexed as `nets.CLASSES`."""
    mishaps: tuple[float, ...]
    """The chances that it is cocked, stacked and hidden."""

    @property
    def die_chance(self) -> float:
        return 1 - self.chances[nets.NOT_A_DIE]

    @cached_property
    def evidence(self) -> float:
        """What both nets make of it, as log odds. The locator's chances are far more modest."""
        return _log_odds(self.die_chance, 0.9999) + 3 * _log_odds(self.heat, 0.95)

    @cached_property
    def value(self) -> int | None:
        best = self.chances.index(max(self.chances[1:]), 1)
        return None if best == nets.OTHER_FACE else best


@dataclass(frozen=True, eq=False)
class _Crop:
    """What the net is shown, and how to take its answer back to the picture."""

    pixels: Picture
    centre: Array
    span: int
    view: _View
    heat: float

    @classmethod
    def of(cls, picture: Picture, find: Candidate, view: _View = (1, 1, 1)) -> Self:
        across, down, zoom = view
        span = find.width * zoom * nets.CROP_SPAN
        pixels, centre, span = nets.cut_out(picture, find.centre, span, nets.CROP)
        return cls(pixels[::down, ::across], centre, span, view, find.heat)

    def face(self, answer: list[float]) -> Detection:
        # On so few numbers, plain floats are several times quicker than numpy.
        across, down, _ = self.view
        likeliest = max(answer[nets.CLASSES])
        odds = [math.exp(logit - likeliest) for logit in answer[nets.CLASSES]]
        x, y, log_width, along, askew, cos, sin, lean_x, lean_y = answer[nets.SHAPE]
        unit, total = self.span / nets.CROP_SPAN, sum(odds)
        width = unit * math.exp(min(max(log_width, -0.7), 0.7))
        turn = cmath.rect(width / 2, math.atan2(sin, cos) / 4)
        one, other = (z + complex(along, askew) * z.conjugate() for z in (turn, turn * 1j))
        axes = (across * one.real, across * other.real), (down * one.imag, down * other.imag)
        return Detection(
            centre=self.centre + np.array([across * x * unit, down * y * unit]),
            width=width,
            axes=np.array(axes),
            lean=np.array([across * lean_x, down * lean_y]),
            chances=tuple(each / total for each in odds),
            mishaps=tuple(0.5 + 0.5 * math.tanh(logit / 2) for logit in answer[nets.FLAGS]),
            heat=self.heat,
        )


class Classifier:
    def __init__(self) -> None:
        # A net for each size of batch, since OpenCV sets one up afresh whenever the size changes.
        self._nets = {size: nets.load_net("classifier") for size in _BATCHES}

    def classify(self, picture: Picture, candidates: Sequence[Candidate]) -> list[Detection]:
        """One look if the answer is obvious; else two more, better framed and mirrored."""
        faces = self._look([_Crop.of(picture, candidate) for candidate in candidates])
        return [
            face
            if _is_obvious(face, candidate)
            else self._average_over(picture, face, _MIRRORED_CROPS)
            for face, candidate in zip(faces, candidates, strict=True)
        ]

    def reclassify(self, picture: Picture, face: Detection) -> Detection:
        """Many more looks, for a face that would otherwise cost the player a question."""
        reframed = self._average_over(picture, face, _MIRRORED_CROPS)
        return self._average_over(picture, reframed, _MIRRORED_AND_ZOOMED_CROPS)

    def _average_over(self, picture: Picture, face: Detection, views: Sequence[_View]) -> Detection:
        looks = self._look([_Crop.of(picture, face, view) for view in views])
        return Detection(
            np.mean([look.centre for look in looks], 0),
            statistics.fmean(look.width for look in looks),
            face.heat,
            np.mean([_turned_like(look.axes, looks[0].axes) for look in looks], 0),
            np.mean([look.lean for look in looks], 0),
            tuple(np.mean([look.chances for look in looks], 0).tolist()),
            tuple(np.mean([look.mishaps for look in looks], 0).tolist()),
        )

    def _look(self, crops: Sequence[_Crop]) -> list[Detection]:
        blob = np.empty((len(crops), 3, nets.CROP, nets.CROP), np.float32)
        for planes, crop in zip(blob, crops, strict=True):
            planes[:] = crop.pixels.transpose(2, 0, 1)
            mean, spread = (figure.item() for figure in cv2.meanStdDev(planes.reshape(-1)))
            planes -= mean
            planes *= 1 / (spread + nets.LEAST_CONTRAST)
        answers: list[list[float]] = []
        for size, net in self._nets.items():
            while len(crops) - len(answers) >= size:
                net.setInput(blob[len(answers) : len(answers) + size])
                answers += net.forward().tolist()
        return [crop.face(answer) for crop, answer in zip(crops, answers, strict=True)]


def _log_odds(chance: float, most: float) -> float:
    bounded = min(max(chance, 1 - most), most)
    return math.log(bounded / (1 - bounded))


def _is_obvious(face: Detection, candidate: Candidate) -> bool:
    shift = abs(face.place - candidate.place) / face.width
    framed = max(shift, abs(math.log(face.width / candidate.width))) < _WELL_FRAMED
    plain = framed and max(face.chances) > _OBVIOUS and max(face.mishaps) < _UNTROUBLED
    return plain or face.die_chance < 1 - _OBVIOUS


def _turned_like(axes: Array, model: Array) -> Array:
    """The same square, with its sides named in the order and direction of the model's."""
    agreement = axes.T @ model
    if abs(agreement[0, 0] * agreement[1, 1]) < abs(agreement[0, 1] * agreement[1, 0]):
        axes, agreement = axes[:, ::-1], agreement[::-1]
    return np.asarray(axes * np.where(agreement.diagonal() < 0, -1, 1))
