"""Whether a place in the tray looks as it did, whatever the reader makes of it."""

import cv2
import numpy as np

from vision.arrays import Array
from vision.dice import Die, Picture, Spot

SAME = 0.9
"""At this likeness, nothing there has moved."""

_PATCH = 24  # pixels across a face
_SHAKE = 7  # of those, by which the camera may have moved
_FLAT = 4.0  # grey levels of spread, below which a place is bare floor
_BARE = 0.15  # of the brightness, by which a die's own shadow may darken the floor round it


def likeness(thing: Die | Spot, seen_in: Picture, other: Picture) -> float:
    """The correlation, up to 1, of the thing's pixels with that place in another picture."""
    if seen_in.shape != other.shape:
        return 0.0
    face = _patch(seen_in, thing, _PATCH)
    around = _patch(other, thing, _PATCH + 2 * _SHAKE)
    if face.std() < _FLAT:
        return float(around[_SHAKE:-_SHAKE, _SHAKE:-_SHAKE].std() < 1.5 * _FLAT)
    return float(cv2.matchTemplate(around, face, cv2.TM_CCOEFF_NORMED).max())


def was_bare(die: Die, seen_in: Picture, earlier: Picture) -> bool:
    """Whether the die's place then looked like the floor that is round it now."""
    if seen_in.shape != earlier.shape:
        return False
    wide, under = _pixels(seen_in, die, 3 * die.width), _pixels(earlier, die, die.width)
    floor = np.median(wide[::3, ::3].reshape(-1, 3), axis=0)
    return bool(np.abs(under.mean(axis=(0, 1)) - floor).max() < _BARE * floor.max() + _FLAT)


def _patch(picture: Picture, thing: Die | Spot, side: int) -> Array:
    grey = cv2.cvtColor(_pixels(picture, thing, thing.width * side / _PATCH), cv2.COLOR_BGR2GRAY)
    return cv2.GaussianBlur(cv2.resize(grey, (side, side), interpolation=cv2.INTER_AREA), (3, 3), 0)


def _pixels(picture: Picture, thing: Die | Spot, side: float) -> Array:
    height, width = picture.shape[:2]
    middle = float(np.clip(thing.x, 0, width - 1)), float(np.clip(thing.y, 0, height - 1))
    return cv2.getRectSubPix(picture, (max(2, round(side)),) * 2, middle)
