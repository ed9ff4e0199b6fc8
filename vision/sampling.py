"""Shrinks pictures, and cuts small patches from them."""

import math

import cv2
import numpy as np

from vision.dice import Array, Picture

Window = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""


class Pyramid:
    """A picture and its halvings, each made once. Every step of a read samples from it."""

    def __init__(self, picture: Picture) -> None:
        self.picture = np.ascontiguousarray(picture)
        self.size = picture.shape[1], picture.shape[0]
        self._levels: list[Array] = [self.picture]

    def level(self, shrink: float) -> Picture:
        """Return the smallest halving that is shrunk by no more than this factor."""
        number = int(math.log2(max(1, min(shrink, *self.size))))
        while len(self._levels) <= number:
            last = self._levels[-1]
            self._levels.append(cv2.resize(last, (last.shape[1] // 2, last.shape[0] // 2)))
        return self._levels[number]

    def zoomed(self, zoom: float) -> Picture:
        width, height = (max(1, round(length * zoom)) for length in self.size)
        return resized(self.level(1 / zoom), (width, height))

    def at(self, points: Array, shrink: float) -> Picture:
        """Sample rows of points, given as x and y, from a halving."""
        level = self.level(shrink)
        places = ((points + 0.5) * np.divide(level.shape[1::-1], self.size) - 0.5).astype(
            np.float32
        )
        sampled = cv2.remap(
            level, places, np.empty(0), cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE
        )
        return np.asarray(sampled, np.uint8)

    def patches(self, centres: Array, axes: Array, places: Array, shrinks: Array) -> Picture:
        """Sample one square grid for each centre, at `centre + axes @ (place, place)`."""
        side = len(places)
        patches = np.empty((len(centres), side, side, 3), np.uint8)
        numbers = np.log2(np.maximum(shrinks, 1)).astype(int)
        for number in set(numbers.tolist()):
            level, own = self.level(2**number), numbers == number
            scale = np.divide(level.shape[1::-1], self.size)
            middles = ((centres[own] + 0.5) * scale - 0.5).astype(np.float32)
            steps = (axes[own] * scale[:, None]).astype(np.float32)[..., None] * places
            across, down = (
                ((middles[:, n, None] + steps[:, n, 0])[:, None] + steps[:, n, 1, :, None]).reshape(
                    -1, side
                )
                for n in (0, 1)
            )
            sampled = cv2.remap(level, across, down, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
            patches[own] = sampled.reshape(-1, side, side, 3)
        return patches


def rounded_square(count: int, power: float) -> Array:
    """Return x and y of points round a face from -1 to 1. A higher power gives sharper corners."""
    bearings = np.linspace(0, 2 * np.pi, count, endpoint=False)
    circle = np.array([np.cos(bearings), np.sin(bearings)])
    return np.asarray(circle / (np.abs(circle) ** power).sum(0) ** (1 / power))


def resized(picture: Array, size: tuple[int, int]) -> Picture:
    """Halve, then blend once: nearly as clean as an area resize, and several times quicker."""
    if picture.shape[1] >= 5 * size[0] and picture.shape[0] >= 5 * size[1]:
        # So far down, a quarter of the pixels are enough to average.
        picture = cv2.resize(picture, (picture.shape[1] // 4, picture.shape[0] // 4))
    while picture.shape[1] >= 2 * size[0] and picture.shape[0] >= 2 * size[1]:
        half = (picture.shape[1] // 2, picture.shape[0] // 2)
        picture = cv2.resize(picture, half, interpolation=cv2.INTER_LINEAR)
    if picture.shape[1::-1] == size:
        return picture
    return np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_LINEAR), np.uint8)
