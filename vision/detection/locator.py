"""Finds places that look like a die's top face, or a finger, at one scale."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision import nets
from vision.dice import Array, Picture

_LEAST_HEAT = 0.22
_MULTIPLE = 16


@dataclass(frozen=True, eq=False)
class Candidate:
    centre: Array
    width: float
    heat: float

    @cached_property
    def place(self) -> complex:
        """The centre, in the form in which distances are quickest."""
        return complex(*self.centre.tolist())


@dataclass(frozen=True)
class Located:
    candidates: list[Candidate]
    """The likeliest first."""
    fingers: Array
    """The log odds of a finger, in a grid over the picture."""


class Locator:
    def __init__(self) -> None:
        self._net = nets.load_net("locator")

    def locate(self, picture: Picture, zoom: float) -> Located:
        """Finds dice that are 10 to 45 pixels wide once the picture is zoomed."""
        height, width = picture.shape[:2]
        size = (max(1, round(width * zoom)), max(1, round(height * zoom)))
        small = nets.resized(picture, size)
        gain = max(1.0, 235 / (int(cv2.blur(small, (5, 5)).max()) + 20))
        below, after = -size[1] % _MULTIPLE, -size[0] % _MULTIPLE
        padded = cv2.copyMakeBorder(small, 0, below, 0, after, cv2.BORDER_REPLICATE)
        self._net.setInput(cv2.dnn.blobFromImage(padded, gain / 255, mean=(127.5 / gain,) * 3))
        answer = self._net.forward()[0]
        cell = nets.STRIDE * np.array([width, height]) / size
        columns, rows = (max(1, length // nets.STRIDE) for length in size)
        return Located(_peaks(answer, cell), answer[nets.FINGER, :rows, :columns].copy())


def _peaks(answer: Array, cell: Array) -> list[Candidate]:
    heat = nets.sigmoid(answer[nets.HEAT])
    peaks = (heat > _LEAST_HEAT) & (heat == cv2.dilate(heat, np.ones((3, 3), np.uint8)))
    rows, columns = np.nonzero(peaks)
    here = answer[:, rows, columns]
    centres = (here[nets.OFFSET].T + np.c_[columns, rows] + 0.5) * cell - 0.5
    widths = nets.USUAL_WIDTH * np.exp(here[nets.LOG_WIDTH]) * cell[0] / nets.STRIDE
    found = map(Candidate, centres, widths.tolist(), heat[rows, columns].tolist())
    return sorted(found, key=lambda candidate: -candidate.heat)
