"""A frame shrunk for watching, and masks over its grid of cells."""

import math
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Self

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.dice import Array, Picture

CELLS = 96 * 72  # A picture of any shape is cut into about this many. A die is five across.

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


_DARK = 24  # grey levels added before the logarithm, against noise in the dark
_GAIN = 100  # steps for each factor of e in brightness, so that white fits in a byte
_LOG = np.rint(_GAIN * np.log(1 + np.arange(256) / _DARK)).astype(np.uint8)
_STEPS_A_LEVEL = (_GAIN / (np.arange(256) + _DARK)).astype(np.float32)
_BAND = 9  # pixels over which an even change is light, not dice


@dataclass(frozen=True, eq=False)
class SmallFrame:
    """Two pixels a cell. Most frames show nothing new, so the rest is worked out on demand."""

    pixels: Picture
    grey: Array
    steps: Array
    """The grey in logarithmic steps."""
    relief: Array
    """Fine detail without the light that falls on it, in logarithmic steps about 128."""

    @classmethod
    def of(cls, picture: Picture) -> Self:
        height, width = picture.shape[:2]
        scale = math.sqrt(CELLS / (width * height))
        size = 4 * max(8, round(width * scale)), 4 * max(8, round(height * scale))
        # Sampled, not averaged, so that a larger camera costs no more.
        small = halved(cv2.resize(picture, size, interpolation=cv2.INTER_NEAREST))
        grey = cv2.GaussianBlur(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), (3, 3), 0)
        relief = steps = cv2.LUT(grey, _LOG)
        # Rows, then columns: mains flicker under a rolling shutter lies in bands either way.
        for band in (_BAND, 1), (1, _BAND):
            relief = cv2.addWeighted(relief, 1, cv2.blur(relief, band), -1, 128)
        return cls(small, grey, steps, relief)

    @property
    def cells(self) -> tuple[int, int]:
        return self.grey.shape[0] // 2, self.grey.shape[1] // 2

    @cached_property
    def colour(self) -> Picture:
        """One pixel a cell."""
        return halved(self.pixels)

    @cached_property
    def steps_a_level(self) -> Array:
        """What one grey level of noise does to the relief at each pixel."""
        return cv2.LUT(self.grey, _STEPS_A_LEVEL)

    @cached_property
    def contrast(self) -> Array:
        """The range round each pixel, in the relief's steps."""
        return cv2.morphologyEx(self.steps, cv2.MORPH_GRADIENT, square(3))
