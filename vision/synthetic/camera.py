"""A pinhole camera over the floor. The world is in millimetres, with z up and the floor at 0."""

from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from vision.dice import Array

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""


def turn(axis: tuple[float, float, float] | Array, angle: float) -> Array:
    """The matrix of a rotation by `angle` radians."""
    return np.asarray(cv2.Rodrigues(np.asarray(axis, float) / np.linalg.norm(axis) * angle)[0])


@dataclass(frozen=True, eq=False)
class Camera:
    size: tuple[int, int]
    focal: float
    position: Array
    axes: Array
    """Rows: the picture's right, its down, and the line of sight."""
    centre: tuple[float, float]
    """The pixel on the line of sight; outside the picture when that is a crop of a larger one."""

    @classmethod
    def overhead(cls, size: tuple[int, int], field: float = 260, height: float = 250) -> Self:
        """Straight above the origin, seeing `field` mm of floor across. World y is picture up."""
        position, axes = np.array([0.0, 0.0, height]), np.diag([1.0, -1.0, -1.0])
        return cls(size, size[0] * height / field, position, axes, (size[0] / 2, size[1] / 2))

    def project(self, points: Array) -> Array:
        """The pixels of world points."""
        seen = (points - self.position) @ self.axes.T
        return np.asarray(seen[..., :2] / seen[..., 2:] * self.focal + self.centre)

    def on_floor(self, pixel: Array) -> Array:
        """The x and y of the floor behind a pixel."""
        ray = np.append((pixel - self.centre) / self.focal, 1) @ self.axes
        return np.asarray(self.position - ray * self.position[2] / ray[2])[:2]

    def rays(self, box: Box) -> Array:
        """Unit directions through a box's pixels, as 3 x height x width."""
        left, top, right, bottom = box
        across = (np.arange(left, right, dtype=np.float32) - self.centre[0]) / self.focal
        down = (np.arange(top, bottom, dtype=np.float32) - self.centre[1]) / self.focal
        x, y, z = self.axes.astype(np.float32)[..., None, None]
        rays = x * across + y * down[:, None] + z
        return np.asarray(rays / np.sqrt((rays * rays).sum(0)), np.float32)

    def box_round(self, pixels: Array, margin: float) -> Box | None:
        """The part of the picture that holds these pixels, if any does."""
        left, top = np.maximum(pixels.min(0) - margin, 0).astype(int).tolist()
        right, bottom = np.minimum(pixels.max(0) + margin + 1, self.size).astype(int).tolist()
        return (left, top, right, bottom) if right - left > 1 and bottom - top > 1 else None
