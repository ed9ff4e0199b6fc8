"""Finds what lies in the tray besides the dice that were read, and their shadows."""

from collections.abc import Sequence
from functools import lru_cache

import cv2
import numpy as np

from vision.calibration import Comparison
from vision.detection.classifier import Detection
from vision.dice import Array, Spot
from vision.sampling import Pyramid

_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
# Changes are logarithms of the ratio to the empty picture.
_BRIGHTER = 0.22  # more than noise and an uneven lamp make
_OTHER_HUE = (0.25, 0.45)  # between the channels: so much, and this share of a shadow's depth
_TINT = 0.15  # of the floor's strongest channel; a see-through die's glow adds less
_DARKER = -0.45  # deeper than the shadow of someone who leans over
_DIMMED, _PIP = -0.1, 0.25  # A dark die is at least so much darker, and its pips so much paler.
_STEEP = 0.25  # over three pixels, as at a thing's edge and not a soft shadow's
_WIDEST_PIP = 0.4  # die widths
_WIDEST_SPECK = 0.32  # die widths: what shows of a die under another may be little more
_SHADOW_REACH = 1.6  # die widths from a die's centre
_ROOM = 1.12  # times a face's outline, for the classifier's error

# With no empty picture, the floor is whatever most of the neighbourhood looks like.
_LONGER_SIDES, _NEIGHBOURHOOD = (160, 56), 41  # pixels: at one of them a die is 4 to 25 across
# Log ratios in some channel: more than grain makes, and then enough to part a die from a wall.
_STANDS_OUT = (0.3, 0.8)
_BLACK_LEVEL = np.float32(20)  # grey levels added, so that dust on black felt is nothing
_CORNER = 0.4  # of the picture, both ways from its middle: a tray's own corners stand out there
_DIE_AREAS = (16, 900)  # pixels
_COMPACT = 0.45  # of its bounding square, which a triangular d4 just fills


def lone_things(pyramid: Pyramid) -> list[Spot]:
    """Find die-sized things on a plain floor, so that unreadable dice never pass for no dice."""
    for side in _LONGER_SIDES:
        zoom = min(1, side / max(pyramid.size))
        small = pyramid.zoomed(zoom)
        height, width = small.shape[:2]
        middle = small[height // 6 : height - height // 6, width // 6 : width - width // 6]
        # Among its walls a corner of the floor stands out, but not from the middle of the floor.
        floors = cv2.medianBlur(small, _NEIGHBOURHOOD), np.median(middle, (0, 1))
        ratios = ((small + _BLACK_LEVEL) / (floor + _BLACK_LEVEL) for floor in floors)
        contrast, from_middle = (np.abs(np.log(each)).max(2) for each in ratios)
        corners = np.outer(*(np.abs(np.linspace(-0.5, 0.5, n)) > 0.25 for n in (height, width)))
        np.minimum(contrast, from_middle, out=contrast, where=corners)
        for least in _STANDS_OUT:
            if things := _compact_patches(contrast > least, zoom):
                return things
    return []


def _compact_patches(mask: Array, zoom: float) -> list[Spot]:
    closed = cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_CLOSE, _disc(3))
    stats = cv2.connectedComponentsWithStats(cv2.morphologyEx(closed, cv2.MORPH_OPEN, _disc(3)))[2]
    return [
        Spot((left + wide / 2) / zoom, (top + tall / 2) / zoom, area**0.5 / zoom)
        for left, top, wide, tall, area in stats[1:].tolist()
        if max(_DIE_AREAS[0], _COMPACT * max(wide, tall) ** 2) < area < _DIE_AREAS[1]
        and min(left, top, mask.shape[1] - left - wide, mask.shape[0] - top - tall) > 0
        and min(
            abs((left + wide / 2) / mask.shape[1] - 0.5),
            abs((top + tall / 2) / mask.shape[0] - 0.5),
        )
        < _CORNER
    ]


def unexplained(
    seen: Comparison, outline: Array, zoom: float, faces: Sequence[Detection], die_width: float
) -> list[Spot]:
    """`zoom` takes the picture's pixels, which the other lengths are in, to the comparison's."""
    blue, green, red = cv2.split(seen.change)
    most, least = cv2.max(cv2.max(blue, green), red), cv2.min(cv2.min(blue, green), red)
    other_hue = most - least > _OTHER_HUE[0] + _OTHER_HUE[1] * np.abs(least)
    no_shadow = (most > _BRIGHTER) | other_hue
    disc = _disc(_WIDEST_PIP * die_width * zoom)
    # Pale pips leave a dark die as bright as the floor on average, but no shadow is speckled.
    between_pips = cv2.morphologyEx(most, cv2.MORPH_OPEN, disc)
    speckled = (cv2.dilate(most - between_pips, disc) > _PIP) & (between_pips < _DIMMED)
    darker = (most < _DARKER) | speckled

    floor, shaded = np.zeros((2, *most.shape), np.uint8)
    cv2.fillConvexPoly(floor, (outline * zoom).astype(np.int32), (1,))
    for face, body in zip(faces, (_bodies(faces) * zoom).astype(np.int32), strict=True):
        cv2.fillConvexPoly(floor, cv2.convexHull(body), (0,))
        centre = [int(length * zoom) for length in face.centre.tolist()]
        cv2.circle(shaded, centre, int(_SHADOW_REACH * face.width * zoom), (1,), -1)

    # Someone's shadow fades in; a die or a glove has an edge, in light or in hue.
    rises = (
        cv2.morphologyEx(c, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
        for c in (most, most - least)
    )
    steep = np.maximum(*rises) > _STEEP
    edged = cv2.dilate(steep.view(np.uint8), disc) > 0
    edged &= floor > 0
    no_shadow &= edged
    no_shadow[no_shadow] = tinted(seen.change[no_shadow], seen.hue[no_shadow])
    strange = no_shadow | darker & (shaded == 0) & edged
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


@lru_cache(maxsize=8)
def _disc(width: float) -> Array:
    side = max(3, round(width) | 1)
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))


def tinted(change: Array, hue: Array, least: float = _TINT) -> Array:
    """Mark where light was added, or its colour changed, by a fair share of the floor's own.

    On vivid felt one channel is next to nothing, and the glow of a see-through die doubles it.
    """
    now = np.exp(change) * hue
    light = np.minimum(now.sum(1) / hue.sum(1), 1)[:, None]
    return np.asarray(np.abs(now - light * hue).max(1, initial=0) > least)


def _bodies(faces: Sequence[Detection]) -> Array:
    """Return the corners of each top face, and of its foot, which perspective shifts aside."""
    centres = np.reshape([face.centre for face in faces], (-1, 1, 2))
    tops = centres + _ROOM * _SQUARE @ np.reshape([face.axes.T for face in faces], (-1, 2, 2))
    shifts = np.reshape([face.lean * face.width for face in faces], (-1, 1, 2))
    return np.concatenate([tops, tops - shifts], 1)
