"""What differs between frames by more than noise, changing light and a shaking camera explain."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array
from vision.throws.glance import Glance
from vision.throws.masks import Mask, halved
from vision.throws.shake import steadied

_LEAST_CHANGE = 3.5  # grey levels
_NOISE_MARGIN = 12.0  # times the mean change of the quieter pixels: about five deviations
_EDGE_SLACK = 0.16  # of the local contrast: what a third of a pixel of shake does to an edge
_STRAY = 2  # pixels that may differ through a glint, or the encoder's doing

_SLIGHT = 120  # pixels
_SHAKY_FOR = 5.0  # seconds
_TRY_AGAIN = 0.3  # seconds


@dataclass(frozen=True, slots=True, eq=False)
class Motion:
    any: Mask
    change: Array
    limit: Array

    @property
    def sharp(self) -> Mask:
        """The part that is more than the passing edge of a soft shadow would cause."""
        return _crowds(cv2.subtract(self.change, self.limit) > self.limit)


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
        count = np.count_nonzero(moved := change > limit)
        # Steadying is the dearest step, and a camera on a mast seldom needs it.
        shaky = at - self._shaken_at < _SHAKY_FOR or at - self._tried_at > _TRY_AGAIN
        strays = _STRAY
        if count > strays and (shaky or count < _SLIGHT):
            steady = steadied(glance, self.anchor, hand)
            change = cv2.min(change, cv2.absdiff(steady, self.anchor.relief))
            unsteadied, count = count, np.count_nonzero(moved := change > limit)
            self._tried_at = at
            if count < unsteadied / 3:
                # Pips are finer than the glance, and flicker as they cross its pixels.
                self._shaken_at, strays = at, max(_STRAY, int(unsteadied) // 50)
        if count <= strays or not (cells := _crowds(moved)).any():
            return None
        return Motion(cells, change, limit)


def _limit(anchor: Glance, change: Array) -> Array:
    """The change that each pixel may show. The noise is measured afresh on every frame."""
    levels = (change[1::7, 1::7] / anchor.steps_a_level[1::7, 1::7]).ravel()
    levels.sort()
    quieter = levels[: levels.size * 2 // 3]
    least = max(_LEAST_CHANGE, _NOISE_MARGIN * cv2.mean(quieter)[0])
    noise = cv2.convertScaleAbs(anchor.steps_a_level, alpha=least)
    return cv2.addWeighted(noise, 1, anchor.contrast, _EDGE_SLACK, 1)


def _crowds(pixels: Mask) -> Mask:
    """The cells of these pixels, less the strays."""
    counts = halved(pixels.view(np.uint8) * np.uint8(4))
    return np.asarray((counts > 0) & (cv2.boxFilter(counts, -1, (3, 3), normalize=False) > _STRAY))
