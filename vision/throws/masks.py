"""The coarse grid on which the tray is watched."""

from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.arrays import Array

CELLS = 96 * 72
"""A picture of any size and shape is cut into about this many. A die is five across."""

Mask = NDArray[np.bool_]


@cache
def square(side: int) -> NDArray[np.uint8]:
    return np.ones((side, side), np.uint8)


def halved(pixels: Array) -> Array:
    return cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def grown(mask: Mask, cells: int) -> Mask:
    if not np.count_nonzero(mask):  # as most are, most of the time
        return mask
    return cv2.dilate(mask.view(np.uint8), square(2 * cells + 1)).view(np.bool_)


def joined_to(mask: Mask, cell: tuple[int, int]) -> Mask:
    """The part of the mask that holds this x and y."""
    return np.asarray(cv2.floodFill(mask.astype(np.uint8), None, cell, (2,))[1] == 2)


def joined_to_edge(mask: Mask) -> Mask:
    """The parts of the mask that reach the edge of the picture."""
    framed = cv2.copyMakeBorder(mask.view(np.uint8), 1, 1, 1, 1, cv2.BORDER_CONSTANT, value=(1,))
    cv2.floodFill(framed, None, (0, 0), (2,))
    return np.asarray(framed[1:-1, 1:-1] == 2)
