"""Finds what lies in the tray besides the dice that were read, and their shadows."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.calibration import Comparison
from vision.detection.classifier import Detection
from vision.dice import Array, Spot

_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
_TINT = 0.15
_PIP = 0.25
_WIDEST_PIP, _WIDEST_SPECK = 0.4, 0.32
"""In die widths. What shows of a die under another may be little more than a speck."""
_SHADOW_REACH = 1.6
"""In die widths from a die's centre."""


def unexplained(
    seen: Comparison, outline: Array, zoom: float, faces: Sequence[Detection], die_width: float
) -> list[Spot]:
    """`zoom` takes the picture's pixels, which the other lengths are in, to the comparison's."""
    blue, green, red = cv2.split(seen.change)
    most, least = cv2.max(cv2.max(blue, green), red), cv2.min(cv2.min(blue, green), red)
    no_shadow = ((most > 0.22) | (most - least > 0.25 + 0.45 * np.abs(least))) & _tinted(seen)
    disc = _disc(_WIDEST_PIP * die_width * zoom)
    # Pale pips leave a dark die as bright as the floor on average, but no shadow is speckled.
    between_pips = cv2.morphologyEx(most, cv2.MORPH_OPEN, disc)
    speckled = (cv2.dilate(most - between_pips, disc) > _PIP) & (between_pips < -0.1)
    darker = (most < -0.45) | speckled

    floor, shaded = np.zeros((2, *most.shape), np.uint8)
    cv2.fillConvexPoly(floor, (outline * zoom).astype(np.int32), (1,))
    for face, body in zip(faces, (_bodies(faces) * zoom).astype(np.int32), strict=True):
        cv2.fillConvexPoly(floor, cv2.convexHull(body), (0,))
        centre = [int(length * zoom) for length in face.centre.tolist()]
        cv2.circle(shaded, centre, int(_SHADOW_REACH * face.width * zoom), (1,), -1)

    # Someone's shadow fades in; a dark die or glove has an edge.
    steep = cv2.morphologyEx(most, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) > 0.25
    edged = cv2.dilate(steep.view(np.uint8), disc) > 0
    strange = (no_shadow | darker & (shaded == 0)) & edged & (floor > 0)
    speck = _disc(_WIDEST_SPECK * die_width * zoom)
    strange = cv2.morphologyEx(strange.view(np.uint8), cv2.MORPH_OPEN, speck)
    if not cv2.hasNonZero(strange):
        return []
    # The pips of one die may cut it into pieces.
    strange = cv2.morphologyEx(strange, cv2.MORPH_CLOSE, disc)
    _, _, stats, centres = cv2.connectedComponentsWithStats(strange)
    return [
        Spot(
            float(x + 0.5) / zoom, float(y + 0.5) / zoom, max(die_width, float(area) ** 0.5 / zoom)
        )
        for area, (x, y) in zip(stats[1:, cv2.CC_STAT_AREA], centres[1:], strict=True)
    ]


def _disc(width: float) -> Array:
    side = max(3, round(width) | 1)
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))


def _tinted(seen: Comparison) -> Array:
    """Where light was added, or its colour changed, by a fair share of the floor's own.

    On vivid felt one channel is next to nothing, and the glow of a see-through die doubles it.
    """
    now = cv2.multiply(cv2.exp(seen.change), seen.hue)
    sums = np.ones((3, 3), np.float32)
    light = np.minimum(cv2.divide(cv2.transform(now, sums), cv2.transform(seen.hue, sums)), 1)
    blue, green, red = cv2.split(cv2.absdiff(now, cv2.multiply(light, seen.hue)))
    return np.asarray(cv2.max(cv2.max(blue, green), red) > _TINT)


def _bodies(faces: Sequence[Detection]) -> Array:
    """The corners of each top face, and of the foot that perspective shifts from under it."""
    centres = np.reshape([face.centre for face in faces], (-1, 1, 2))
    tops = centres + 1.12 * _SQUARE @ np.reshape([face.axes.T for face in faces], (-1, 2, 2))
    shifts = np.reshape([face.lean * face.width for face in faces], (-1, 1, 2))
    return np.concatenate([tops, tops - shifts], 1)
