"""Measures a die's own colour, less the lamp's reflection, burnt highlights and changes of light.

A flat top can mirror the lamp or burn out from edge to edge. The rounded rim and the sides face
another way, and keep their colour.
"""

from collections.abc import Sequence

import numpy as np

from vision.colours.shades import BURNT, Shade, at_level, bleached
from vision.detection.classifier import Detection
from vision.dice import Array, Clues, Picture, Rgb
from vision.sampling import rounded_square

_GAMMA = 2.2
_LIGHT = np.linspace(0, 1, 256) ** _GAMMA
_LESS_GREY = np.eye(3) - 1 / 3
_OUTLINE = rounded_square(48, power=4)
_RIM = _OUTLINE * np.resize((0.88, 0.93, 0.98), 48)  # at three depths, as outlines err a little
_ON_FACE = np.mgrid[-0.54:0.54:7j, -0.54:0.54:7j].reshape(2, -1)  # every pip's place, and between
_SITES = np.hstack([_RIM, _ON_FACE, 0.9 * rounded_square(24, power=4)])
_LEAST_SHEEN = 10  # of those last 24, the site of this rank has little, and is seldom on the floor
_BLACK_PIP, _GLINT = 0.7, 2.0  # times the body's level
_EDGE, _FLOOR = np.hstack([1.04 * _OUTLINE, 1.1 * _OUTLINE]), 1.4 * _OUTLINE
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
_NO_TINT = 0.04  # saturation of a rim that bears out a white top, whatever tints the sides
_SAME_HUE = 30  # degrees; clipping turns orange this far towards yellow
_PURE_WHITE = 243  # grey levels in the weakest channel, which then tells nothing
_STRONG_COLOUR = 170  # grey levels in the weakest channel; no lamp tints a white side so much
_SIDE_LIGHT = 1.5  # A matt top is at most this much brighter than its sides, in grey levels.
_RIM_BY_GLARE = 0.75  # of the top's level. A lighter rim may be a white die's, tinted by the floor.
_DARK = 60  # grey levels: a darker top has no sheen to speak of
_PALEST_UNDER_PALE_PIPS = 115  # grey levels. No white die has paler pips, so the rest is sheen.


def body_colours(
    picture: Picture,
    faces: Sequence[Detection],
    tops: Sequence[Rgb],
    pale_pips: Sequence[bool | None],
    gains: Array,
) -> list[tuple[Rgb, Clues]]:
    """Return each die's colour, and the clues against which it can be checked.

    `pale_pips` is None for a face without pips. `gains` say how much brighter blue, green and red
    are than in the empty picture.
    """
    if not tops:
        return []
    gains = gains[::-1]
    centres, axes = np.array([f.centre for f in faces]), np.array([f.axes for f in faces])
    pixels = _pixels(picture, centres[..., None] + axes @ _SITES)
    rims = pixels[:, : _RIM.shape[1]]
    colours = _less_sheen(np.array(tops), rims, gains)
    usual_rims = np.sort(rims, 1)[:, _RIM.shape[1] // 2].tolist()
    samples = _telling_samples(pixels[:, _RIM.shape[1] :], gains)
    burnt, shining = [], []
    for n, (face, top) in enumerate(zip(faces, tops, strict=True)):
        if bleached(top):
            burnt.append(n)
        elif under := _under_glare(picture, face, top, tuple(usual_rims[n]), gains):
            colours[n] = under
        elif pale_pips[n] and max(top) > _DARK and Shade.of(colours[n]).saturation < _COLOURLESS:
            shining.append(n)
    for n, sides in zip(shining, _sides(picture, [faces[n] for n in shining]), strict=True):
        colours[n] = _darkened(colours[n], tops[n], rims[n], sides)
    if burnt:
        edges = _edges_on_dark(picture, centres[burnt], axes[burnt])
        for n, *around in zip(
            burnt, _sides(picture, [faces[n] for n in burnt]), edges, strict=True
        ):
            outer = np.concatenate([rims[n], *around])
            lit = _lit(outer) / gains
            found = _half_burnt(tops[n], outer) or _unburnt(tops[n], samples[n][-1], lit, gains)
            colours[n] = found or colours[n]
    return [
        (colour, _clues(face, colour, pale, *own))
        for face, colour, pale, own in zip(faces, colours, pale_pips, samples, strict=True)
    ]


def _telling_samples(pixels: Array, gains: Array) -> list[list[Rgb]]:
    """Return each face's darkest site, its two palest, and a part of its rim with little sheen."""
    on_face = _ON_FACE.shape[1]
    by_level = pixels[:, :on_face, 1].argsort(1)[:, (0, -2, -1)]
    by_sheen = on_face + _weakest(pixels[:, on_face:]).argsort(1)[:, _LEAST_SHEEN, None]
    chosen = pixels[np.arange(len(pixels))[:, None], np.hstack([by_level, by_sheen])]
    # A sample that is burnt out to white tells nothing about the light, and stays white.
    levels = np.where(chosen.min(2, keepdims=True) < BURNT, np.minimum(chosen / gains, 255), 255)
    return [
        [(red, green, blue) for red, green, blue in face] for face in levels.astype(int).tolist()
    ]


def _clues(
    face: Detection,
    body: Rgb,
    pale_pips: bool | None,
    darkest: Rgb,
    pale: Rgb,
    palest: Rgb,
    rim: Rgb,
) -> Clues:
    if pale_pips:
        # The very brightest site may be a glint, unless it is the one pip.
        return Clues(palest if face.value == 1 else pale, False, rim)
    dark = max(darkest) < _BLACK_PIP * max(body) and max(pale) < _GLINT * max(body)
    return Clues(None, dark and pale_pips is False, rim)


def _pixels(picture: Picture, places: Array) -> Array:
    """Return red, green and blue at places whose last axis but one holds x and y."""
    height, width = picture.shape[:2]
    whole = np.maximum((places + 0.5).astype(np.intp), 0)
    columns, rows = (
        np.minimum(whole[..., 0, :], width - 1),
        np.minimum(whole[..., 1, :], height - 1),
    )
    return np.asarray(picture.reshape(-1, 3).take(rows * width + columns, 0)[..., ::-1])


def _weakest(colours: Array) -> Array:
    """This is several times quicker than a reduction along so short an axis."""
    return np.asarray(np.minimum(np.minimum(colours[..., 0], colours[..., 1]), colours[..., 2]))


def _strongest(colours: Array) -> Array:
    return np.asarray(np.maximum(np.maximum(colours[..., 0], colours[..., 1]), colours[..., 2]))


def _middle(samples: Array) -> Array:
    """This is the median, give or take one place, at a fifth of the cost of numpy's."""
    return np.asarray(np.sort(samples, 0)[len(samples) // 2])


def _sides(picture: Picture, faces: Sequence[Detection]) -> list[Array]:
    """Sample each die's sides, where they show between the top face and the foot."""
    if not faces:
        return []
    edges = np.array([face.axes for face in faces]) @ _OUTLINE
    centres, leans = np.array([(face.centre, face.lean) for face in faces]).swapaxes(0, 1)[
        ..., None
    ]
    to_foot = -leans * np.array([face.width for face in faces])[:, None, None]
    showing = -(leans * edges).sum(1) > _LEAST_SIDE * np.hypot(edges[:, 0], edges[:, 1])
    places = np.stack([edges + centres + share * to_foot for share in _DOWN_A_SIDE], 1)
    pixels = _pixels(picture, places)
    return [own[:, shown].reshape(-1, 3) for own, shown in zip(pixels, showing, strict=True)]


def _edges_on_dark(picture: Picture, centres: Array, axes: Array) -> list[Array]:
    """Sample each die's very edge, which a dark floor dims under the ceiling without tinting it."""
    edges = _pixels(picture, centres[..., None] + axes @ _EDGE)
    floors = _middle(_strongest(_pixels(picture, centres[..., None] + axes @ _FLOOR)).T)
    return [edge if floor < _LIT else edge[:0] for edge, floor in zip(edges, floors, strict=True)]


def _lit(samples: Array) -> Array:
    """Return the samples that are neither in the dark nor burnt out."""
    highest = _strongest(samples)
    middle = samples @ np.ones(3) - highest - _weakest(samples)
    return np.asarray(samples[(highest > _LIT) & ((highest < BURNT) | (middle < _UNBURNT))])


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
    whites = np.sort(np.where(own, _weakest(rims) * strengths / np.maximum(along, 1e-6), np.inf))
    white = whites[np.arange(len(whites)), own.sum(1) // 4]
    coloured = strengths[:, 0] > _LEAST_TINT * bodies.max(1) + 1e-3
    return np.where(coloured & (own.mean(1) > 0.5), np.maximum(bodies.min(1) - white, 0), 0)


def _half_burnt(top: Rgb, outer: Array) -> Rgb | None:
    """Round a white top, two channels may burn out while the third shows a strong colour."""
    strong = outer[((outer >= BURNT).sum(1) == 2) & (_weakest(outer) < _STRONG_COLOUR)]
    if min(top) < _PURE_WHITE or len(strong) < max(_FEWEST_SAMPLES, len(_lit(outer)) / 2):
        return None
    red, green, blue = _middle(strong).tolist()
    return red, green, blue


def _unburnt(top: Rgb, rim: Rgb, lit: Array, gains: Array) -> Rgb | None:
    """Return the colour that rim and sides show, or None if they are burnt out too."""
    if len(lit) < _FEWEST_SAMPLES:
        return None
    # Near the ceiling every colour pales, so the truth lies among the stronger samples.
    # A tinted top vouches for their hue. A white one does not, and they may be a neighbour's.
    lit = lit[np.argsort(_weakest(lit) / _strongest(lit))]
    side = _middle(lit[: len(lit) // 2 if min(top) < _PURE_WHITE else None])
    colour = at_level(side.tolist(), _UNBURNT)
    shade, top_shade = Shade.of(colour), Shade.of(top)
    if shade.saturation < _COLOURLESS:
        return colour if top_shade.saturation < _FAINT_TINT else None
    if min(top) < _PURE_WHITE:
        if shade.turn_to(top_shade) > _SAME_HUE:
            return None  # All that was left unburnt is the floor.
        return at_level(np.minimum(colour, at_level(top / gains, _UNBURNT)), _UNBURNT)
    if max(rim) < BURNT and Shade.of(rim).saturation < _NO_TINT:
        return at_level(rim, _UNBURNT)
    # The top does not bear the sides out, and a white die's sides take on the floor's colour.
    return at_level(np.where(side == side.min(), 1 + side / side.max(), 2), 255)


def _under_glare(picture: Picture, face: Detection, top: Rgb, rim: Rgb, gains: Array) -> Rgb | None:
    """Return the rim's colour if a reflection has turned the top grey, and else None."""
    if (glare := Shade.of(top)).saturation >= _COLOURLESS:
        return None
    own = Shade.of(rim)
    if own.saturation < glare.saturation + _COLOURLESS or own.light > _RIM_BY_GLARE * glare.light:
        return None
    floor = _middle(_pixels(picture, face.centre[:, None] + face.axes @ _FLOOR))
    ground = Shade.of(tuple(floor.tolist()))
    if ground.saturation > _FAINT_TINT and own.turn_to(ground) < _SAME_HUE:
        return None  # The outline may be too large, and its rim on the floor.
    return at_level(rim / gains, min((rim / gains).max(), _UNBURNT))


def _darkened(colour: Rgb, top: Rgb, rim: Array, sides: Array) -> Rgb:
    """Take the sheen from a black die, which has no tint to measure it by."""
    level = int(_middle(_strongest(sides if len(sides) >= _FEWEST_SAMPLES else rim)))
    matt = max(_DARK, _SIDE_LIGHT * level) / max(top) * max(colour)
    return at_level(colour, min(max(colour), matt, _PALEST_UNDER_PALE_PIPS))
