"""A frame shrunk for watching, and whether anything moved between two of them."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import cv2
import numpy as np

from vision.arrays import Array
from vision.dice import Picture
from vision.throws.masks import CELLS, Mask, square

_DARK = 24  # added before the logarithm, so that noise in the dark does not swamp all else
_GAIN = 100  # steps of relief for each factor of e in brightness
_LOG = np.rint(_GAIN * np.log(1 + np.arange(256) / _DARK)).astype(np.uint8)
_STEPS_A_LEVEL = (_GAIN / (np.arange(256) + _DARK)).astype(np.float32)

_LEAST_CHANGE = 3.5  # grey levels
_NOISE_MARGIN = 6.0  # times the mean change of the quieter pixels
_EDGE_SLACK = 0.16  # of the local contrast: what a third of a pixel of shake does to an edge
_BAND = 9  # pixels over which an even change is light, not dice
_LEAST_SHAKE = 0.04  # cells
_EDGE = 12  # of Sobel's slope, which counts eight for a step a cell
_MOST_EDGES = 400


def shrink(picture: Picture) -> Picture:
    """The picture at two pixels a cell, sampled so that a larger camera costs no more."""
    height, width = picture.shape[:2]
    scale = math.sqrt(CELLS / (width * height))
    across, down = max(8, round(width * scale)), max(8, round(height * scale))
    return _halved(cv2.resize(picture, (4 * across, 4 * down), interpolation=cv2.INTER_LINEAR))


@dataclass(frozen=True, slots=True, eq=False)
class Motion:
    any: Mask
    sharp: Mask
    """The part that is more than the passing edge of a soft shadow would cause."""


@dataclass(frozen=True, eq=False)
class Glance:
    """Most frames show nothing new, so the rest is worked out only when asked for."""

    small: Picture
    grey: Array
    relief: Array
    """The picture's fine detail without the light that falls on it; 128 where it is flat."""

    @classmethod
    def of(cls, picture: Picture) -> Self:
        small = shrink(picture)
        grey = cv2.GaussianBlur(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), (3, 3), 0)
        relief = cv2.LUT(grey, _LOG)
        # Rows, then columns: mains flicker under a rolling shutter lies in bands either way.
        for band in (_BAND, 1), (1, _BAND):
            relief = cv2.addWeighted(relief, 1, cv2.blur(relief, band), -1, 128)
        return cls(small, grey, relief)

    @property
    def cells(self) -> tuple[int, int]:
        return self.grey.shape[0] // 2, self.grey.shape[1] // 2

    @cached_property
    def colour(self) -> Picture:
        """One pixel a cell."""
        return _halved(self.small)

    def motion_since(self, earlier: Self, hand: Mask) -> Motion | None:
        """What differs by more than noise, changing light and a shaking camera explain."""
        change = cv2.absdiff(self.relief, earlier.relief)
        limit = earlier._limit(change)
        if not _is_any(change, limit):
            return None
        if (steadied := earlier._steady(self, hand)) is not None:
            change = cv2.min(change, cv2.absdiff(steadied, earlier.relief))
            if not _is_any(change, limit):
                return None
        return Motion(_crowds(change > limit), _crowds(cv2.subtract(change, limit) > limit))

    def _limit(self, change: Array) -> Array:
        levels = np.sort((change[1::7, 1::7] / self._steps_a_level[1::7, 1::7]).ravel())
        noise = 2 * float(levels[: levels.size * 2 // 3].mean())
        least = max(_LEAST_CHANGE, _NOISE_MARGIN * noise)
        return cv2.add(self._slack, cv2.convertScaleAbs(self._steps_a_level, alpha=least))

    @cached_property
    def _steps_a_level(self) -> Array:
        return cv2.LUT(self.grey, _STEPS_A_LEVEL)

    @cached_property
    def _slack(self) -> Array:
        contrast = cv2.morphologyEx(cv2.LUT(self.grey, _LOG), cv2.MORPH_GRADIENT, square(3))
        return cv2.convertScaleAbs(contrast, alpha=_EDGE_SLACK, beta=1)

    def _steady(self, later: Self, hand: Mask) -> Array | None:
        """The later relief as it would be had the camera kept still; None if it did.

        One Lucas-Kanade step on the edges, at a tenth of the cost of OpenCV's image alignment.
        """
        before, after = _halved(self.relief), _halved(later.relief)
        slope_x, slope_y = cv2.spatialGradient(before)
        edges = cv2.add(cv2.convertScaleAbs(slope_x), cv2.convertScaleAbs(slope_y))
        # Where the change is more than any shake could cause, something else is going on.
        places = np.flatnonzero((edges > _EDGE) & (cv2.absdiff(before, after) < edges // 4) & ~hand)
        places = places[:: 1 + len(places) // _MOST_EDGES]
        y, x = np.divmod(places, self.cells[1])
        by_x, by_y = slope_x.ravel()[places] / 8, slope_y.ravel()[places] / 8
        slopes = np.array([by_x, by_y, by_y * x - by_x * y])
        change = before.ravel()[places].astype(float) - after.ravel()[places]
        across, down, turn = np.linalg.solve(slopes @ slopes.T + np.eye(3), slopes @ change)
        if max(abs(across), abs(down), abs(turn) * max(self.cells)) < _LEAST_SHAKE:
            return None
        return cv2.warpAffine(
            later.relief,
            np.array([[1, -turn, 2 * across], [turn, 1, 2 * down]]),
            later.relief.shape[::-1],
            self.relief.copy(),  # the margin has nothing to be compared with, and counts as same
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_TRANSPARENT,
        )


def _is_any(change: Array, limit: Array) -> bool:
    return bool(np.count_nonzero(change > limit) > 2)


def _crowds(pixels: Mask) -> Mask:
    """The cells of these pixels, but for one or two alone: a glint, or the encoder's doing."""
    counts = _halved(pixels.view(np.uint8) * np.uint8(4))
    return np.asarray((counts > 0) & (cv2.boxFilter(counts, -1, (3, 3), normalize=False) > 2))


def _halved(pixels: Array) -> Array:
    return cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
