"""Puts dice, with their shadows, on a ground."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.dice import Array, Picture
from vision.synthetic.camera import Camera
from vision.synthetic.dice import Placed
from vision.synthetic.paint import blend, develop, dim, soften
from vision.synthetic.raycast import Lighting, draw_die

NO_DIE = -1


def render(ground: Array, camera: Camera, dice: Sequence[Placed], lighting: Lighting) -> Picture:
    """A picture of dice on a ground, which is left as it was."""
    canvas = ground.copy()
    lay_dice(canvas, camera, dice, lighting)
    return develop(canvas)


def lay_dice(canvas: Array, camera: Camera, dice: Sequence[Placed], lighting: Lighting) -> Array:
    """Draw in place, and return for each pixel the index of the die seen there, or NO_DIE."""
    owner = np.full(canvas.shape[:2], NO_DIE, np.int8)
    depth = np.full(canvas.shape[:2], np.inf, np.float32)
    aloft = [die.pose.centre[2] > 0.8 * die.style.size for die in dice]
    for die, high in zip(dice, aloft, strict=True):
        if not high:
            cast_shadow(canvas, camera, lighting, die)
    for index in np.argsort([die.pose.centre[2] for die in dice]).tolist():
        die = dice[index]
        if aloft[index]:
            cast_shadow(canvas, camera, lighting, die, onto=0.4 * die.style.size)
        if (sprite := draw_die(camera, lighting, die)) is None:
            continue
        left, top, right, bottom = sprite.box
        window = np.s_[top:bottom, left:right]
        cover = sprite.cover * (sprite.depth < depth[window])
        blend(canvas[window], sprite.colour, cover)
        solid = cover > 0.5
        owner[window][solid] = index
        depth[window][solid] = sprite.depth[solid]
    return owner


def cast_shadow(
    canvas: Array, camera: Camera, lighting: Lighting, die: Placed, onto: float = 0
) -> None:
    """Darken the plane at height `onto`: once for each lamp, and once for the sky."""
    centre = die.pose.centre
    trimmed = 1 if die.style.numerals else min(1, 0.35 + die.style.ball / 2.8)
    corners = centre + (die.corners() - centre) * trimmed
    width = camera.focal * die.style.size / float(np.linalg.norm(centre - camera.position))
    total = lighting.ambient + sum(lamp.power for lamp in lighting.lamps)
    sources = [(centre + np.array([0, 0, 1e4]), 0.75 * lighting.ambient, 0.3)]
    sources += [(np.array(lamp.position), lamp.power, lamp.breadth / 2) for lamp in lighting.lamps]
    for position, power, softness in sources:
        away = corners - position
        fallen = corners - away * (np.maximum(corners[:, 2:] - onto, 0) / away[:, 2:])
        outline = camera.project(fallen)
        blur = max(1.0, softness * width * 0.7)
        if (box := camera.box_round(outline, 2 * blur)) is None:
            continue
        left, top, right, bottom = box
        shade = np.zeros((bottom - top, right - left), np.float32)
        cv2.fillConvexPoly(shade, cv2.convexHull((outline - (left, top)).astype(np.int32)), (1.0,))
        strength = power / total * (1 - 0.4 * die.style.clearness)
        dim(canvas[top:bottom, left:right], 1 - strength * soften(shade, blur))
