"""Finds glare and fingers that could hide a die, where there is no empty picture to compare."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from vision.colours.shades import BURNT
from vision.detection.classifier import Detection
from vision.dice import Array, Picture, Spot
from vision.sampling import Pyramid

_CELLS_A_DIE = 6  # so that a cell is about one pip
_ROUND_A_DIE = 0.85  # die widths from its centre, which takes in its corners
_NEARLY_BURNT = BURNT - 6  # JPEG ripples a burnt patch by this much.
_NARROWEST_GLARE, _WIDEST_GLARE = 0.4, 3.5  # die widths: less hides no die, more is a white table
_CLOSE_UP = 4  # die widths across a picture, of which any white patch is the table
_LONGEST_GLARE = 2.5  # in its own widths; a longer patch is a lit edge
_MAYBE_SKIN, _LIKELY_SKIN = -3.2, -0.5  # log odds: the first is enough for a patch of thumb shape
_SKIN_EDGE = 30  # grey levels from cell to cell, which part a finger from the wall that it lies on
_NARROWEST_HINT = 0.35  # die widths of skin that the net must mark
_NARROWEST_FINGER, _WIDEST_THUMB, _WIDEST_HAND = 0.5, 2.2, 5  # die widths of 16 mm
_LONGEST_FINGER = 7  # in its own widths; a wall is longer
_SMOOTH = 0.85  # of its convex hull, which a thumb fills
_SAME_SKIN = (0.82, 1.2)  # of the colour: the shading on one finger
_RUDDY = (1.1, 1.2)  # Skin's red is over its green and its blue by these factors,
_NOISE = 6  # and by this many grey levels.
_UNLIKE, _MOSTLY = 0.3, 0.7  # A finger differs by this log ratio from this share of its surround.
_MOST_AT_EDGE = 0.18  # of its outline: a finger crosses the picture's edge, a table top runs on it
_BY_THE_EDGE, _ALONG = 0.36, 1.5  # A wall lies this share off centre, and is this much longer.


def occluded_spots(
    pyramid: Pyramid, faces: Sequence[Detection], skin: Array | None, die_width: float
) -> list[Spot]:
    """`skin` is the locator's log odds of a finger, over the whole picture at any size."""
    zoom = min(1.0, _CELLS_A_DIE / die_width)
    small = pyramid.zoomed(zoom)
    bare: Array = np.ones(small.shape[:2], np.uint8)
    for face in faces:
        centre = (face.centre * zoom).astype(int).tolist()
        cv2.circle(bare, centre, round(_ROUND_A_DIE * face.width * zoom), (0,), cv2.FILLED)
    burnt = cv2.bitwise_and(cv2.inRange(small, np.full(3, _NEARLY_BURNT), np.full(3, 255)), bare)
    close_up = min(pyramid.size) < _CLOSE_UP * die_width
    found = [] if close_up else [*filter(_is_glare, _patches(burnt, _NARROWEST_GLARE))]
    if skin is not None:
        found += _fingers(small, cv2.resize(skin, small.shape[1::-1]), bare)
    boxes = (cv2.minAreaRect(patch) for patch in found)
    return [Spot(x / zoom, y / zoom, (one + other) / 2 / zoom) for (x, y), (one, other), _ in boxes]


def _patches(mask: Array, least_width: float) -> Iterator[Array]:
    """Yield their outlines, even inside a tray's walls. A hole's runs the other way."""
    for outline in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
        if -cv2.contourArea(outline, oriented=True) > (least_width * _CELLS_A_DIE) ** 2:
            yield outline


def _is_glare(patch: Array) -> bool:
    narrow, wide = sorted(cv2.minAreaRect(patch)[1])
    return wide < min(_LONGEST_GLARE * narrow, _WIDEST_GLARE * _CELLS_A_DIE)


def _fingers(small: Picture, skin: Array, bare: Array) -> Iterator[Array]:
    edges = cv2.morphologyEx(small[..., 2], cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    for hint in _patches((skin > _MAYBE_SKIN) & (edges < _SKIN_EDGE) & bare, _NARROWEST_HINT):
        if not _runs_along_an_edge(small, hint):
            whole = _grown(small, hint)
            likely = skin[_filled(small, whole) > 0].max() > _LIKELY_SKIN
            if (likely or _is_thumb_shaped(whole)) and _is_finger(small, whole):
                yield whole


def _filled(small: Picture, patch: Array) -> Array:
    return cv2.drawContours(np.zeros(small.shape[:2], np.uint8), [patch], 0, (1,), cv2.FILLED)


def _is_thumb_shaped(patch: Array) -> bool:
    smooth = cv2.contourArea(patch) > _SMOOTH * cv2.contourArea(cv2.convexHull(patch))
    return smooth and min(cv2.minAreaRect(patch)[1]) < _WIDEST_THUMB * _CELLS_A_DIE


def _grown(small: Picture, hint: Array) -> Array:
    """The net may mark only part of a finger, or of a wall. Its colour shows the rest."""
    region = _filled(small, hint)
    colour = np.median(small[region > 0], 0)
    region[cv2.inRange(small, colour * _SAME_SKIN[0], colour * _SAME_SKIN[1]) > 0] = 1
    outlines = cv2.findContours(region, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
    start = hint[0, 0].tolist()
    holding = (outline for outline in outlines if cv2.pointPolygonTest(outline, start, False) >= 0)
    return max(holding, key=cv2.contourArea)


def _is_finger(small: Picture, patch: Array) -> bool:
    """Check its colour and shape, since to the net plain wood looks like skin too."""
    narrow, wide = sorted(cv2.minAreaRect(patch)[1])
    inside = _filled(small, patch)
    near, far = (cv2.dilate(inside, np.ones((side, side), np.uint8)) for side in (7, 11))
    blue, green, red = colour = np.median(small[inside > 0], 0)
    unlike = np.abs(np.log((small[far > near] + 10.0) / (colour + 10))).max(1) > _UNLIKE
    ruddy = red - _NOISE > max(_RUDDY[0] * green, _RUDDY[1] * blue)
    shapely = (
        _NARROWEST_FINGER < narrow / _CELLS_A_DIE < _WIDEST_HAND and wide < _LONGEST_FINGER * narrow
    )
    at_edge = (patch[:, 0] < 1) | (patch[:, 0] > np.array(small.shape[1::-1]) - 2)
    return bool(
        at_edge.any(1).mean() < _MOST_AT_EDGE
        and ruddy
        and shapely
        and unlike.sum() > _MOSTLY * len(unlike)
    )


def _runs_along_an_edge(small: Picture, patch: Array) -> bool:
    """A tray's wall does so, where a finger points inwards."""
    left, top, wide, tall = cv2.boundingRect(patch)
    height, width = small.shape[:2]
    spans = (left, wide, tall, width), (top, tall, wide, height)
    return any(
        along > _ALONG * across and abs(start + across / 2 - whole / 2) > _BY_THE_EDGE * whole
        for start, across, along, whole in spans
    )
