"""Picks a d4's sides from the shape net's grid.

From above, its three numerals lie so close that they make one peak, where the net blends their
leans. But each side is at a known angle to the corner that is up, which tells the true cells.
"""

import numpy as np

from vision.dice import Array

_TO_THE_CORNER = 1 / 3  # the cosine between a side and the direction that is up
_ERROR = 0.22  # of that cosine, and of the direction, as the net gives them
_LEAST_SCORE = 0.15  # heat times fit. From a steep slant no cell has it, as any corner may be up.
_OTHER_SIDE = 0.3  # cosine; two sides are at minus a third
_LEAST_FACING = 0.2  # cosine, under which nothing can be read


def d4_sides(heats: Array, leans: Array, ups: Array) -> tuple[list[int], Array, Array]:
    """Given the cells that may hold a numeral, return the best for each side, with lean and up."""
    across = heats @ ups / heats.sum()
    up = np.append(across, max(0, 1 - across @ across) ** 0.5)
    slants = np.hypot(*leans.T)[:, None]
    normals = np.hstack([leans * np.sinc(slants / np.pi), np.cos(slants)])
    towards = normals @ up
    misfits = (towards - _TO_THE_CORNER) ** 2 + ((ups - across) ** 2).sum(1)
    scores = heats * np.exp(-0.5 * misfits / _ERROR**2)
    outwards = normals - towards[:, None] * up
    outwards /= np.linalg.norm(outwards, axis=1, keepdims=True) + 1e-9
    normals = _TO_THE_CORNER * up + (1 - _TO_THE_CORNER**2) ** 0.5 * outwards
    cells: list[int] = []
    for n in np.argsort(-scores).tolist():
        usable = scores[n] > _LEAST_SCORE and normals[n, 2] > _LEAST_FACING
        if usable and all(normals[n] @ normals[other] < _OTHER_SIDE for other in cells):
            cells.append(n)
    slants = np.arccos(normals[cells, 2:].clip(max=1))
    return cells, normals[cells, :2] / np.sinc(slants / np.pi), np.tile(across, (len(cells), 1))
