"""Decides which side of each numeral die is on top.

Near the picture's edge a neighbour faces the camera better than the top does. But every top leans
as the floor does where the die lies, so all the dice together tell where the camera is.
"""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.detection.classifier import Detection
from vision.detection.shapes import Body, Side
from vision.dice import Array

_STEPS = np.linspace(-0.5, 0.5, 17, dtype=np.float32)
_SLANTS = (_STEPS + 1j * _STEPS[:, None]).ravel()
"""The floor's lean in the middle of the picture, for each camera that is considered."""
_LENSES = np.array([0.45, 0.7, 1, 1.35], np.float32)[:, None]
_USUAL_DISTANCE, _WIDEST_VIEW = 16, 1.0  # die widths from camera to floor; its tangent across
# A mast holds the camera within a few degrees, and a hand within twenty.
_CAMERA_CHANCES = np.array([0.5, 0.8, 1, 0.7])[:, None] * (
    np.exp(-0.5 * (np.abs(_SLANTS) / 0.08) ** 2)
    + 0.12 * np.exp(-0.5 * (np.abs(_SLANTS) / 0.2) ** 2)
)
_LEAN_ERROR = 0.075  # of the nets, and of the steps between cameras
_COCKED = 0.002  # how well a die that is cocked, or whose top was not marked, fits any camera
_MOST_CUBES = 8  # More tell nothing new.
SAME_RESULT = 0.35
"""Sides whose `up` differs by less show one result, as three do on a d4. On a d20 it is 0.7."""


@dataclass(frozen=True, eq=False)
class Top:
    side: Side
    chance: float
    """That no other side is the top."""
    tilt: float
    """Degrees from the likeliest floor."""


def tops_of(
    bodies: Sequence[Body], cubes: Sequence[Detection], size: tuple[int, int]
) -> list[Top | None]:
    """`cubes` are the picture's other dice. A die on which no numeral shows has no top."""
    flat = [cube for cube in cubes if max(cube.mishaps) < 0.2 and cube.value][:_MOST_CUBES]
    dice = [*bodies, *flat]
    growth = min(
        _WIDEST_VIEW / max(size), 1 / _USUAL_DISTANCE / statistics.median(d.width for d in dice)
    )
    tangents = np.array([die.place - complex(*size) / 2 for die in dice], np.complex64) * growth
    tangents = tangents[:, None, None] * _LENSES
    floors = (_SLANTS + tangents / (1 + np.abs(tangents) ** 2)).reshape(len(dice), -1)
    ups = [[side.up for side in body.sides] for body in bodies] + [[cube.lean] for cube in flat]
    fits = [_fits(own, floor) for own, floor in zip(ups, floors, strict=True)]
    supports = np.array([fit.sum(0) + _COCKED for fit in fits])
    cameras = supports.prod(0, np.float64) * _CAMERA_CHANCES.ravel()
    return [
        _top(body, fit, floor, cameras / support) if body.sides else None
        for body, fit, floor, support in zip(bodies, fits, floors, supports, strict=False)
    ]


def _fits(ups: list[Array], floors: Array) -> Array:
    """How well each side, as the top, fits each camera."""
    leans = np.array([complex(*up.tolist()) for up in ups], np.complex64)
    return np.asarray(
        np.exp(-np.minimum((np.abs(leans[:, None] - floors) / _LEAN_ERROR) ** 2, 60) / 2)
    )


def _top(body: Body, fits: Array, floors: Array, cameras: Array) -> Top:
    """`cameras` are their chances by the other dice alone."""
    chances = fits @ cameras + 1e-300
    side = body.sides[int(chances.argmax())]
    alike = [math.dist(other.up, side.up) < SAME_RESULT for other in body.sides]
    apart = abs(complex(*side.up.tolist()) - floors @ cameras / cameras.sum())
    return Top(side, chances[alike].sum() / chances.sum(), math.degrees(math.asin(min(1, apart))))
