"""Decides each die's value from the classifier and the pip fit, or says why it is in doubt."""

import math
from collections.abc import Sequence

from vision import nets
from vision.colours.body import body_colours
from vision.detection.classifier import Detection
from vision.detection.false_positives import ENOUGH
from vision.dice import Array, Die, Doubt, Kind, Picture
from vision.faces.emblems import body_round_emblem, look_of, taught_values
from vision.faces.pips import PipFit, check_pips, fit_pips, square_on
from vision.faces.pose import flat_leans, tilt_of
from vision.lessons import TaughtFace
from vision.sampling import Pyramid

# The classifier's chance for a value. The surer it is, the less the pip fit has to prove.
_POSSIBLE = 0.15  # A clean fit's value is offered as a guess.
_LIKELY = 0.6  # A clean fit makes it sure.
_CONFIDENT = 0.9  # So does a slower fit of that layout alone.
_CERTAIN = 0.985  # So does a fit with stray marks, which are put down to glints and veins,
_NO_MISHAP = 0.07  # unless the die may be tipped, when they may be the pips of a second face.
_MAYBE_EMBLEM = 0.1  # Under this chance of an emblem, no lesson overrules agreed pips.
_SURE_EVIDENCE = 4.0  # log odds. Under it lie 0.5% of drawn dice, and a third of their lookalikes.
_MISHAP = 0.3  # chance of being cocked, stacked or hidden from which a die is asked about
_COCKED_DEGREES = 18  # The estimate may be 7 degrees short, and 25 must be caught.
_EACH_OF_TWO_SIGNS = 0.7  # of what either would need alone
_SLANTED, _LEVEL_DEGREES = 0.38, 11  # a floor that leans 22 degrees, and the error of a lean there
_PLAIN_FACE = 0.97  # chance of one value, which a die on its edge does not reach
_OUTER_PIPS = 0.6  # of the way to a face's corner: the picture must reach so far


def read_faces(
    pyramid: Pyramid,
    faces: Sequence[Detection],
    taught: Sequence[TaughtFace],
    gains: Array,
) -> list[Die]:
    """Return the dice, all as base dice: colours are sorted later."""
    if not faces:
        return []
    squares = square_on(pyramid, [face.centre for face in faces], [face.axes for face in faces])
    fits = fit_pips(squares)
    tops = [
        pips.body if face.value else body_round_emblem(square)
        for face, pips, square in zip(faces, fits, squares, strict=True)
    ]
    # The fit takes a large emblem for the body, and the body round it for pips.
    pale = [pips.pale_pips if f.value else None for f, pips in zip(faces, fits, strict=True)]
    bodies = body_colours(pyramid.picture, faces, tops, pale, gains)
    dice = []
    for face, square, pips, (colour, clues), flat_lean in zip(
        faces, squares, fits, bodies, flat_leans(faces, pyramid.size), strict=True
    ):
        value, doubt, look = face.value, None, b""
        if face.evidence < ENOUGH:
            value, doubt = None, Doubt.UNCLEAR_FACE
        elif not _agreed(face, pips, square):
            look = look_of(square)
            value, doubt = _without_clean_pips(face, pips, taught_values(look, taught))
        elif face.evidence < _SURE_EVIDENCE:
            doubt = Doubt.UNCLEAR_FACE
        doubt = _mishap(face, flat_lean, pyramid.size) or (Doubt.HIDDEN if pips.glare else doubt)
        reach = pips.reach(face.axes) if not doubt and pips.clean and pips.value == value else 0
        x, y = face.place.real, face.place.imag
        dice.append(
            Die(
                value,
                Kind.BASE,
                x,
                y,
                face.width,
                colour,
                doubt,
                look=look,
                clues=clues,
                reach=reach,
                leans=() if doubt else (complex(*face.lean.tolist()),),
            )
        )
    return dice


def _agreed(face: Detection, pips: PipFit, square: Picture) -> bool:
    if face.value is None or (chance := face.chances[face.value]) < _LIKELY:
        return False
    certain = chance > _CERTAIN and max(face.mishaps) < _NO_MISHAP
    if pips.value == face.value and (pips.clean or (pips.complete and certain)):
        return True
    return chance > _CONFIDENT and not pips.clean and check_pips(square, face.value).clean


def _without_clean_pips(
    face: Detection, pips: PipFit, lessons: set[int]
) -> tuple[int | None, Doubt | None]:
    if lessons and (face.value != pips.value or face.chances[nets.OTHER_FACE] > _MAYBE_EMBLEM):
        return (min(lessons), None) if len(lessons) == 1 else (None, Doubt.LESSONS_DISAGREE)
    if pips.clean and face.chances[pips.value] > _POSSIBLE:
        return pips.value, Doubt.UNCLEAR_FACE
    if face.value is None:
        return None, Doubt.UNKNOWN_FACE
    return face.value if face.chances[face.value] > 0.5 else None, Doubt.UNCLEAR_FACE


def _is_cocked(face: Detection, flat_lean: Array) -> bool:
    """From a slant every die looks cocked, so a plain face that leans as the others do is not."""
    tilt, slanted = tilt_of(face, flat_lean), math.hypot(*flat_lean.tolist()) > _SLANTED
    if slanted and tilt < _LEVEL_DEGREES and max(face.chances[1:]) > _PLAIN_FACE:
        return False
    signs = face.mishaps[nets.COCKED] / _MISHAP, tilt / _COCKED_DEGREES
    return max(signs) > 1 or min(signs) > _EACH_OF_TWO_SIGNS


def _mishap(face: Detection, flat_lean: Array, size: tuple[int, int]) -> Doubt | None:
    _, stacked, hidden = face.mishaps
    if _is_cocked(face, flat_lean):
        return Doubt.COCKED
    if stacked > _MISHAP:
        return Doubt.STACKED
    cut_off = any(
        min(middle, length - middle) < _OUTER_PIPS * (abs(one) + abs(other))
        for middle, length, (one, other) in zip(
            face.centre.tolist(), size, face.axes.tolist(), strict=True
        )
    )
    return Doubt.HIDDEN if hidden > _MISHAP or cut_off else None
