"""Notices a picture in which dice could lie unseen."""

from collections.abc import Sequence

import cv2

from vision.arrays import Array
from vision.colour import BURNT
from vision.dice import Die, Picture

_DARKEST = 22
_NARROWEST_DIE = 14
_BLEACHING_GAIN = 1.9
"""In this much more light than the tray was set up for, a die of any colour can look white."""


def too_poor(picture: Picture, dice: Sequence[Die], gains: Array) -> bool:
    """Nearly black, burnt out, or with dice too small to show their pips."""
    step = max(1, max(picture.shape) // 100)
    grey = cv2.cvtColor(picture[::step, ::step], cv2.COLOR_BGR2GRAY)
    return (
        int(cv2.blur(grey, (2, 2)).max()) < _DARKEST
        or float((grey > 250).mean()) > 0.9
        or any(die.width < _NARROWEST_DIE for die in dice)
        or (gains.max() > _BLEACHING_GAIN and any(sorted(die.colour)[1] >= BURNT for die in dice))
    )
