"""Notices a picture in which dice could lie unseen."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.colours.shades import BURNT, bleached
from vision.dice import Array, Die
from vision.sampling import Pyramid

_DARKEST = 22  # grey levels at the brightest place; under it, pips are lost in the noise
_MOST_BURNT = 0.9  # of the picture: a white table fills less
_NARROWEST_DIE = 14  # pixels, at which a pip is two across
_BLEACHING_GAIN = 1.9  # times the light at set-up, in which a die of any colour can look white
_SAMPLES = 100  # pixels along the picture, or up to twice that: several to a die
_PLAIN_SURFACE = 20  # grey levels: a picture with no greater edge shows nothing of its focus
_PIXELS_A_DIE = 16  # so that a pip is three across
_SHARP = 0.47  # of an edge's rise over seven pixels, which a sharp one makes in a single step


def too_poor(pyramid: Pyramid, dice: Sequence[Die], gains: Array) -> bool:
    """Whether the picture is nearly black or burnt out, or its dice too small to show pips."""
    grey = cv2.cvtColor(pyramid.level(max(pyramid.size) / _SAMPLES), cv2.COLOR_BGR2GRAY)
    return (
        int(grey.max()) < _DARKEST
        or float((grey >= BURNT).mean()) > _MOST_BURNT
        or any(die.width < _NARROWEST_DIE for die in dice)
        or (gains.max() > _BLEACHING_GAIN and any(bleached(die.colour) for die in dice))
    )


def blurred(pyramid: Pyramid, die_width: float) -> bool:
    """Whether even the sharpest edge in the picture is as wide as a pip."""
    grey = cv2.cvtColor(pyramid.zoomed(min(1.0, _PIXELS_A_DIE / die_width)), cv2.COLOR_BGR2GRAY)
    step, rise = (
        int(cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((side, side), np.uint8)).max())
        for side in (2, 7)
    )
    return rise > _PLAIN_SURFACE and step < _SHARP * rise
