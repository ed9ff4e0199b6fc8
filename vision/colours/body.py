"""Measures a die's own colour, less the lamp's reflection, burnt highlights and changes of light.

A flat top can mirror the lamp or burn out from edge to edge. The rounded rim and the sides face
another way, and keep their colour.
"""

from collections.abc import Sequence

import numpy as np

from vision.colours.shades import BURNT, Shade, bleached
from vision.detection.classifier import Detection
from vision.dice import Array, Picture, Rgb
from vision.sampling import rounded_square

_GAMMA = 2.2
_LIGHT = np.linspace(0, 1, 256) ** _GAMMA
_LESS_GREY = np.eye(3) - 1 / 3
_OUTLINE = rounded_square(48, power=4)
_RIM = _OUTLINE * np.resize((0.88, 0.93, 0.98), 48)  # at three depths, as outlines err a little
_EDGE, _FLOOR = (1.04, 1.1), 1.4  # halves of a face from its centre
_DOWN_A_SIDE = (0.3, 0.5)  # of a die's height; the foot is dark, and tinted by the floor
_LEAST_SIDE = 0.08  # die widths that a side must show to be sampled
_FEWEST_SAMPLES = 5  # Fewer may all be pips.

_LEAST_TINT = 0.15  # of the strongest channel: under it, a body has no hue to go by
_SAME_TINT = 0.94  # cosine between two hues, 20 degrees
_RIM_LIGHT = (0.45, 1.5)  # of the top's tint, which a lit rim shows
_LIT = 110  # grey levels: beside a burnt-out top, anything darker is a pip, shadow or floor
_UNBURNT = 235  # the grey level given to a burnt-out die whose colour was found
_COLOURLESS = 0.2  # saturation
_FAINT_TINT = 0.1  # saturation, which a warm lamp leaves on a burnt-out white top
_SAME_HUE = 30  # degrees; clipping turns orange this far towards yellow
_PURE_WHITE = 243  # grey levels in the weakest channel, which then tells nothing
_SIDE_LIGHT = 1.5  # A matt top is at most this much brighter than its sides, in grey levels.
_RIM_BY_GLARE = 0.75  # of the top's level. A lighter rim may be a white die's, tinted by the floor.
_DARK = 60  # grey levels: a darker top has no sheen to speak of
_PALEST_UNDER_PALE_PIPS = 115  # grey levels. No white die has paler pips, so the rest is sheen.


def body_colours(
    picture: Picture,
    faces: Sequence[Detection],
    tops: Sequence[Rgb],
    pale_pips: Sequence[bool],
    gains: Array,
) -> list[Rgb]:
    """`gains` say how much brighter blue, green and red are than in the empty picture."""
    if not tops:
        return []
    centres, axes = np.array([f.centre for f in faces]), np.array([f.axes for f in faces])
    rims = _pixels(picture, centres[..., None] + axes @ _RIM)
    colours = _less_sheen(np.array(tops), rims, gains[::-1])
    for n, (face, top) in enumerate(zip(faces, tops, strict=True)):
        if bleached(top):
            around = np.vstack([rims[n], _sides(picture, face), _edge_on_dark(picture, face)])
            colours[n] = _unburnt(top, around, gains[::-1]) or colours[n]
        elif under := _under_glare(picture, face, top, rims[n], gains[::-1]):
            colours[n] = under
        elif pale_pips[n] and max(top) > _DARK and Shade.of(colours[n]).saturation < _COLOURLESS:
            colours[n] = _darkened(colours[n], top, rims[n], _sides(picture, face))
    return colours


def _pixels(picture: Picture, places: Array) -> Array:
    """Return red, green and blue at places whose last axis but one holds x and y."""
    columns = (places[..., 0, :] + 0.5).clip(0, picture.shape[1] - 1).astype(int)
    rows = (places[..., 1, :] + 0.5).clip(0, picture.shape[0] - 1).astype(int)
    return np.asarray(picture[rows, columns][..., ::-1])


def _sides(picture: Picture, face: Detection) -> Array:
    """Sample the sides that show between the top face and the foot."""
    edges, to_foot = face.axes @ _OUTLINE, -face.lean * face.width
    showing = edges[:, to_foot @ edges > _LEAST_SIDE * face.width * np.hypot(*edges)]
    places = [showing + (face.centre + share * to_foot)[:, None] for share in _DOWN_A_SIDE]
    return _pixels(picture, np.hstack(places))


def _edge_on_dark(picture: Picture, face: Detection) -> Array:
    """Sample the very edge, which a dark floor dims under the ceiling without tinting it."""
    *edges, floor = (
        _pixels(picture, face.centre[:, None] + face.axes @ _OUTLINE * reach)
        for reach in (*_EDGE, _FLOOR)
    )
    return np.vstack(edges) if np.median(floor.max(1)) < _LIT else floor[:0]


def _less_sheen(tops: Array, rims: Array, gains: Array) -> list[Rgb]:
    burnt = (tops >= BURNT).any(1)
    # A burnt-out channel stays at its ceiling, which tells the sorter not to trust it.
    gains = gains / np.where(burnt, gains[tops.argmax(1)], 1)[:, None]
    bodies = _LIGHT[tops] / gains**_GAMMA
    own = np.maximum(bodies - _sheens(bodies, _LIGHT[rims] / gains[:, None] ** _GAMMA)[:, None], 0)
    own /= np.where(burnt, own.max(1) + 1e-6, 1)[:, None]
    levels = np.rint(255 * np.minimum(own, 1) ** (1 / _GAMMA)).astype(int)
    return [(red, green, blue) for red, green, blue in levels.tolist()]


def _sheens(bodies: Array, rims: Array) -> Array:
    """Return how much white light each top mirrors. It turns red to pink and yellow to cream."""
    tints, rim_tints = bodies @ _LESS_GREY, rims @ _LESS_GREY
    strengths = np.linalg.norm(tints, axis=1, keepdims=True) + 1e-6
    # White light leaves the tint as it is, so the rim's is the same. The floor's is another.
    along = (rim_tints @ (tints / strengths)[..., None])[..., 0]
    same_hue = along > _SAME_TINT * np.sqrt((rim_tints * rim_tints) @ np.ones(3))
    own = same_hue & (along > _RIM_LIGHT[0] * strengths) & (along < _RIM_LIGHT[1] * strengths)
    palest = np.minimum(np.minimum(rims[..., 0], rims[..., 1]), rims[..., 2])
    whites = np.sort(np.where(own, palest * strengths / np.maximum(along, 1e-6), np.inf))
    white = whites[np.arange(len(whites)), own.sum(1) // 4]
    coloured = strengths[:, 0] > _LEAST_TINT * bodies.max(1) + 1e-3
    return np.where(coloured & (own.mean(1) > 0.5), np.maximum(bodies.min(1) - white, 0), 0)


def _unburnt(top: Rgb, around: Array, gains: Array) -> Rgb | None:
    """Return the colour that rim and sides show, or None if they are burnt out too."""
    _, middle, highest = np.sort(around, 1).T
    lit = around[(highest > _LIT) & ((highest < BURNT) | (middle < _UNBURNT))] / gains
    if len(lit) < _FEWEST_SAMPLES:
        return None
    # Near the ceiling every colour pales, so the truth lies among the stronger samples.
    # A tinted top vouches for their hue. A white one does not, and they may be a neighbour's.
    lit = lit[np.argsort(lit.min(1) / lit.max(1))]
    side = np.median(lit[: len(lit) // 2 if min(top) < _PURE_WHITE else None], 0)
    colour = _at_level(side, _UNBURNT)
    shade, top_shade = Shade.of(colour), Shade.of(top)
    if shade.saturation < _COLOURLESS:
        return colour if top_shade.saturation < _FAINT_TINT else None
    if min(top) < _PURE_WHITE:
        if shade.turn_to(top_shade) > _SAME_HUE:
            return None  # All that was left unburnt is the floor.
        return _at_level(np.minimum(colour, _at_level(top / gains, _UNBURNT)), _UNBURNT)
    # The top does not bear the sides out, and a white die's sides take on the floor's colour.
    return _at_level(np.where(side == side.min(), 1 + side / side.max(), 2), 255)


def _under_glare(
    picture: Picture, face: Detection, top: Rgb, rim: Array, gains: Array
) -> Rgb | None:
    """Return the rim's colour if a reflection has turned the top grey, and else None."""
    if (glare := Shade.of(top)).saturation >= _COLOURLESS:
        return None
    rim_colour = np.median(rim, 0)
    own = Shade.of(_at_level(rim_colour, rim_colour.max()))
    if own.saturation < glare.saturation + _COLOURLESS or own.light > _RIM_BY_GLARE * glare.light:
        return None
    floor = np.median(_pixels(picture, face.centre[:, None] + face.axes @ _OUTLINE * _FLOOR), 0)
    ground = Shade.of(_at_level(floor, floor.max()))
    if ground.saturation > _FAINT_TINT and own.turn_to(ground) < _SAME_HUE:
        return None  # The outline may be too large, and its rim on the floor.
    return _at_level(rim_colour / gains, min((rim_colour / gains).max(), _UNBURNT))


def _darkened(colour: Rgb, top: Rgb, rim: Array, sides: Array) -> Rgb:
    """Take the sheen from a black die, which has no tint to measure it by."""
    level = np.median((sides if len(sides) >= _FEWEST_SAMPLES else rim).max(1))
    matt = max(_DARK, _SIDE_LIGHT * level) / max(top) * max(colour)
    return _at_level(np.array(colour), min(max(colour), matt, _PALEST_UNDER_PALE_PIPS))


def _at_level(colour: Array, level: float) -> Rgb:
    red, green, blue = np.rint(colour * level / max(colour.max(), 1e-6)).astype(int).tolist()
    return red, green, blue
