"""Runs the numeral net on squared-up faces, turning and centring each until it is upright."""

import math
from collections.abc import Sequence

import numpy as np

from vision import nets
from vision.detection.shapes import Side
from vision.dice import Array
from vision.sampling import Pyramid

_PLACES = ((np.arange(nets.NUMERAL_CROP, dtype=np.float32) + 0.5) / nets.NUMERAL_CROP - 0.5) * (
    nets.NUMERAL_SPAN
)
# A look is a complex number: the crop's zoom and its turn.
_FIRST_LOOK = np.ones(1, complex)
_BOTH_WAYS_UP = np.array([1, -1], complex)
_MANY_LOOKS = np.array([0.9, -0.9, 1.1, -1.1, 1, -1]) * np.exp(
    1j * np.array([1, -1, -1, 1, 0, 0]) / 10
)
_OBVIOUS = 0.99  # chance of one numeral, from which more crops hardly ever change the answer
_LEAST_FACING = 0.28  # cosine; a d4's sides are at a third, and the net may judge them steeper
_MOST_SHIFT, _MOST_RESCALING = 0.35, 0.3  # heights, and log of the size: what training covers


class NumeralReader:
    def __init__(self) -> None:
        self._net = nets.CropNet("numerals")

    def read(self, pyramid: Pyramid, sides: Sequence[Side]) -> Array:
        """Return each side's chances of `nets.NUMERALS`, averaged over several turned crops."""
        if not sides:
            return np.empty((0, len(nets.NUMERALS)))
        centres, frames = (
            np.array([s.centre for s in sides]),
            np.array([frame_of(s) for s in sides]),
        )
        first, centres, frames = self._look(pyramid, centres, frames, _FIRST_LOOK)
        chances, centres, frames = self._look(pyramid, centres, frames, _BOTH_WAYS_UP)
        unclear = (chances.max(1) < _OBVIOUS) | (first.argmax(1) != chances.argmax(1))
        if unclear.any():
            more = self._look(pyramid, centres[unclear], frames[unclear], _MANY_LOOKS)[0]
            chances[unclear] = 0.25 * chances[unclear] + 0.75 * more
        return chances

    def _look(
        self, pyramid: Pyramid, centres: Array, frames: Array, looks: Array
    ) -> tuple[Array, Array, Array]:
        """Return the mean chances, and centres and frames in which the numerals stand upright."""
        each = frames[:, None] @ _matrices(looks)
        crops = pyramid.patches(
            centres.repeat(len(looks), 0),
            each.reshape(-1, 2, 2),
            _PLACES,
            np.abs(np.linalg.det(each)).ravel() ** 0.5 * nets.NUMERAL_SPAN / nets.NUMERAL_CROP,
        )
        answers = self._net.run(crops).reshape(len(centres), len(looks), -1)
        shifts = answers[..., nets.NUMERAL_CENTRE].clip(-_MOST_SHIFT, _MOST_SHIFT)
        zooms = answers[..., nets.NUMERAL_LOG_HEIGHT].clip(-_MOST_RESCALING, _MOST_RESCALING)
        twice = (answers[..., nets.NUMERAL_ANGLE] @ (1, 1j) * looks**2).sum(1)
        return (
            nets.softmax(answers[..., nets.NUMERAL_CLASSES]).mean(1),
            centres + (each @ shifts[..., None]).mean(1)[..., 0],
            frames @ _matrices(np.exp(zooms.mean(1) + 0.5j * np.angle(twice))),
        )


def frame_of(side: Side) -> Array:
    """Return the axes, each a numeral's height long, in which the side is seen face on."""
    squared = float(side.lean @ side.lean)
    facing = max(math.cos(squared**0.5), _LEAST_FACING)
    squeeze = (1 - facing) * np.outer(side.lean, side.lean) / (squared + 1e-9)
    return np.asarray(side.height * (np.eye(2) - squeeze))


def _matrices(turns: Array) -> Array:
    return np.stack([turns.real, -turns.imag, turns.imag, turns.real], 1).reshape(-1, 2, 2)
