"""A plain felt tray with sloping wooden walls."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.dice import Array, Rgb
from vision.synthetic.camera import Camera
from vision.synthetic.paint import cloud, dim, linear, soften

_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
_WALL_SHADES = (0.75, 0.6, 0.32, 0.42)


@dataclass(frozen=True)
class TrayStyle:
    floor: tuple[float, float] = (200, 150)
    wall: float = 24
    felt: Rgb = (38, 74, 62)
    wood: Rgb = (104, 76, 52)
    table: Rgb = (34, 34, 38)


def draw_tray(camera: Camera, style: TrayStyle, seed: int = 0) -> Array:
    """The empty tray, centred on the origin, as a ground for `render`."""
    rng, shape = np.random.default_rng(seed), camera.size[::-1]

    def ring(margin: float, height: float) -> Array:
        corners = _CORNERS * (np.array(style.floor) / 2 + margin)
        return camera.project(np.c_[corners, np.full(4, height)]).astype(np.int32)

    floor, lip, rim = ring(0, 0), ring(1, style.wall), ring(10, style.wall)
    canvas = np.full((*shape, 3), linear(style.table), np.float32)
    cv2.fillConvexPoly(canvas, rim, linear(style.wood).tolist())
    for side, shade in enumerate(_WALL_SHADES):
        wall = np.array([floor[side], floor[(side + 1) % 4], lip[(side + 1) % 4], lip[side]])
        cv2.fillConvexPoly(canvas, wall, (linear(style.wood) * shade).tolist())
    cv2.fillConvexPoly(canvas, floor, linear(style.felt).tolist())
    felt = np.zeros(shape, np.float32)
    cv2.fillConvexPoly(felt, floor, (1.0,))
    shelter = 1 - felt * 0.8 * (1 - soften(felt, shape[1] / 50))
    nap = 0.05 * cloud(rng, shape, shape[0] / 2) + 0.02 * cloud(rng, shape, 8)
    grain = 0.06 * cloud(rng, shape, shape[0] / 4, stretch=12)
    dim(canvas, shelter * (1 + felt * nap + (1 - felt) * grain))
    return cv2.GaussianBlur(canvas, (0, 0), 0.7)
