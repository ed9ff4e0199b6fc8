"""Runs the numeral net on squared-up faces, turning and centring each until it is upright."""

import math
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from vision import nets
from vision.detection.shapes import Side
from vision.dice import Array
from vision.sampling import Pyramid

_PLACES = ((np.arange(nets.NUMERAL_CROP, dtype=np.float32) + 0.5) / nets.NUMERAL_CROP - 0.5) * (
    nets.NUMERAL_SPAN
)
# A look is a complex number: the crop's zoom and its turn.
_ONE_LOOK = np.ones(1, complex)
_MORE_LOOKS = np.array([-1, 0.9, -0.9, 1.1, -1.1]) * np.exp(1j * np.array([0, 1, -1, -1, 1]) / 10)
_OBVIOUS = 0.99  # chance of one numeral, from which more crops hardly ever change the answer
_CLEAR_FACE = 0.95  # With less, a face is read again without its swirls.
_PLAUSIBLE = 0.05  # chance that the plain crops must give to a numeral for it to become sure
_DOUBTFUL_DIGIT = 0.02  # chance of a further digit that keeps a doubt
_POSSIBLE_DIGIT = 0.0004  # From this chance, it is looked for on either side.
_HALF_A_DIGIT = 0.33  # heights
_MIDDLE = slice(6, 26)  # of a crop, which is all on the face
_NUMBERS = slice(nets.NUMERALS.index(nets.UNMARKED), None)
_LEAST_FACING = 0.28  # cosine; a d4's sides are at a third, and the net may judge them steeper
_MOST_SHIFT, _MOST_RESCALING = 0.35, 0.3  # heights, and log of the size: what training covers


class NumeralReader:
    """Reads one picture's numerals, each once however often it is asked."""

    def __init__(self, net: nets.CropNet, pyramid: Pyramid) -> None:
        self._net, self._pyramid = net, pyramid
        self._known: dict[Side, Array] = {}

    def read(self, sides: Sequence[Side]) -> list[Array]:
        """Return each side's chances of `nets.NUMERALS`."""
        if fresh := [side for side in sides if side not in self._known]:
            self._known.update(zip(fresh, self._chances(fresh, np.asarray), strict=True))
            if unclear := [side for side in fresh if self._known[side][1:].max() < _CLEAR_FACE]:
                for side, ink in zip(unclear, self._chances(unclear, _less_swirls), strict=True):
                    self._known[side] = _better_of(self._known[side], ink)
        return [self._known[side] for side in sides]

    def _chances(self, sides: Sequence[Side], prepare: Callable[[Array], Array]) -> Array:
        """Look as it lies and then upright, and five times more unless those two plainly agree."""
        centres = np.array([side.centre for side in sides])
        frames = np.array([frame_of(side) for side in sides])
        first, centres, frames = self._look(centres, frames, _ONE_LOOK, prepare)
        chances, centres, frames = self._look(centres, frames, _ONE_LOOK, prepare)
        unclear = (chances.max(1) < _OBVIOUS) | (first.argmax(1) != chances.argmax(1))
        if unclear.any():
            more = self._look(centres[unclear], frames[unclear], _MORE_LOOKS, prepare)[0]
            chances[unclear] += (more - chances[unclear]) * (1 - 1 / (len(_MORE_LOOKS) + 1))
        for n in np.flatnonzero(list(map(_may_lack_a_digit, chances))).tolist():
            aside = centres[n] + _HALF_A_DIGIT * np.outer((1, -1), frames[n, :, 0])
            wider = self._look(aside, frames[[n, n]], _ONE_LOOK, prepare)[0]
            longer = wider[:, _longer_than(int(chances[n].argmax()))].sum(1)
            if longer.max() > 0.5:
                chances[n] = (chances[n] + wider[longer.argmax()]) / 2
        return chances

    def _look(
        self, centres: Array, frames: Array, looks: Array, prepare: Callable[[Array], Array]
    ) -> tuple[Array, Array, Array]:
        """Return the mean chances, and centres and frames in which the numerals stand upright."""
        each = frames[:, None] @ _matrices(looks)
        crops = self._pyramid.patches(
            centres.repeat(len(looks), 0),
            each.reshape(-1, 2, 2),
            _PLACES,
            np.abs(np.linalg.det(each)).ravel() ** 0.5 * nets.NUMERAL_SPAN / nets.NUMERAL_CROP,
        )
        answers = self._net.run(prepare(crops)).reshape(len(centres), len(looks), -1)
        shifts = answers[..., nets.NUMERAL_CENTRE].clip(-_MOST_SHIFT, _MOST_SHIFT)
        zooms = answers[..., nets.NUMERAL_LOG_HEIGHT].clip(-_MOST_RESCALING, _MOST_RESCALING)
        twice = (answers[..., nets.NUMERAL_ANGLE] @ (1, 1j) * looks**2).sum(1)
        return (
            nets.softmax(answers[..., nets.NUMERAL_CLASSES]).mean(1),
            centres + (each @ shifts[..., None]).mean(1)[..., 0],
            frames @ _matrices(np.exp(zooms.mean(1) + 0.5j * np.angle(twice))),
        )


def _less_swirls(crops: Array) -> Array:
    """On a two-tone die the swirls vary most, so the colours' second component is the ink."""
    middles = crops[:, _MIDDLE, _MIDDLE].reshape(len(crops), -1, 3).astype(np.float32)
    middles -= middles.mean(1, keepdims=True)
    seconds = np.linalg.eigh(middles.swapaxes(1, 2) @ middles)[1][..., 1:2]
    ink = crops @ (seconds * np.sign(seconds.sum(1, keepdims=True)))[:, None]
    return np.asarray(3 * ink.repeat(3, 3))


def _better_of(plain: Array, ink: Array) -> Array:
    if ink[_NUMBERS].max() < plain[_NUMBERS].max():
        return plain
    best = _NUMBERS.start + int(ink[_NUMBERS].argmax())
    # A thin digit is easily lost with the swirls.
    trusted = plain[best] > _PLAUSIBLE and plain[_longer_than(best)].sum() < _DOUBTFUL_DIGIT
    return ink if trusted else (plain + ink) / 2


def _may_lack_a_digit(chances: Array) -> bool:
    """The shape net sometimes marks one digit of two, and the other is then at the crop's edge."""
    return bool(chances[_longer_than(int(chances.argmax()))].sum() > _POSSIBLE_DIGIT)


@cache
def _longer_than(numeral: int) -> list[int]:
    """Return the numerals that are this one and another digit."""
    digit = nets.NUMERALS[numeral]
    return [n for n, text in enumerate(nets.NUMERALS) if len(text) == 2 and digit in set(text)]


def frame_of(side: Side) -> Array:
    """Return the axes, each a numeral's height long, in which the side is seen face on."""
    squared = float(side.lean @ side.lean)
    facing = max(math.cos(squared**0.5), _LEAST_FACING)
    squeeze = (1 - facing) * np.outer(side.lean, side.lean) / (squared + 1e-9)
    return np.asarray(side.height * (np.eye(2) - squeeze))


def _matrices(turns: Array) -> Array:
    return np.stack([turns.real, -turns.imag, turns.imag, turns.real], 1).reshape(-1, 2, 2)
