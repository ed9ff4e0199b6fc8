"""A die's own colour, freed from the light of the moment and from the lamp's reflection."""

from collections.abc import Sequence

import numpy as np

from vision.colours.shades import BURNT
from vision.dice import Array, Picture, Rgb
from vision.faces.pips import SIDE

_GAMMA = 2.2
_LIGHT = np.linspace(0, 1, 256) ** _GAMMA
_ACROSS, _DOWN = np.abs(np.indices((SIDE, SIDE)) - (SIDE - 1) / 2) * 2 / SIDE
_RIM = np.flatnonzero(np.abs((_ACROSS**4 + _DOWN**4) ** 0.25 - 0.93) < 0.08)[::5]
_LESS_GREY = np.eye(3) - 1 / 3
_LEAST_TINT = 0.15
_SAME_TINT = 0.94


def body_colours(tops: Sequence[Rgb], faces: Sequence[Picture], gains: Array) -> list[Rgb]:
    """`gains` say how much brighter blue, green and red are than in the empty picture."""
    if not tops:
        return []
    seen, gains = np.array(tops), gains[::-1]
    burnt = seen >= BURNT
    # A burnt-out channel stays at its ceiling, which tells the sorter not to trust it.
    gains = gains / np.where(burnt.any(1), gains[seen.argmax(1)], 1)[:, None]
    rims = np.array([face.reshape(-1, 3).take(_RIM, 0) for face in faces])[..., ::-1]
    bodies = _LIGHT[seen] / gains**_GAMMA
    sheens = _sheens(bodies, _LIGHT[rims] / gains[:, None] ** _GAMMA)
    own = np.maximum(bodies - sheens[:, None], 0)
    own /= np.where(burnt.any(1), own.max(1) + 1e-6, 1)[:, None]
    own = np.minimum(own, 1) ** (1 / _GAMMA)
    return [(red, green, blue) for red, green, blue in np.rint(255 * own).astype(int).tolist()]


def _sheens(bodies: Array, rims: Array) -> Array:
    """How much white light each top face mirrors.

    A flat top can mirror the lamp from edge to edge, which turns red to pink and yellow to cream.
    The rounded rim faces another way, and keeps its colour.
    """
    tints, rim_tints = bodies @ _LESS_GREY, rims @ _LESS_GREY
    strengths = np.linalg.norm(tints, axis=1, keepdims=True) + 1e-6
    # White light leaves the tint as it is, so the rim's is the same. The floor's is another.
    along = (rim_tints @ (tints / strengths)[..., None])[..., 0]
    same_hue = along > _SAME_TINT * np.sqrt((rim_tints * rim_tints) @ np.ones(3))
    own = same_hue & (along > 0.45 * strengths) & (along < 1.5 * strengths)
    palest = np.minimum(np.minimum(rims[..., 0], rims[..., 1]), rims[..., 2])
    whites = np.sort(np.where(own, palest * strengths / np.maximum(along, 1e-6), np.inf))
    white = whites[np.arange(len(whites)), own.sum(1) // 4]
    coloured = strengths[:, 0] > _LEAST_TINT * bodies.max(1) + 1e-3
    return np.where(coloured & (own.mean(1) > 0.5), np.maximum(bodies.min(1) - white, 0), 0)
