"""Notices a die that lies squarely on another, by what shows of that one round its foot.

The sliver is too thin for `unexplained`, so a ring of points just outside each die is compared with
the empty tray at a finer scale.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.calibration import Calibration
from vision.detection.classifier import Detection
from vision.detection.unexplained import tinted
from vision.dice import Array
from vision.faces.pose import flat_leans
from vision.sampling import Pyramid, rounded_square

_RING = rounded_square(192, power=6)
_MARGIN = 0.26  # halves of a face outside it, for the error of its outline
_DEPTHS = 1 + _MARGIN + np.resize((0.04, 0.16, 0.28, 0.4), (192, 1))  # four rings, interleaved
_PIXELS_A_DIE = 28  # at the least; coarser, and the die's own edge is smeared into the ring
_BLACK_LEVEL = np.float32(8)  # grey levels added before ratios are taken, against noise in the dark
_BRIGHTER = 0.17  # log ratio, more than a pale die throws on the floor beside it
_PALE_PIP = 0.25  # log ratio, even in the shadow of the die above it
_OTHER_HUE = 0.3  # log ratio between channels, more than a coloured die tints its shadow by
_SOLID_TINT = 0.4  # of the floor's strongest channel: more than a see-through die's glow
_LARGER = 1.035  # times the width of the larger dice: half of what a die gains by lying on another
# Points that must be neither floor nor shadow. A pale one counts twice, as a pip may be all that
# shows of a die like the felt. A misjudged lean puts a dozen points on a die's own side.
_POINTS_IF_LARGER, _POINTS_OTHERWISE = 2, 16


def on_hidden_dice(
    pyramid: Pyramid, tray: Calibration, gains: Array, faces: Sequence[Detection]
) -> list[Detection]:
    """Return the faces that have something other than floor and shadow close round them."""
    if not faces:
        return []
    centres, axes = np.array([f.centre for f in faces]), np.array([f.axes for f in faces])
    to_feet = -flat_leans(faces, pyramid.size) * [[face.width] for face in faces]
    edges = (axes @ _RING).transpose(0, 2, 1)
    footward = edges @ to_feet[..., None] > 0
    points = centres[:, None] + _DEPTHS * edges + footward * to_feet[:, None]
    shrink = faces[0].width / _PIXELS_A_DIE
    zoom = tray.pyramid.size[0] / pyramid.size[0]
    now, empty = pyramid.at(points, shrink), tray.pyramid.at(points * zoom, 2 * shrink * zoom)
    change = np.log((now + _BLACK_LEVEL) / (empty + _BLACK_LEVEL) / np.float32(gains))
    blue, green, red = change.transpose(2, 0, 1)
    most, least = np.maximum(np.maximum(blue, green), red), np.minimum(np.minimum(blue, green), red)
    foreign = (most > _BRIGHTER) | (most - least > _OTHER_HUE)
    hue = empty[foreign] + _BLACK_LEVEL
    foreign[foreign] = tinted(
        change[foreign], hue / hue.max(1, keepdims=True, initial=0), _SOLID_TINT
    )
    # A glow takes light from some channel, where the pale pip of a die like the felt adds to all.
    pips = (least > 0) & (most > _PALE_PIP)
    own, index = np.nonzero(foreign | pips)
    places = points[own, index]
    clear = ~_in_another(places, own, centres, axes, to_feet)
    floor = tray.outline.astype(np.float32)
    clear[clear] = [cv2.pointPolygonTest(floor, at, False) > 0 for at in places[clear].tolist()]
    counts = np.bincount(own[clear], 1 + pips[own, index][clear], minlength=len(faces))
    return [
        faces[n]
        for n in np.flatnonzero(counts).tolist()
        if counts[n] >= _points_needed(faces[n], faces, tray)
    ]


def _points_needed(face: Detection, faces: Sequence[Detection], tray: Calibration) -> int:
    widths = sorted(other.width for other in faces if other is not face) or [tray.die_width or 0]
    # Not the median: seen at a slant, the nearest dice are larger than most.
    larger = face.width > _LARGER * widths[len(widths) * 4 // 5]
    return _POINTS_IF_LARGER if larger else _POINTS_OTHERWISE


def _in_another(places: Array, owners: Array, centres: Array, axes: Array, to_feet: Array) -> Array:
    """Whether each place is on, or within the margin of, a die other than its owner."""
    # In each die's own axes, take the nearest of three squares from its top down to its foot.
    inverses = np.linalg.inv(axes).astype(np.float32)
    offsets = inverses @ (places.T - centres[..., None]).astype(np.float32)
    steps = inverses @ to_feet[..., None].astype(np.float32)
    reaches = [np.abs(offsets - down * steps) for down in (0, 0.5, 1)]
    on_faces = np.minimum.reduce([np.maximum(each[:, 0], each[:, 1]) for each in reaches]).T
    on_faces[np.arange(len(places)), owners] = np.inf
    return np.asarray((on_faces < 1 + _MARGIN).any(1))
