"""Finds places that look like a die's top face, or a finger, at one scale."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision import nets
from vision.arrays import Array
from vision.dice import Picture, Spot

_LEAST_HEAT = 0.22
_MULTIPLE = 16
_LEAST_FINGER = 0.9


@dataclass(frozen=True, eq=False)
class Candidate:
    centre: Array
    width: float
    heat: float


@dataclass(frozen=True)
class Glance:
    candidates: list[Candidate]
    """The likeliest first."""
    fingers: list[Spot]


class Locator:
    def __init__(self) -> None:
        self._net = nets.load_net("locator")

    def glance(self, picture: Picture, zoom: float) -> Glance:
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
        return Glance(_peaks(answer, cell), _fingers(answer, cell))


def _peaks(answer: Array, cell: Array) -> list[Candidate]:
    heat = nets.sigmoid(answer[nets.HEAT])
    peaks = (heat > _LEAST_HEAT) & (heat == cv2.dilate(heat, np.ones((3, 3), np.uint8)))
    found = []
    for row, column in np.argwhere(peaks):
        here = answer[:, row, column]
        centre = (here[nets.OFFSET] + (column + 0.5, row + 0.5)) * cell - 0.5
        width = nets.USUAL_WIDTH * np.exp(here[nets.LOG_WIDTH]) * cell[0] / nets.STRIDE
        found.append(Candidate(centre, float(width), float(heat[row, column])))
    return sorted(found, key=lambda candidate: -candidate.heat)


def _fingers(answer: Array, cell: Array) -> list[Spot]:
    skin = (nets.sigmoid(answer[nets.FINGER]) > _LEAST_FINGER).astype(np.uint8)
    _, _, stats, centres = cv2.connectedComponentsWithStats(skin)
    return [
        Spot(float((x + 0.5) * cell[0]), float((y + 0.5) * cell[1]), float(area**0.5 * cell[0]))
        for area, (x, y) in zip(stats[1:, cv2.CC_STAT_AREA], centres[1:], strict=True)
    ]
