"""Hears both witnesses on one die, and says what it shows or why that is in doubt."""

from collections.abc import Sequence
from dataclasses import replace

from vision import nets
from vision.colours.body import body_colours
from vision.detection.classifier import Detection
from vision.detection.false_positives import ENOUGH
from vision.dice import Array, Die, Doubt, Kind, Picture
from vision.faces.emblems import body_round_emblem, look_of, taught_values
from vision.faces.pips import PipFit, check_pips, fit_pips, square_on
from vision.faces.pose import raised, tilts
from vision.lessons import TaughtFace

_POSSIBLE, _LIKELY, _CONFIDENT, _CERTAIN = 0.15, 0.6, 0.9, 0.985
_NO_MISHAP, _MISHAP = 0.07, 0.3
_COCKED_DEGREES = 21


def read_faces(
    picture: Picture, faces: Sequence[Detection], taught: Sequence[TaughtFace], gains: Array
) -> list[Die]:
    """The dice, all as base dice: colours are sorted later."""
    size = picture.shape[1], picture.shape[0]
    squares = [square_on(picture, face.centre, face.axes) for face in faces]
    fits = fit_pips(squares)
    tops = [
        pips.body if face.value else body_round_emblem(square)
        for face, pips, square in zip(faces, fits, squares, strict=True)
    ]
    colours = body_colours(tops, squares, gains)
    dice = []
    for face, square, pips, tilt, colour in zip(
        faces, squares, fits, tilts(faces, size), colours, strict=True
    ):
        value, doubt, look = face.value, None, b""
        if face.evidence < ENOUGH:
            value, doubt = None, Doubt.UNCLEAR_FACE
        elif not _agreed(face, pips, square):
            look = look_of(square)
            value, doubt = _without_clean_pips(face, pips, taught_values(look, taught))
        doubt = _mishap(face, tilt, size) or (Doubt.HIDDEN if pips.glare else doubt)
        x, y = face.centre.tolist()
        dice.append(Die(value, Kind.BASE, x, y, face.width, colour, doubt, look=look))
    reaches = [
        pips.reach(face.axes) if die.sure and pips.clean and pips.value == die.value else 0
        for die, face, pips in zip(dice, faces, fits, strict=True)
    ]
    for index in raised([pips.value for pips in fits], reaches, colours):
        dice[index] = replace(dice[index], doubt=Doubt.STACKED)
    return dice


def _agreed(face: Detection, pips: PipFit, square: Picture) -> bool:
    """The surer the net is, the more stray marks the pip fit may put down to glints and veins."""
    if face.value is None or (chance := face.chances[face.value]) < _LIKELY:
        return False
    # On a die that may be tipped, stray marks may be the pips of a second face.
    certain = chance > _CERTAIN and max(face.mishaps) < _NO_MISHAP
    if pips.value == face.value and (pips.clean or (pips.complete and certain)):
        return True
    return chance > _CONFIDENT and not pips.clean and check_pips(square, face.value).clean


def _without_clean_pips(
    face: Detection, pips: PipFit, lessons: set[int]
) -> tuple[int | None, Doubt | None]:
    # A lesson never speaks for a face that both witnesses take for the same pips.
    if lessons and (face.value != pips.value or face.chances[nets.OTHER_FACE] > 0.1):
        return (min(lessons), None) if len(lessons) == 1 else (None, Doubt.LESSONS_DISAGREE)
    if pips.clean and face.chances[pips.value] > _POSSIBLE:
        return pips.value, Doubt.UNCLEAR_FACE
    if face.value is None:
        return None, Doubt.UNKNOWN_FACE
    return face.value if face.chances[face.value] > 0.5 else None, Doubt.UNCLEAR_FACE


def _mishap(face: Detection, tilt: float, size: tuple[int, int]) -> Doubt | None:
    cocked, stacked, hidden = face.mishaps
    if cocked > _MISHAP or tilt > _COCKED_DEGREES:
        return Doubt.COCKED
    if stacked > _MISHAP:
        return Doubt.STACKED
    cut_off = any(
        min(middle, length - middle) < 0.6 * (abs(one) + abs(other))
        for middle, length, (one, other) in zip(face.centre, size, face.axes.tolist(), strict=True)
    )
    return Doubt.HIDDEN if hidden > _MISHAP or cut_off else None
