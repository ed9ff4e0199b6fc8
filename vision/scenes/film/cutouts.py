"""Dice and a hand, each drawn once and then pasted wherever a frame needs it."""

import math
from dataclasses import dataclass, replace
from typing import Self

import cv2
import numpy as np

from vision.arrays import Array
from vision.dice import Picture, Rgb
from vision.scenes.camera import Camera
from vision.scenes.dice import Placed
from vision.scenes.paint import develop, linear, soften
from vision.scenes.raycast import Lighting, draw_die
from vision.scenes.render import cast_shadow

# From, to and thickness, in millimetres from the middle of the palm with y towards the wrist.
_HAND = (
    ((0, 40), (8, 200), 58),
    ((-12, -8), (-10, 18), 62),
    ((14, -8), (10, 18), 58),
    ((-32, -25), (-41, -98), 19),
    ((-10, -30), (-13, -112), 20),
    ((12, -30), (14, -105), 19),
    ((33, -20), (42, -80), 17),
    ((-30, 22), (-76, -22), 22),
)
_HAND_BOX = (-110, -140, 85, 255)


@dataclass(frozen=True, slots=True, eq=False)
class Cutout:
    """Pasting multiplies what is there by `keep` and adds `paint`; a shadow has no paint."""

    keep: Array
    paint: Array | None
    pivot: tuple[float, float]
    """The pixel of it that goes on the place it is pasted at."""

    def turned(self, angle: float, scale: float) -> Self:
        if angle == 0 and scale == 1:
            return self
        move = cv2.getRotationMatrix2D(self.pivot, math.degrees(angle), scale)
        size = self.keep.shape[1::-1]
        keep = cv2.warpAffine(self.keep, move, size, borderValue=(255, 255, 255))
        paint = None if self.paint is None else cv2.warpAffine(self.paint, move, size)
        return replace(self, keep=keep, paint=paint)

    def paste(self, picture: Picture, at: Array) -> None:
        left, top = (round(place - pivot) for place, pivot in zip(at, self.pivot, strict=True))
        height, width = self.keep.shape[:2]
        window = picture[max(top, 0) : max(top + height, 0), max(left, 0) : max(left + width, 0)]
        if window.size:
            down, across = max(-top, 0), max(-left, 0)
            part = np.s_[down : down + window.shape[0], across : across + window.shape[1]]
            kept = cv2.multiply(window, self.keep[part], scale=1 / 255)
            window[:] = kept if self.paint is None else cv2.add(kept, self.paint[part])


@dataclass(frozen=True, slots=True)
class Figure:
    shadow: Cutout
    body: Cutout


def cut_die(camera: Camera, lighting: Lighting, die: Placed) -> Figure:
    """The die as this camera sees it where it is. Its pivot is its centre."""
    centre = camera.project(die.pose.centre)
    reach = round(1.3 * die.style.size * camera.focal / camera.position[2])
    left, top = np.rint(centre) - reach
    crop = replace(
        camera, size=(2 * reach,) * 2, centre=(camera.centre[0] - left, camera.centre[1] - top)
    )
    light = np.ones((2 * reach, 2 * reach, 3), np.float32)
    cast_shadow(light, crop, lighting, die)
    colour, cover = np.zeros_like(light), np.zeros(light.shape[:2], np.float32)
    if sprite := draw_die(crop, lighting, die):
        window = np.s_[sprite.box[1] : sprite.box[3], sprite.box[0] : sprite.box[2]]
        colour[window], cover[window] = sprite.colour, sprite.cover
    return _figure(light, colour, cover, (centre[0] - left, centre[1] - top))


def cut_hand(pixels_a_millimetre: float, skin: Rgb) -> Figure:
    left, top, right, bottom = (round(side * pixels_a_millimetre) for side in _HAND_BOX)
    cover = np.zeros((bottom - top, right - left), np.float32)
    for start, end, thickness in _HAND:
        ends = np.rint(np.array([start, end]) * pixels_a_millimetre - (left, top)).astype(int)
        first, last = ends.tolist()
        cv2.line(cover, first, last, (1.0,), round(thickness * pixels_a_millimetre))
    rounded = soften(cover, 6 * pixels_a_millimetre)
    fallen = np.roll(rounded, round(9 * pixels_a_millimetre), (0, 1))
    light = cv2.merge([1 - 0.55 * fallen] * 3)
    colour = (0.25 + 0.75 * rounded)[..., None] * linear(skin)
    return _figure(light, colour, soften(cover, 0.5 * pixels_a_millimetre), (-left, -top))


def _figure(light: Array, colour: Array, cover: Array, pivot: tuple[float, float]) -> Figure:
    covered = cv2.merge([cv2.convertScaleAbs(cover, alpha=255)] * 3)
    paint = cv2.multiply(develop(colour), covered, scale=1 / 255)
    return Figure(Cutout(develop(light), None, pivot), Cutout(255 - covered, paint, pivot))
