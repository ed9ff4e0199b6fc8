"""Runs the locator net, which marks dice and fingers at one scale."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision import nets
from vision.dice import Array
from vision.sampling import Pyramid, Window, resized

_LEAST_HEAT = 0.22  # chance of a top face: low, since the classifier weeds out the rest
_MULTIPLE = 16  # pixels: the net halves its input four times
_WHITE, _NOISE = 235, 20  # grey levels: a dim picture is brightened to the one, less the other


@dataclass(frozen=True, eq=False)
class Candidate:
    """A place that may be a top face. Lengths are pixels of the whole picture."""

    centre: Array
    width: float
    heat: float

    @cached_property
    def place(self) -> complex:
        """The centre, in the form in which distances are quickest."""
        return complex(*self.centre.tolist())

    def astray_from(self, other: "Candidate") -> float:
        """The greater of their distance, in widths, and the log of the ratio of their sizes."""
        shift = abs(self.place - other.place) / self.width
        return max(shift, abs(math.log(self.width / other.width)))


@dataclass(frozen=True)
class Located:
    candidates: list[Candidate]
    """The likeliest come first."""
    maps: Array
    """The net's outputs, such as `nets.FINGER`, as log odds in a grid over the window."""


class Locator:
    def __init__(self) -> None:
        self._net = nets.load_net("locator")

    def locate(self, pyramid: Pyramid, window: Window, zoom: float) -> Located:
        """Find dice that are 10 to 45 pixels wide once the window is zoomed."""
        level = pyramid.level(1 / zoom)
        scale = np.divide(level.shape[1::-1], pyramid.size)
        low, high = np.floor(window[:2] * scale), np.ceil(window[2:] * scale)
        width, height = np.maximum(np.rint((high - low) / scale * zoom), 1).astype(int).tolist()
        small = resized(
            level[int(low[1]) : int(high[1]), int(low[0]) : int(high[0])], (width, height)
        )
        gain = max(1.0, _WHITE / (int(cv2.blur(small, (5, 5)).max()) + _NOISE))
        below, after = -height % _MULTIPLE, -width % _MULTIPLE
        padded = cv2.copyMakeBorder(small, 0, below, 0, after, cv2.BORDER_REPLICATE)
        self._net.setInput(cv2.dnn.blobFromImage(padded, gain / 255, mean=(127.5 / gain,) * 3))
        answer = self._net.forward()[0]
        cell = nets.STRIDE * (high - low) / scale / (width, height)
        columns, rows = (max(1, length // nets.STRIDE) for length in (width, height))
        return Located(_peaks(answer, low / scale, cell), answer[:, :rows, :columns].copy())


def _peaks(answer: Array, corner: Array, cell: Array) -> list[Candidate]:
    heat = nets.sigmoid(answer[nets.HEAT])
    peaks = (heat > _LEAST_HEAT) & (heat == cv2.dilate(heat, np.ones((3, 3), np.uint8)))
    rows, columns = np.nonzero(peaks)
    here = answer[:, rows, columns]
    centres = corner + (here[nets.OFFSET] + (columns, rows) + 0.5).T * cell - 0.5
    widths = nets.USUAL_WIDTH * np.exp(here[nets.LOG_WIDTH]) * cell[0] / nets.STRIDE
    found = map(Candidate, centres, widths.tolist(), heat[rows, columns].tolist())
    return sorted(found, key=lambda candidate: -candidate.heat)
