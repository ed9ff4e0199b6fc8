"""Hears both witnesses on one die, and says what it shows or why that is in doubt."""

from collections.abc import Sequence

import numpy as np

from vision import nets
from vision.dice import Die, Doubt, Kind, Picture
from vision.emblems import body_round_emblem, look_of, taught_values
from vision.inspector import Face
from vision.lessons import TaughtFace
from vision.pips import PipFit, fit_pips, square_on

_CONFIDENT = 0.9
_MISHAP = 0.5
_COCKED_DEGREES = 19


def judge(picture: Picture, face: Face, tilt: float, taught: Sequence[TaughtFace]) -> Die:
    """The die, as a base die: its colour is sorted later, beside the others."""
    square = square_on(picture, face.centre, face.axes)
    pips = fit_pips(square)
    value, doubt, look, colour = face.value, None, b"", pips.body
    if not (pips.clean and pips.value == value and face.chances[value] > _CONFIDENT):
        look = look_of(square)
        value, doubt = _without_clean_pips(face, pips, taught_values(look, taught))
        if face.value is None:
            colour = body_round_emblem(square)
    doubt = _mishap(picture, face, tilt) or doubt
    x, y = face.centre.tolist()
    return Die(value, Kind.BASE, x, y, face.width, colour, doubt, look=look)


def _without_clean_pips(
    face: Face, pips: PipFit, lessons: set[int]
) -> tuple[int | None, Doubt | None]:
    # A lesson never speaks for a face that both witnesses take for the same pips.
    if lessons and (face.value != pips.value or face.chances[nets.OTHER_FACE] > 0.1):
        return (min(lessons), None) if len(lessons) == 1 else (None, Doubt.LESSONS_DISAGREE)
    if face.value is None:
        return None, Doubt.UNKNOWN_FACE
    if face.die_chance < 0.6 and not (pips.clean and pips.value == face.value):
        return None, Doubt.UNCLEAR_FACE
    return face.value, Doubt.UNCLEAR_FACE


def _mishap(picture: Picture, face: Face, tilt: float) -> Doubt | None:
    cocked, stacked, hidden = face.mishaps
    if cocked > _MISHAP or tilt > _COCKED_DEGREES:
        return Doubt.COCKED
    if stacked > _MISHAP:
        return Doubt.STACKED
    reach = 0.6 * np.abs(face.axes).sum(1)
    cut_off = (face.centre < reach).any() or (face.centre + reach > picture.shape[1::-1]).any()
    return Doubt.HIDDEN if hidden > _MISHAP or cut_off else None
