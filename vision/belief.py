"""Decides which of the faces that a search found are dice."""

import math
import statistics
from collections.abc import Sequence

from vision.inspector import Face

_SOLID = 7.0
_ENOUGH = 2.5
_LIKE_SIZED = 1.5
"""Dice in one throw differ in width by about this factor before it counts against them."""


def believed(faces: Sequence[Face]) -> list[Face]:
    """A weak find must be of a size with the solid ones, and not the side of one of them."""
    solid = [face for face in faces if evidence(face) > _SOLID]
    if not solid:
        return [face for face in faces if evidence(face) > _ENOUGH + 2]
    usual = statistics.median(face.width for face in solid)

    def against(face: Face) -> float:
        odd_size = max(0.0, abs(math.log(face.width / usual)) - math.log(_LIKE_SIZED))
        on_a_side = face not in solid and any(_is_side_of(other, face) for other in solid)
        return 8 * odd_size + 3 * on_a_side

    return [face for face in faces if evidence(face) - against(face) > _ENOUGH]


def evidence(face: Face) -> float:
    """What both nets make of a face, as log odds. The locator's chances are far more modest."""
    return _log_odds(face.die_chance, 0.9999) + 3 * _log_odds(face.heat, 0.95)


def _log_odds(chance: float, most: float) -> float:
    bounded = min(max(chance, 1 - most), most)
    return math.log(bounded / (1 - bounded))


def _is_side_of(die: Face, face: Face) -> bool:
    """Sides show between the top face and the foot, which perspective shifts from under it."""
    middle = die.centre - die.lean * die.width / 2
    return math.dist(middle.tolist(), face.centre.tolist()) < 0.68 * die.width
