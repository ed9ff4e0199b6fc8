"""What differs between frames by more than noise, changing light and a shaking camera explain."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array
from vision.throws.glance import Glance
from vision.throws.masks import Mask, halved

_LEAST_CHANGE = 3.5  # grey levels
_NOISE_MARGIN = 12.0  # times the mean change of the quieter pixels: about five deviations
_EDGE_SLACK = 0.16  # of the local contrast: what a third of a pixel of shake does to an edge
_STRAY = 2  # pixels that may differ through a glint, or the encoder's doing

_SLIGHT = 120  # pixels
_SHAKY_FOR = 5.0  # seconds
_TRY_AGAIN = 0.3  # seconds
_EDGE = 12  # of Sobel's slope, which counts eight for a step a cell
_MOST_EDGES = 400


@dataclass(frozen=True, slots=True, eq=False)
class Motion:
    any: Mask
    sharp: Mask
    """The part that is more than the passing edge of a soft shadow would cause."""


class MotionSensor:
    """Compares each frame with an `anchor` that is left alone while all is still.

    So a die that creeps or rocks shows as well at 60 frames a second as at 10.
    """

    def __init__(self, anchor: Glance) -> None:
        self.anchor = anchor
        self._shaken_at = self._tried_at = -math.inf

    def sense(self, glance: Glance, at: float, hand: Mask) -> Motion | None:
        change = cv2.absdiff(glance.relief, self.anchor.relief)
        limit = _limit(self.anchor, change)
        count = np.count_nonzero(change > limit)
        # Steadying is the dearest step, and a camera on a mast seldom needs it.
        shaky = at - self._shaken_at < _SHAKY_FOR or at - self._tried_at > _TRY_AGAIN
        if count > _STRAY and (shaky or count < _SLIGHT):
            change = cv2.min(change, _change_when_steadied(self.anchor, glance, hand))
            unsteadied, count = count, np.count_nonzero(change > limit)
            self._tried_at = at
            if count < unsteadied / 3:
                self._shaken_at = at
        if count <= _STRAY:
            return None
        return Motion(_crowds(change > limit), _crowds(cv2.subtract(change, limit) > limit))


def _limit(anchor: Glance, change: Array) -> Array:
    """The change that each pixel may show. The noise is measured afresh on every frame."""
    levels = (change[1::7, 1::7] / anchor.steps_a_level[1::7, 1::7]).ravel()
    levels.sort()
    quieter = levels[: levels.size * 2 // 3]
    least = max(_LEAST_CHANGE, _NOISE_MARGIN * cv2.mean(quieter)[0])
    noise = cv2.convertScaleAbs(anchor.steps_a_level, alpha=least)
    return cv2.addWeighted(noise, 1, anchor.contrast, _EDGE_SLACK, 1)


def _change_when_steadied(anchor: Glance, glance: Glance, hand: Mask) -> Array:
    """One Lucas-Kanade step on the edges, at a tenth of the cost of OpenCV's image alignment."""
    before, after = halved(anchor.relief), halved(glance.relief)
    slope_x, slope_y = cv2.spatialGradient(before)
    edges = cv2.add(cv2.convertScaleAbs(slope_x), cv2.convertScaleAbs(slope_y))
    # Where the change is more than any shake could cause, something else is going on.
    places = np.flatnonzero((edges > _EDGE) & (cv2.absdiff(before, after) < edges // 4) & ~hand)
    places = places[:: 1 + len(places) // _MOST_EDGES]
    y, x = np.divmod(places, anchor.cells[1])
    by_x, by_y = slope_x.ravel()[places] / 8, slope_y.ravel()[places] / 8
    slopes = np.array([by_x, by_y, by_y * x - by_x * y])
    change = before.ravel()[places].astype(float) - after.ravel()[places]
    across, down, turn = np.linalg.solve(slopes @ slopes.T + np.eye(3), slopes @ change)
    steadied = cv2.warpAffine(
        glance.relief,
        np.array([[1, -turn, 2 * across], [turn, 1, 2 * down]]),
        glance.relief.shape[::-1],
        anchor.relief.copy(),  # the margin has nothing to be compared with, and counts as the same
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_TRANSPARENT,
    )
    return cv2.absdiff(steadied, anchor.relief)


def _crowds(pixels: Mask) -> Mask:
    """The cells of these pixels, less the strays."""
    counts = halved(pixels.view(np.uint8) * np.uint8(4))
    return np.asarray((counts > 0) & (cv2.boxFilter(counts, -1, (3, 3), normalize=False) > _STRAY))
