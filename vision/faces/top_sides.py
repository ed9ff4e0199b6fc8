"""Decides which side of each numeral die is on top.

Near the picture's edge a neighbour faces the camera better than the top does. But every top leans
as the floor does where the die lies, so all the dice together, and those of earlier throws in
a fixed tray, tell where the camera is.
"""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.detection.shapes import Body, Side
from vision.dice import Array, Die

_STEPS = np.linspace(-0.5, 0.5, 17, dtype=np.float32)
_SLANTS = (_STEPS + 1j * _STEPS[:, None]).ravel()
"""The floor's lean in the middle of the picture, for each camera that is considered."""
_LENSES = np.array([0.45, 0.7, 1, 1.35], np.float32)[:, None]
_USUAL_DISTANCE, _WIDEST_VIEW = 16, 1.0  # die widths from camera to floor; its tangent across
_ON_A_MAST = np.exp(-0.5 * (np.abs(_SLANTS) / 0.08) ** 2)
# A camera in a hand or on a screen mostly looks in from the bottom of its picture.
_FROM_THE_FRONT = np.exp(-0.5 * ((_SLANTS.real / 0.09) ** 2 + ((_SLANTS.imag + 0.13) / 0.14) ** 2))
_FROM_ANYWHERE = np.exp(-0.5 * (np.abs(_SLANTS) / 0.2) ** 2)
_CAMERA_CHANCES = np.array([0.5, 0.8, 1, 0.7])[:, None] * (
    _ON_A_MAST + 0.4 * _FROM_THE_FRONT + 0.05 * _FROM_ANYWHERE
)
_LEAN_ERROR = 0.075  # of the nets, and of the steps between cameras
_COCKED = 0.002  # how well a die that is cocked, or whose top was not marked, fits any camera
_MOST_OTHERS = 12  # dice; more tell nothing new
_SAME_RESULT = 0.35  # between the `up` of two sides; a d4's are alike, and a d20's differ by 0.7


@dataclass(frozen=True, eq=False)
class Top:
    side: Side
    chance: float
    """That no other side is the top."""
    tilt: float
    """Degrees from the likeliest floor."""


def leans_of(body: Body) -> tuple[complex, ...]:
    return tuple(complex(*side.up.tolist()) for side in body.sides)


def tops_of(
    bodies: Sequence[Body], others: Sequence[Die], size: tuple[int, int]
) -> list[Top | None]:
    """The last of the `others` count. A die on which no numeral shows has no top."""
    others = [die for die in others if die.leans][-_MOST_OTHERS:]
    places = [*(body.place for body in bodies), *(complex(die.x, die.y) for die in others)]
    width = statistics.median(body.width for body in bodies)
    growth = min(_WIDEST_VIEW / max(size), 1 / _USUAL_DISTANCE / width)
    tangents = (np.array(places, np.complex64) - complex(*size) / 2) * growth
    tangents = tangents[:, None, None] * _LENSES
    floors = (_SLANTS + tangents / (1 + np.abs(tangents) ** 2)).reshape(len(places), -1)
    leans = [*map(leans_of, bodies), *(die.leans for die in others)]
    fits = [_fits(own, floor) for own, floor in zip(leans, floors, strict=True)]
    supports = np.array([fit.sum(0) + _COCKED for fit in fits])
    cameras = supports.prod(0, np.float64) * _CAMERA_CHANCES.ravel()
    return [
        _top(body, fit, floor, cameras / support) if body.sides else None
        for body, fit, floor, support in zip(bodies, fits, floors, supports, strict=False)
    ]


def _fits(leans: Sequence[complex], floors: Array) -> Array:
    """How well each side, as the top, fits each camera."""
    errors = np.abs(np.array(leans, np.complex64)[:, None] - floors) / _LEAN_ERROR
    return np.asarray(np.exp(-np.minimum(errors**2, 60) / 2))


def _top(body: Body, fits: Array, floors: Array, cameras: Array) -> Top:
    """`cameras` are their chances by the other dice alone."""
    chances = fits @ cameras + 1e-300
    side = body.sides[int(chances.argmax())]
    alike = [math.dist(other.up, side.up) < _SAME_RESULT for other in body.sides]
    apart = abs(complex(*side.up.tolist()) - floors @ cameras / cameras.sum())
    return Top(side, chances[alike].sum() / chances.sum(), math.degrees(math.asin(min(1, apart))))
