"""Tells hands from shadows and loose things, against the tray as it last lay clear."""

from dataclasses import dataclass
from enum import IntEnum

import cv2
import numpy as np

from vision.dice import Array, Picture
from vision.tracking.small_frame import CELLS, Mask, grown, joined_to, joined_to_edge, square

_NOISE = 9  # grey levels by which a webcam's cell differs from itself
_SAME = 0.13  # of the brightness: mains flicker and a lamp's fall-off stay within it
_STARK = 0.7  # of the brightness: more than a shadow's edge makes
_DEEPEST_SHADOW = 0.3  # of the light; a room's walls throw back at least so much
_FINGERTIP = 0.002 * CELLS  # cells, half a die
_PALM = 0.03 * CELLS  # cells, eight dice
_FINGER = 12  # cells long: over two dice, between which there would be a crease
_CREASE = 20  # grey levels from cell to cell, as at a pip or a die's edge
_OTHER_HUE = 0.04  # of the three channels' sum: more than a shadow shifts it
_HARDLY_KNOCKED = 0.5  # cells; a smaller shift shows only as thin lines
_ALL_ROUND, _PARTLY = 0.6, 0.25  # shares of an outline that are new edges, for a hand
_LAMP_SAMPLES = (15, 13)  # a grid, most of which misses any hand
_SAME_LAMP = 0.02  # of the brightness: too little to be worth correcting
_OUTLINE_SAMPLES = 60  # points, which give those shares to within a tenth
_OUTLINE = 14  # grey levels by which a thing's edge stands out, where a patch of light has none


@dataclass(frozen=True, slots=True, eq=False)
class Intruders:
    changed: Mask
    """Every cell that looks different."""
    solid: Mask
    """Those that no shadow explains."""
    hand: Mask
    """Solid things that reach in from outside the picture, with whatever they hold."""
    shade: Mask
    """Shadows that do."""
    vacated: Mask
    """Where something large was when the tray was taken for clear, and is no longer."""


class _Patch(IntEnum):
    HAND = 1
    VACATED = 2
    LIGHT_OR_DIE = 3


def intruders(now: Picture, clear: Picture, ghosts: bool = False) -> Intruders:
    """Find hands by outline and not by colour, so that a glove or a dice cup is a hand too.

    With `ghosts`, the clear picture may itself show a hand, whose place must not pass for one.
    """
    expected = _relit(clear, now)
    grey = cv2.cvtColor(now, cv2.COLOR_BGR2GRAY)
    change = _most(cv2.absdiff(now, expected))
    changed = change > _allowance(expected, _SAME)
    solid = changed & ~_is_shadow(now, grey, expected)
    reaching = joined_to_edge(changed)
    # A wrist that is the colour of the rim leaves its hand adrift.
    for cell in _skin_in(solid & ~reaching, grey):
        reaching |= joined_to(changed, cell)
    found = _patches(solid & reaching, now, expected, ghosts)
    unclear = found > _Patch.HAND.value
    if np.count_nonzero(unclear) > _PALM:
        # A hand that touches a patch of light has no outline of its own, but stands out more.
        stark = unclear & solid & (change > _allowance(expected, _STARK))
        found[_patches(stark, now, expected, ghosts) == _Patch.HAND.value] = _Patch.HAND
    hand, vacated = (grown(found == each.value, 1) for each in (_Patch.HAND, _Patch.VACATED))
    return Intruders(changed, solid, hand, reaching & ~solid, vacated)


def realigned(clear: Picture, now: Picture) -> Picture:
    """The clear tray as a knocked camera would see it, if that explains what looks like a hand."""
    old, new = (cv2.cvtColor(each, cv2.COLOR_BGR2GRAY).astype(np.float32) for each in (clear, now))
    size = old.shape[::-1]
    shift, _ = cv2.phaseCorrelate(old, new)
    if max(map(abs, shift)) < _HARDLY_KNOCKED:
        return clear
    move = np.array([[1, 0, shift[0]], [0, 1, shift[1]]])
    moved = np.asarray(cv2.warpAffine(clear, move, size, borderMode=cv2.BORDER_REPLICATE), np.uint8)
    before, after = (np.count_nonzero(intruders(now, each).hand) for each in (clear, moved))
    return moved if after < before / 2 else clear


def _patches(things: Mask, now: Picture, expected: Array, ghosts: bool) -> Array:
    """For each cell, the `_Patch` that it is part of, or 0."""
    found = np.zeros(things.shape, np.uint8)
    if np.count_nonzero(things):
        # A shaken rim shows as a thin line, which no finger is.
        thick = cv2.morphologyEx(things.view(np.uint8), cv2.MORPH_OPEN, square(3))
        for outline in cv2.findContours(thick, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
            cv2.drawContours(
                found, [outline], 0, (_what_is(outline, now, expected, ghosts),), cv2.FILLED
            )
    return found


def _skin_in(things: Mask, grey: Array) -> list[tuple[int, int]]:
    """A cell of each patch that is too long and plain to be dice."""
    if np.count_nonzero(things) < _PALM / 2:
        return []
    creases = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, square(2))
    plain = cv2.erode((things & (creases < _CREASE)).view(np.uint8), square(3))
    patches = cv2.findContours(plain, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    long = (each for each in patches if max(cv2.boundingRect(each)[2:]) > _FINGER)
    return [tuple(each[0, 0].tolist()) for each in long]


def _relit(clear: Picture, now: Picture) -> Array:
    """The clear tray under the present lamp and exposure, as most of the picture tells them."""
    new, old = (
        cv2.resize(each, _LAMP_SAMPLES, interpolation=cv2.INTER_NEAREST) for each in (now, clear)
    )
    gains = (new.reshape(-1, 3) + np.float32(1)) / (old.reshape(-1, 3) + np.float32(1))
    gains.sort(axis=0)
    lamp = gains[len(gains) // 2]
    if all(abs(gain - 1) < _SAME_LAMP for gain in lamp.tolist()):
        return clear
    return cv2.transform(clear, np.diag(lamp))


def _is_shadow(now: Picture, grey: Array, expected: Array) -> Mask:
    """Darker, and of the same hue."""
    light = cv2.divide(grey, cv2.cvtColor(expected, cv2.COLOR_BGR2GRAY), scale=255)
    shaded = cv2.multiply(expected, cv2.merge([light] * 3), scale=1 / 255)
    same_hue = _most(cv2.absdiff(now, shaded)) < _allowance(now, _SAME / 2)
    return np.asarray(same_hue & (light > 255 * _DEEPEST_SHADOW))


def _what_is(outline: Array, now: Picture, expected: Array, ghosts: bool) -> _Patch:
    area = cv2.contourArea(outline)
    if area < _FINGERTIP:
        return _Patch.LIGHT_OR_DIE
    x, y = outline.reshape(-1, 2).T
    inner = (x > 1) & (y > 1) & (x < now.shape[1] - 2) & (y < now.shape[0] - 2)
    if not inner.any() or (inner.all() and not _holds_skin(outline, now)):
        return _Patch.LIGHT_OR_DIE

    if ghosts and _runs_along_the_edge(x, y, now.shape):
        return _Patch.LIGHT_OR_DIE

    width = now.shape[1]
    sample = (y * width + x)[inner][:: 1 + len(x) // _OUTLINE_SAMPLES]
    places = np.add.outer((-2 * width, -2, 2, 2 * width), sample)

    pixels = np.stack([each.reshape(-1, 3).take(places, axis=0) for each in (now, expected)])
    most = pixels.max(axis=1)
    edge, old_edge = (most - pixels.min(axis=1)).max(axis=2)
    level, old_level = most.max(axis=2) + 1.0
    # A patch of light has no edge but those that it brightens, and the place where something used
    # to be has lost its own.
    brightened = old_edge * np.maximum(1, level / old_level)
    new_edges = edge > brightened + np.maximum(_OUTLINE, _SAME * level)
    outlined = np.count_nonzero(new_edges) / len(sample)
    if outlined > _ALL_ROUND:
        return _Patch.HAND
    # Where a shadow has lifted, a wall that it lay against gives it an edge along one side.
    hue, old_hue = (_hue(picture.reshape(-1, 3)[sample]) for picture in (now, expected))
    if np.abs(hue - old_hue).max() < _OTHER_HUE:
        return _Patch.LIGHT_OR_DIE
    # Dice may land where a hand was, and give that place some new edges among those it lost.
    lost_edges = old_edge > edge * np.maximum(1, old_level / level) + _OUTLINE
    if outlined > _PARTLY and not (ghosts and lost_edges.mean() > outlined):
        return _Patch.HAND
    return _Patch.VACATED if area > _PALM else _Patch.LIGHT_OR_DIE


def _runs_along_the_edge(x: Array, y: Array, shape: tuple[int, ...]) -> bool:
    """A piece of rim that an arm has uncovered does so, where a finger would point inwards."""
    depths = x.max(), shape[1] - x.min(), y.max(), shape[0] - y.min()
    return bool(min(depths) < min(_FINGER, max(np.ptp(x), np.ptp(y))) / 1.5)


def _holds_skin(outline: Array, now: Picture) -> bool:
    """A heap of dice, too, may be joined to the picture's edge by nothing but a shadow."""
    inside = cv2.drawContours(np.zeros(now.shape[:2], np.uint8), [outline], 0, (1,), cv2.FILLED)
    return bool(_skin_in(inside > 0, cv2.cvtColor(now, cv2.COLOR_BGR2GRAY)))


def _hue(pixels: Array) -> Array:
    channels = pixels.sum(axis=0) + 1.0
    return np.asarray(channels / channels.sum())


def _allowance(picture: Array, share: float) -> Array:
    return cv2.convertScaleAbs(_most(picture), alpha=share, beta=_NOISE)


def _most(picture: Array) -> Array:
    """The greatest of each pixel's three channels."""
    blue, green, red = cv2.split(picture)
    return cv2.max(cv2.max(blue, green), red)
