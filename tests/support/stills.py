"""Drawn pictures of a tray, with the truth beside them."""

from functools import cache
from pathlib import Path

import numpy as np
import pytest

from vision import Calibration, Kind, Reader
from vision.synthetic.camera import Camera
from vision.synthetic.dice import DieStyle, Placed, Pose
from vision.synthetic.paint import develop
from vision.synthetic.raycast import Lighting
from vision.synthetic.render import render
from vision.synthetic.tray import TrayStyle, draw_tray

CAMERA = Camera.overhead((800, 600))
WHITE = DieStyle()
YELLOW = DieStyle(body=(225, 195, 40), ball=1.45)

SHARED = Path(__file__).parents[3] / "shared"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="there is no ../shared folder")

reader = cache(Reader)


@cache
def ground():
    return draw_tray(CAMERA, TrayStyle())


@cache
def calibration():
    return Calibration.of(develop(ground()))


def die(value, x, y, style=WHITE, angle=0.3):
    return Placed(style, Pose.resting(x, y, value, angle, style.size), grain=value)


def spread(styles, seed=0):
    """One die of each style, loosely on a grid, with random faces."""
    rng = np.random.default_rng(seed)
    places = rng.permutation([(x, y) for x in range(-84, 85, 24) for y in range(-56, 57, 28)])
    return [
        die(int(rng.integers(1, 7)), x, y, style, rng.uniform(0, 6))
        for style, (x, y) in zip(styles, places, strict=False)
    ]


def picture_of(dice):
    return render(ground(), CAMERA, dice, Lighting())


def pixel_of(placed):
    return CAMERA.project(placed.on_top_face(np.zeros(2)))


def nearest(reading, placed):
    return min(reading.dice, key=lambda seen: np.hypot(*(pixel_of(placed) - (seen.x, seen.y))))


def thrown(dice, stress=YELLOW):
    return sorted((Kind.STRESS if d.style == stress else Kind.BASE, d.pose.value) for d in dice)


def seen(reading):
    return sorted((found.kind, found.value or 0) for found in reading.dice)
