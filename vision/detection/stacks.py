"""Notices a die that lies squarely on another.

No one sign is enough, so three are added up as log odds: the classifier's hunch, the die's size,
and what shows round its foot. That sliver is too thin for `unexplained`, so rings of points just
outside each die are compared with the empty tray at a finer scale.
"""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision import nets
from vision.calibration import Calibration
from vision.detection.classifier import Detection
from vision.detection.sizes import odds_by_size
from vision.detection.unexplained import tinted
from vision.dice import Array, Die, Doubt
from vision.faces.pose import flat_leans, size_slope
from vision.sampling import Pyramid, rounded_square

_RING = rounded_square(48, power=6)
# Halves of a face from its centre. A nearer ring is often on the die's own edge, or in its glow.
_DEPTHS = np.array([1.24, 1.36, 1.48])[:, None, None]
_MARGIN = 1.26  # halves of a face from a neighbour's centre, for the error of its outline
_PIXELS_A_DIE = 28  # at the least; coarser, and the die's own edge is smeared into the rings
_LOGARITHMS = np.log(np.arange(256, dtype=np.float32) + 8)  # with a black level, against noise
_BRIGHTER = 0.17  # log ratio, more than a pale die throws on the floor beside it
_OTHER_HUE = 0.3  # log ratio between channels, more than a coloured die tints its shadow by
_EDGE = 0.2  # log ratio from one ring to the next, which few shadows make

# Log odds, fitted to drawn stacks so that about one flat die in 400 is asked about.
_PRIOR = -2.3
_SIZE_ANYWHERE = 0.5  # of its odds, for a camera that is neither fixed nor overhead
_BY_FOREIGN, _BY_EDGES = 1.3, 1.0  # for each factor of e in the number of such points
_HUNCHES = (0.002, 0.9)  # the classifier's chances between which its odds are believed
_CLEARED = -8.5  # The rings hardly ever make up for less, and most dice have less.
_SLIVER = 3.0  # With this much from the rings, a die's size is no guide to later throws.


def doubt_stacked(
    pyramid: Pyramid,
    faces: Sequence[Detection],
    dice: Sequence[Die],
    tray: Calibration | None,
    gains: Array,
) -> list[Die]:
    """Return the dice, with a doubt on each pip die that probably hides another."""
    pipped = np.array([not die.numerals for die in dice], bool)
    if not pipped.any():
        return list(dice)
    leans = flat_leans(faces, pyramid.size)
    hunches = np.clip([face.mishaps[nets.STACKED] for face in faces], *_HUNCHES)
    odds = _PRIOR + np.log(hunches / (1 - hunches))
    slope = size_slope(faces, leans, pyramid.size)
    odds[pipped] += (1 if tray or not slope.any() else _SIZE_ANYWHERE) * odds_by_size(
        [die for die in dice if not die.numerals],
        [die for die in tray.earlier_dice if die.reach] if tray else (),
        slope,
    )
    by_rings = np.zeros(len(dice))
    suspects = np.flatnonzero(pipped & (odds > _CLEARED))
    if tray and suspects.size:
        by_rings[suspects] = _odds_by_rings(pyramid, faces, leans, suspects, tray, gains)
    marked = list(dice)
    for n in np.flatnonzero(pipped & (odds + by_rings > 0)).tolist():
        reach = 0 if by_rings[n] > _SLIVER else dice[n].reach
        marked[n] = replace(dice[n], doubt=dice[n].doubt or Doubt.STACKED, reach=reach)
    return marked


def _odds_by_rings(
    pyramid: Pyramid,
    faces: Sequence[Detection],
    leans: Array,
    suspects: Array,
    tray: Calibration,
    gains: Array,
) -> Array:
    """Count the points round each suspect that are neither floor nor shadow, or lie on an edge."""
    centres, axes = np.array([f.centre for f in faces]), np.array([f.axes for f in faces])
    to_feet = -leans * [[face.width] for face in faces]
    edges = axes[suspects] @ _RING
    footward = to_feet[suspects, None] @ edges > 0
    # Arrays are by suspect, ring and bearing.
    middles = centres[suspects, :, None] + footward * to_feet[suspects, :, None]
    points = (middles[:, None] + _DEPTHS * edges[:, None]).swapaxes(2, 3)
    rows = points.reshape(len(points), -1, 2)
    shrink, zoom = faces[0].width / _PIXELS_A_DIE, tray.pyramid.size[0] / pyramid.size[0]
    now, empty = (
        cv2.LUT(sampled, _LOGARITHMS).reshape(*points.shape[:3], 3)
        for sampled in (pyramid.at(rows, shrink), tray.pyramid.at(rows * zoom, 2 * shrink * zoom))
    )
    change = now - empty - np.log(gains, dtype=np.float32)
    most, least = _extremes(change)
    foreign = (most > _BRIGHTER) | (most - least > _OTHER_HUE)
    floor = empty[foreign]
    foreign[foreign] = tinted(change[foreign], np.exp(floor - _extremes(floor)[0][:, None]))
    edged = _extremes(np.abs(np.diff(change, axis=1)))[0] > _EDGE

    clear = foreign.copy()
    clear[:, 1:] |= edged
    clear[:, :-1] |= edged
    places, owners = points[clear], suspects[np.nonzero(clear)[0]]
    clear[clear] = tray.holds(places) & ~_in_another(places, owners, centres, axes, to_feet)
    edged &= clear[:, 1:] & clear[:, :-1]
    foreign &= clear
    return np.asarray(
        _BY_FOREIGN * np.log1p(foreign.sum((1, 2))) + _BY_EDGES * np.log1p(edged.sum((1, 2)))
    )


def _extremes(colours: Array) -> tuple[Array, Array]:
    """Return the greatest and least channels. A reduction along so short an axis is slow."""
    blue, green, red = colours[..., 0], colours[..., 1], colours[..., 2]
    return np.maximum(np.maximum(blue, green), red), np.minimum(np.minimum(blue, green), red)


def _in_another(places: Array, owners: Array, centres: Array, axes: Array, to_feet: Array) -> Array:
    """Whether each place is on, or within the margin of, a die other than its owner."""
    # In each die's own axes, take the nearest of three squares from its top down to its foot.
    inverses = np.linalg.inv(axes).astype(np.float32)
    offsets = inverses @ (places.T - centres[..., None]).astype(np.float32)
    steps = inverses @ to_feet[..., None].astype(np.float32)
    reaches = [np.abs(offsets - down * steps) for down in (0, 0.5, 1)]
    on_faces = np.minimum.reduce([np.maximum(each[:, 0], each[:, 1]) for each in reaches]).T
    on_faces[np.arange(len(places)), owners] = np.inf
    return np.asarray((on_faces < _MARGIN).any(1))
