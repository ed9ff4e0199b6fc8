"""With no picture of the empty tray to compare, finds glare and fingers that could hide a die."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from vision.colours.shades import BURNT
from vision.detection.classifier import Detection
from vision.dice import Array, Picture, Spot
from vision.nets import resized

_CELLS_A_DIE = 6
_MAYBE_SKIN, _LIKELY_SKIN = -3.2, -0.5
_NOISE = 6
_WIDEST_THUMB = 2.2
_WIDEST_HAND = 5
_LONGEST_FINGER = 7
"""In its own widths. A wall is longer."""
_WIDEST_GLARE = 3.5
"""In die widths. Anything wider is a white table."""


def occluded_spots(
    picture: Picture, faces: Sequence[Detection], skin: Array | None, die_width: float
) -> list[Spot]:
    """`skin` is the locator's log odds of a finger, over the whole picture at any size."""
    height, width = picture.shape[:2]
    zoom = min(1.0, _CELLS_A_DIE / die_width)
    size = max(1, round(width * zoom)), max(1, round(height * zoom))
    small, bare = resized(picture, size), np.ones(size[::-1], np.uint8)
    for face in faces:
        centre = (face.centre * zoom).astype(int).tolist()
        cv2.circle(bare, centre, round(0.85 * face.width * zoom), (0,), cv2.FILLED)
    burnt = cv2.inRange(small, np.full(3, BURNT - 6), np.full(3, 255)) & bare
    found = [patch for patch in _patches(burnt, 0.4) if _is_glare(patch)]
    if skin is not None:
        found += _fingers(small, cv2.resize(skin, size), bare)
    boxes = (cv2.minAreaRect(patch) for patch in found)
    return [Spot(x / zoom, y / zoom, (one + other) / 2 / zoom) for (x, y), (one, other), _ in boxes]


def _patches(mask: Array, least_width: float) -> Iterator[Array]:
    """Their outlines, also of those that a tray's walls enclose. A hole's runs the other way."""
    for outline in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
        if -cv2.contourArea(outline, oriented=True) > (least_width * _CELLS_A_DIE) ** 2:
            yield outline


def _is_glare(patch: Array) -> bool:
    narrow, wide = sorted(cv2.minAreaRect(patch)[1])
    return wide < min(2.5 * narrow, _WIDEST_GLARE * _CELLS_A_DIE)


def _fingers(small: Picture, skin: Array, bare: Array) -> Iterator[Array]:
    # A finger that lies against a wall is parted from it by the edge between them.
    edges = cv2.morphologyEx(small[..., 2], cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    for hint in _patches((skin > _MAYBE_SKIN) & (edges < 30) & bare, 0.35):
        if not _runs_along_an_edge(small, hint):
            whole = _grown(small, hint)
            likely = skin[_filled(small, whole) > 0].max() > _LIKELY_SKIN
            if (likely or _is_thumb_shaped(whole)) and _is_finger(small, whole):
                yield whole


def _filled(small: Picture, patch: Array) -> Array:
    return cv2.drawContours(np.zeros(small.shape[:2], np.uint8), [patch], 0, (1,), cv2.FILLED)


def _is_thumb_shaped(patch: Array) -> bool:
    smooth = cv2.contourArea(patch) > 0.85 * cv2.contourArea(cv2.convexHull(patch))
    return smooth and min(cv2.minAreaRect(patch)[1]) < _WIDEST_THUMB * _CELLS_A_DIE


def _grown(small: Picture, hint: Array) -> Array:
    """The net may mark only part of a finger, or of a wall. Its colour shows the rest."""
    region = _filled(small, hint)
    colour = np.median(small[region > 0], 0)
    region[cv2.inRange(small, colour * 0.82, colour * 1.2) > 0] = 1
    outlines = cv2.findContours(region, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
    start = hint[0, 0].tolist()
    holding = (outline for outline in outlines if cv2.pointPolygonTest(outline, start, False) >= 0)
    return max(holding, key=cv2.contourArea)


def _is_finger(small: Picture, patch: Array) -> bool:
    """Ruddy, and unlike most of what lies round it: to the net, plain wood looks like skin too."""
    narrow, wide = sorted(cv2.minAreaRect(patch)[1])
    inside = _filled(small, patch)
    near, far = (cv2.dilate(inside, np.ones((side, side), np.uint8)) for side in (7, 11))
    blue, green, red = colour = np.median(small[inside > 0], 0)
    unlike = np.abs(np.log((small[far > near] + 10.0) / (colour + 10))).max(1) > 0.3
    ruddy = red - _NOISE > max(1.1 * green, 1.2 * blue)
    shapely = 0.5 < narrow / _CELLS_A_DIE < _WIDEST_HAND and wide < _LONGEST_FINGER * narrow
    # A finger may come in over the picture's edge, but does not lie along it as a table top does.
    at_edge = (patch[:, 0] < 1) | (patch[:, 0] > np.array(small.shape[1::-1]) - 2)
    return bool(
        at_edge.any(1).mean() < 0.18 and ruddy and shapely and unlike.sum() > 0.7 * len(unlike)
    )


def _runs_along_an_edge(small: Picture, patch: Array) -> bool:
    """As a tray's wall does. A finger points inwards."""
    left, top, wide, tall = cv2.boundingRect(patch)
    height, width = small.shape[:2]
    spans = (left, wide, tall, width), (top, tall, wide, height)
    return any(
        along > 1.5 * across and abs(start + across / 2 - whole / 2) > 0.36 * whole
        for start, across, along, whole in spans
    )
