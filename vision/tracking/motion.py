"""Finds what differs between frames by more than noise, light and camera shake explain."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.dice import Array
from vision.tracking.small_frame import Mask, SmallFrame, halved

_LEAST_CHANGE = 3.5  # grey levels: a video encoder changes a still picture by nearly this much
_NOISE_MARGIN = 12.0  # times the mean change of the quieter pixels: about five deviations
_EDGE_SLACK = 0.16  # of the local contrast: what a third of a pixel of shake does to an edge
_STRAY = 2  # pixels that may differ through a glint, or the encoder's doing
_SLIGHT = 120  # pixels: a change smaller than one rolling die's is always tried as shake
_SHAKY_FOR = 5.0  # seconds after a shake in which every frame is steadied
_TRY_AGAIN = 0.3  # seconds between tries otherwise, since steadying is the dearest step
_EXPLAINED = 1 / 3  # of the change: if steadying leaves less, the camera shook
_LEFT_BY_SHAKE = 0.02  # of the change: pips are finer than a pixel, and flicker as they cross one
_MOST_LEFT_BY_DRIFT = 15  # pixels, a tenth of what a rolling die changes
_DRIFTED = 1.0  # pixels from the anchor; much further, and steadying would lose its hold
_EDGE = 12  # steps of contrast from which a pixel shows which way it has moved
_MOST_EDGES = 200  # are plenty to fit three figures
_CLOSE_ENOUGH = 0.25  # pixels, which is within `_EDGE_SLACK`
_REACHES = (2.5, 1.2, 0.6)  # pixels, at each step: an edge further out has moved by itself


@dataclass(frozen=True, slots=True, eq=False)
class Motion:
    any: Mask
    change: Array
    limit: Array

    @property
    def sharp(self) -> Mask:
        """The part that is more than the passing edge of a soft shadow would cause."""
        return _cells_of(cv2.subtract(self.change, self.limit) > self.limit)


class MotionSensor:
    """Compares each frame with an `anchor` that is left alone while all is still.

    So a die that creeps or rocks shows as well at 60 frames a second as at 10.
    """

    def __init__(self, anchor: SmallFrame) -> None:
        self.anchor = anchor
        self._shaken_at = self._tried_at = -math.inf

    def sense(self, small: SmallFrame, at: float, hand: Mask) -> Motion | None:
        change = cv2.absdiff(small.relief, self.anchor.relief)
        limit = _limit(self.anchor, change)
        count = np.count_nonzero(moved := change > limit)
        shaky = at - self._shaken_at < _SHAKY_FOR or at - self._tried_at > _TRY_AGAIN
        strays = _STRAY
        if count > strays and (shaky or count < _SLIGHT):
            shake = _shake(small, self.anchor, hand)
            steady = _steadied(small, self.anchor, shake)
            change = cv2.min(change, cv2.absdiff(steady, self.anchor.relief))
            unsteadied, count = count, np.count_nonzero(moved := change > limit)
            self._tried_at = at
            if count < _EXPLAINED * unsteadied:
                self._shaken_at = at
                strays = max(_MOST_LEFT_BY_DRIFT, int(_LEFT_BY_SHAKE * unsteadied))
                if count <= strays and math.hypot(*shake[:2]) > _DRIFTED:
                    self.anchor = small
        if count <= strays or not (cells := _cells_of(moved)).any():
            return None
        return Motion(cells, change, limit)


def _limit(anchor: SmallFrame, change: Array) -> Array:
    """The change that each pixel may show. The noise is measured afresh on every frame."""
    levels = (change[1::7, 1::7] / anchor.steps_a_level[1::7, 1::7]).ravel()
    levels.sort()
    quieter = levels[: levels.size * 2 // 3]
    least = max(_LEAST_CHANGE, _NOISE_MARGIN * cv2.mean(quieter)[0])
    noise = cv2.convertScaleAbs(anchor.steps_a_level, alpha=least)
    return cv2.addWeighted(noise, 1, anchor.contrast, _EDGE_SLACK, 1)


def _cells_of(pixels: Mask) -> Mask:
    """The cells of these pixels, less the strays."""
    counts = halved(pixels.view(np.uint8) * np.uint8(4))
    return np.asarray((counts > 0) & (cv2.boxFilter(counts, -1, (3, 3), normalize=False) > _STRAY))


def _steadied(small: SmallFrame, anchor: SmallFrame, shake: Array) -> Array:
    """Return the frame's relief as the anchor's camera would have seen it."""
    across, down, turn = shake
    return cv2.warpAffine(
        small.relief,
        np.array([[1, -turn, across], [turn, 1, down]]),
        small.relief.shape[::-1],
        anchor.relief.copy(),  # the margin has nothing to be compared with, and counts as the same
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_TRANSPARENT,
    )


def _shake(small: SmallFrame, anchor: SmallFrame, hand: Mask) -> Array:
    """Fit a shift and a turn by Lucas-Kanade, at a tenth of the cost of OpenCV's alignment."""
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
        change = before - cv2.remap(small.relief, *places, cv2.INTER_LINEAR)[0]
        inliers = slopes * (np.abs(change) < reach * steepness)
        step = np.linalg.solve(inliers @ slopes.T + np.eye(3), inliers @ change)
        shake += step
        if np.abs(step) @ (1, 1, width) < _CLOSE_ENOUGH:
            break
    return shake
