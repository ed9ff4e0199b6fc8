"""Notices a picture in which dice could lie unseen."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.colours.shades import bleached
from vision.dice import Array, Die, Picture
from vision.nets import resized

_DARKEST = 22
_PLAIN_SURFACE = 20
_PIXELS_A_DIE = 16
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
        or (gains.max() > _BLEACHING_GAIN and any(bleached(die.colour) for die in dice))
    )


def blurred(picture: Picture, die_width: float) -> bool:
    """Whether even the sharpest edge in the picture is as wide as a pip."""
    zoom = min(1.0, _PIXELS_A_DIE / die_width)
    size = max(1, round(picture.shape[1] * zoom)), max(1, round(picture.shape[0] * zoom))
    grey = cv2.cvtColor(resized(picture, size), cv2.COLOR_BGR2GRAY)
    step, rise = (
        int(cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((side, side), np.uint8)).max())
        for side in (2, 7)
    )
    return rise > _PLAIN_SURFACE and step < 0.47 * rise
