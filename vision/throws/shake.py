"""Takes a camera's shake out of a frame, at a tenth of the cost of OpenCV's image alignment."""

import cv2
import numpy as np

from vision.arrays import Array
from vision.throws.glance import Glance
from vision.throws.masks import Mask

_EDGE = 12  # of the contrast
_MOST_EDGES = 200
_CLOSE_ENOUGH = 0.25  # pixels
_REACHES = (2.5, 1.2, 0.6)
"""Pixels. At each step, an edge that seems further out than this has moved by itself."""


def steadied(glance: Glance, anchor: Glance, hand: Mask) -> Array:
    """The glance's relief as the anchor's camera would have seen it."""
    across, down, turn = _shake(glance, anchor, hand)
    return cv2.warpAffine(
        glance.relief,
        np.array([[1, -turn, across], [turn, 1, down]]),
        glance.relief.shape[::-1],
        anchor.relief.copy(),  # the margin has nothing to be compared with, and counts as the same
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_TRANSPARENT,
    )


def _shake(glance: Glance, anchor: Glance, hand: Mask) -> Array:
    """Lucas-Kanade steps on a sample of the edges."""
    edges = np.flatnonzero((anchor.contrast[2:-2:2, 2:-2:2] > _EDGE) & ~hand[1:-1, 1:-1])
    edges = edges[:: 1 + len(edges) // _MOST_EDGES]
    shake = np.zeros(3, np.float32)
    if not edges.size:
        return shake
    width = anchor.relief.shape[1]
    y, x = (2 * each + 2 for each in np.divmod(edges, hand.shape[1] - 2))
    around = np.add.outer((0, -1, 1, -width, width), y * width + x)
    before, left, right, up, down = anchor.relief.take(around).astype(np.float32)
    by_x, by_y = (right - left) / 2, (down - up) / 2
    x, y = x[None].astype(np.float32), y[None].astype(np.float32)
    slopes = np.vstack([by_x, by_y, by_y * x - by_x * y])
    steepness = np.hypot(by_x, by_y) + 2
    for reach in _REACHES:
        places = x + (shake[0] - shake[2] * y), y + (shake[1] + shake[2] * x)
        change = before - cv2.remap(glance.relief, *places, cv2.INTER_LINEAR)[0]
        heard = slopes * (np.abs(change) < reach * steepness)
        step = np.linalg.solve(heard @ slopes.T + np.eye(3), heard @ change)
        shake += step
        if np.abs(step) @ (1, 1, width) < _CLOSE_ENOUGH:
            break
    return shake
