"""Drops the detections that are no dice: clutter, side faces, and a whole tray seen from afar."""

import math
import statistics
from collections.abc import Sequence

from vision import nets
from vision.detection.classifier import Detection
from vision.faces.pips import PipFit, check_pips, square_on
from vision.sampling import Pyramid

# Evidence and penalties are log odds, tuned on the labelled photographs.
SOLID = 7.0  # A die with this much needs no other support.
ENOUGH = 2.5  # With less, a face is at most a reason to ask.
_ALONE = 2.0  # There is no solid die to compare it with.
_ON_A_SIDE = 5.0  # It lies where a solid die shows a side.
_VAGUE = 1.5  # It has no likely value.
_SLIGHT = 1.0  # This penalty still lets an unmistakable find through.
_UNDERNEATH = 5.0  # A bonus: little shows of a die under another, so the nets make little of it.
_PIPS = 4.0  # A bonus: little besides a die has several clean pips in their places.
_ONE_PIP = _PIPS / 3  # Anything may have one spot.
_ODD_SIZE, _ODD_SIZE_IF_SOLID = 17, 10  # for each factor of e beyond `_LIKE_SIZED`

_LIKE_SIZED = 1.35  # Dice of one throw differ in width by up to this factor, as 12 and 16 mm do.
_UNMISTAKABLE = 0.75  # heat. The locator sees the whole throw, so such a find is asked about.
_IN_A_PILE = 0.5  # heat that is enough among other dice, where one may be perched on its corner
_BY_ITSELF = 0.6  # heat that is enough for the only find, such as a die held out to be taught
_TOUCHING = 1.5  # die widths between centres
_LEAST_PIP_CHANCE = 0.45  # A blank tile has no likely value.
_LEAST_EMBLEM_CHANCE = 0.9  # A d12 is easily taken for a die with an emblem.
_BURIED = 0.95  # chance of being hidden
_BURIED_WIDTHS = (0.45, 1.2)  # of the usual die: what shows of a buried one looks smaller
_SIDE_REACH, _BURIED_REACH = 0.7, 1.1  # die widths from the middle of a solid die's body
_SMALLEST_TRAY = 0.45  # of the picture's shorter side
_SMALLEST_ACE = 0.17  # of half a face: one die in a tray makes a smaller spot than any pip
_CLOSE_UP = SOLID + 3  # evidence for a one or an emblem that fills the picture
_DICE_ACROSS_A_TRAY = 4  # at the least


def drop_false_positives(pyramid: Pyramid, faces: Sequence[Detection]) -> list[Detection]:
    """Keep a weak find only if it is as large as the solid ones, and is not the side of one."""
    faces = [face for face in faces if not _is_a_tray(pyramid, face, faces)]
    solid = [face for face in faces if face.evidence > SOLID]
    usual = statistics.median(face.width for face in solid) if solid else None

    def is_a_die(face: Detection) -> bool:
        penalty = _ALONE if usual is None else _penalty(face, solid, usual)
        vague = max(face.chances[1:]) < (_LEAST_PIP_CHANCE if face.value else _LEAST_EMBLEM_CHANCE)
        shortfall = ENOUGH + penalty + (_VAGUE if vague else 0) - face.evidence
        if shortfall < 0:
            return True
        if face.heat > _UNMISTAKABLE and penalty < _SLIGHT:
            return True
        if len(faces) == 1 and face.heat > _BY_ITSELF and face.evidence > ENOUGH:
            return True
        piled = face.heat > _IN_A_PILE and penalty < _SLIGHT
        if piled and sum(_is_beside(die, face, _TOUCHING) for die in solid) > 1:
            return True
        return shortfall < _PIPS and _pip_bonus(pyramid, face) > shortfall

    return [face for face in faces if is_a_die(face)]


def _penalty(face: Detection, solid: Sequence[Detection], usual: float) -> float:
    size = face.width / usual
    buried = face.mishaps[nets.HIDDEN] > _BURIED and _BURIED_WIDTHS[0] < size < _BURIED_WIDTHS[1]
    if buried and any(_is_beside(die, face, _BURIED_REACH) for die in solid):
        return -_UNDERNEATH
    odd_size = max(0.0, abs(math.log(size)) - math.log(_LIKE_SIZED))
    if face.evidence > SOLID:
        return _ODD_SIZE_IF_SOLID * odd_size
    on_a_side = any(_is_beside(die, face, _SIDE_REACH) for die in solid)
    return _ODD_SIZE * odd_size + (_ON_A_SIDE if on_a_side else 0)


def _pip_bonus(pyramid: Pyramid, face: Detection) -> float:
    if face.value is None or face.chances[face.value] < 0.5:
        return 0
    if not _pips_of(pyramid, face, face.value).clean:
        return 0
    return _PIPS if face.value > 1 else _ONE_PIP


def _is_a_tray(pyramid: Pyramid, face: Detection, others: Sequence[Detection]) -> bool:
    """From afar a tray is a square with spots in it. Its spots are dice, or too small for pips."""
    if face.width < _SMALLEST_TRAY * min(pyramid.size) or not face.is_a_cube:
        return False
    inside = (die for die in others if abs(face.place - die.place) < face.width / 2)
    if any(face.width > _DICE_ACROSS_A_TRAY * d.width and d.evidence > 2 * ENOUGH for d in inside):
        return True
    if face.value in (None, 1) and face.evidence < _CLOSE_UP:
        return True
    if face.value is None:
        return False
    pips = _pips_of(pyramid, face, face.value)
    return not pips.clean or (face.value == 1 and pips.radius < _SMALLEST_ACE)


def _pips_of(pyramid: Pyramid, face: Detection, value: int) -> PipFit:
    return check_pips(square_on(pyramid, [face.centre], [face.axes])[0], value)


def _is_beside(die: Detection, face: Detection, reach: float) -> bool:
    """Sides show between the top face and the foot, which perspective shifts from under it."""
    middle = die.centre - die.lean * die.width / 2
    return math.dist(middle.tolist(), face.centre.tolist()) < reach * die.width
