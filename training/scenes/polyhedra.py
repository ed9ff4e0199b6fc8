"""Numeral dice, from the d4 to the d20, which the reader notices but cannot read."""

import itertools

import cv2
import numpy as np
from numpy.random import Generator

from vision.dice import Array
from vision.synthetic.camera import turn
from vision.synthetic.emblems import lettering
from vision.synthetic.paint import any_colour, blend, cloud, dim, hsv, linear, soften

_GOLDEN = (1 + 5**0.5) / 2


def _signed(*points: tuple[float, float, float]) -> Array:
    """The points with every choice of signs, and their axes rolled."""
    signs = np.array(list(itertools.product((-1, 1), repeat=3)))
    rolled = [np.roll(point, shift) * signs for point in points for shift in range(3)]
    return np.asarray(np.unique(np.vstack(rolled), axis=0))


_FIFTHS = np.arange(10) * np.pi / 5
_SOLIDS = (
    # The directions of its faces, its width over their distance, and the room for a numeral.
    (np.array([(1, 1, 1), (1, -1, -1), (-1, 1, -1), (-1, -1, 1)]), 5.2, 1.7),
    (_signed((1, 1, 1)), 2.9, 1.25),
    (np.c_[np.cos(_FIFTHS), np.sin(_FIFTHS), 0.8 * (-1) ** np.arange(10)], 2.9, 1.15),
    (_signed((0, 1, _GOLDEN)), 2.5, 1.05),
    (_signed((1, 1, 1), (0, _GOLDEN, 1 / _GOLDEN)), 2.5, 0.8),
)


def any_polyhedron(rng: Generator, side: int) -> tuple[Array, Array]:
    """Its colour and its cover, on a square of `side` pixels."""
    directions, width, room = _SOLIDS[rng.integers(len(_SOLIDS))]
    normals = _resting(rng, directions / np.linalg.norm(directions, axis=1, keepdims=True))
    scale = 0.85 * side / width
    y, x = (np.indices((side, side)) - side / 2) / scale
    nx, ny, nz = normals.T[..., None, None]
    heights = (1 - nx * x - ny * y) / nz
    tops = np.where(nz > 0, heights, np.inf)
    cover = tops.min(0) > np.where(nz < 0, heights, -np.inf).max(0)
    facet = tops.argmin(0)

    lamp = rng.normal((0, 0, 0.7), 0.35)
    shades = np.clip(normals @ lamp, 0.1, 1) * rng.uniform(0.7, 1.2, len(normals)) + rng.random()
    colour = np.full((side, side, 3), linear(any_colour(rng)), np.float32)
    dim(colour, cv2.exp(cloud(rng, colour.shape, rng.uniform(4, 20)) * rng.random() ** 2 * 0.5))
    ink = linear(hsv(45, rng.random() ** 3, rng.choice([0.1, 0.95])))
    if rng.random() < 0.15:
        ink = linear(any_colour(rng))
    size, numerals = room * scale * rng.uniform(0.8, 1.15), np.zeros((side, side), np.float32)
    for index in np.flatnonzero(normals[:, 2] > 0.15):
        numerals += _numeral(rng, normals[index], scale, size, side) * (facet == index)
    blend(colour, ink, numerals)
    # Under a broad lamp the facets hardly differ, and rounded edges catch or lose the light.
    shading = (shades[facet] / shades.max()) ** rng.uniform(0.15, 1.5)
    dim(colour, soften(shading.astype(np.float32), rng.uniform(0, 2.5)))
    edges = cv2.morphologyEx(facet.astype(np.uint8), cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    glint = soften((edges > 0).astype(np.float32), 1) * rng.random() ** 3
    blend(colour, np.full(3, rng.choice([0.0, 1.0, 1.0]), np.float32), glint)
    return cv2.blur(colour, (2, 2)), cv2.blur(cover.astype(np.float32), (2, 2))


def _resting(rng: Generator, normals: Array) -> Array:
    """On one face, and seen a little from the side."""
    down = normals[0]
    across = np.cross(down, (0.3, 0.5, 0.8))
    across /= np.linalg.norm(across)
    upright = np.array([across, np.cross(across, down), -down])
    return np.asarray(normals @ upright.T @ turn(rng.normal(size=3), rng.uniform(0.01, 0.5)))


def _numeral(rng: Generator, normal: Array, scale: float, size: float, side: int) -> Array:
    stencil = lettering(rng, str(rng.integers(1, rng.choice([10, 21, 100]))), 0.6)
    across = np.cross(normal, rng.normal(size=3))
    across /= np.linalg.norm(across)
    axes = np.c_[across, np.cross(normal, across)][:2] * size / len(stencil)
    placing = np.c_[axes, side / 2 + normal[:2] * scale - axes.sum(1) * len(stencil) / 2]
    smooth = cv2.blur(stencil, (3, 3)).astype(np.float32) / 255
    return cv2.warpAffine(smooth, placing, (side, side))
