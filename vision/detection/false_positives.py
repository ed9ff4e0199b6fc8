"""Decides which of the faces that a search found are dice."""

import math
import statistics
from collections.abc import Sequence

from vision import nets
from vision.detection.classifier import Detection
from vision.dice import Array, Picture
from vision.faces.pips import check_pips, square_on

SOLID = 7.0
"""The `evidence` for a die that needs no other support."""
ENOUGH = 2.5
"""With less than this, a face is at most a reason to ask."""
_UNMISTAKABLE = 0.75
_PIPS = 4.0
_UNDERNEATH = 5.0
_SMALLEST_TRAY = 0.45
_SMALLEST_ACE = 0.17
_LIKE_SIZED = 1.35
"""Dice in one throw differ in width by about this factor before it counts against them."""


def drop_false_positives(picture: Picture, faces: Sequence[Detection]) -> list[Detection]:
    """A weak find must be of a size with the solid ones, and not the side of one of them."""
    solid = [face for face in faces if face.evidence > SOLID]
    trays = [face for face in faces if _is_a_tray(picture, face, faces)]
    solid = [face for face in solid if face not in trays]
    usual = statistics.median(face.width for face in solid) if solid else None

    def against(face: Detection) -> float:
        if usual is None:
            return 2
        buried = face.mishaps[nets.HIDDEN] > 0.95 and 0.45 < face.width / usual < 1.2
        if buried and any(_is_side_of(die, face, 1.1) for die in solid):
            # Little shows of a die under another, and the nets make little of it.
            return -_UNDERNEATH
        odd_size = max(0.0, abs(math.log(face.width / usual)) - math.log(_LIKE_SIZED))
        on_a_side = face not in solid and any(_is_side_of(other, face, 0.7) for other in solid)
        return (10 if face in solid else 17) * odd_size + 5 * on_a_side

    def is_a_die(face: Detection) -> bool:
        # The locator sees the whole throw, so what it is sure of is at least asked about.
        if face.heat > _UNMISTAKABLE and against(face) < 1:
            return True
        # A blank tile has no likely value, and a d12 is easily taken for a die with an emblem.
        vague = max(face.chances[1:]) < (0.45 if face.value else 0.9)
        margin = face.evidence - against(face) - 1.5 * vague - ENOUGH
        return margin > 0 or (margin > -_PIPS and margin + _pips_for(picture, face) > 0)

    return [face for face in faces if face not in trays and is_a_die(face)]


def _pips_for(picture: Picture, face: Detection) -> float:
    """Anything may have one spot, but little besides a die has several in their places."""
    if face.value is None or face.chances[face.value] < 0.5:
        return 0
    pips = check_pips(square_on(picture, face.centre, face.axes), face.value)
    return pips.clean * (_PIPS if face.value > 1 else _PIPS / 3)


def _is_a_tray(picture: Picture, face: Detection, others: Sequence[Detection]) -> bool:
    """From afar a tray is a square with spots in it. Its spots are dice, or too small for pips."""
    if face.width < _SMALLEST_TRAY * min(picture.shape[:2]):
        return False
    inside = (die for die in others if _apart(face.centre, die.centre) < face.width / 2)
    if any(face.width > 4 * die.width and die.evidence > 2 * ENOUGH for die in inside):
        return True
    if face.value in (None, 1) and face.evidence < SOLID + 3:
        return True
    if face.value is None:
        return False
    pips = check_pips(square_on(picture, face.centre, face.axes), face.value)
    return not pips.clean or (face.value == 1 and pips.radius < _SMALLEST_ACE)


def _apart(one: Array, other: Array) -> float:
    return math.dist(one.tolist(), other.tolist())


def _is_side_of(die: Detection, face: Detection, reach: float) -> bool:
    """Sides show between the top face and the foot, which perspective shifts from under it."""
    return _apart(die.centre - die.lean * die.width / 2, face.centre) < reach * die.width
