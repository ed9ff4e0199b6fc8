"""Notices a picture in which dice could lie unseen."""

from collections.abc import Sequence

import cv2

from vision.dice import Picture
from vision.inspector import Face

_DARKEST = 22
_NARROWEST_DIE = 14


def too_poor(picture: Picture, faces: Sequence[Face]) -> bool:
    """Nearly black, burnt out, or with dice too small to show their pips."""
    step = max(1, max(picture.shape) // 100)
    grey = cv2.cvtColor(picture[::step, ::step], cv2.COLOR_BGR2GRAY)
    return (
        int(cv2.blur(grey, (2, 2)).max()) < _DARKEST
        or float((grey > 250).mean()) > 0.9
        or any(face.width < _NARROWEST_DIE for face in faces)
    )
