"""Small things that all the drawing shares. Canvases are float32, blue first, in linear light."""

import colorsys

import cv2
import numpy as np
from numpy.random import Generator

from vision.dice import Array, Picture, Rgb

GAMMA = 2.2


def linear(colour: Rgb) -> Array:
    return np.asarray((np.array(colour[::-1]) / 255) ** GAMMA, np.float32)


def develop(canvas: Array) -> Picture:
    """The picture that a plain camera would make of a canvas."""
    return np.asarray(cv2.convertScaleAbs(cv2.pow(np.clip(canvas, 1e-6, 1), 1 / GAMMA), alpha=255))


def cloud(rng: Generator, shape: tuple[int, ...], cells: float, stretch: float = 1) -> Array:
    """Smooth noise of about unit strength, with `cells` bumps from top to bottom."""
    coarse = (max(2, int(cells)), max(2, int(cells / stretch)))
    field = rng.standard_normal(coarse, dtype=np.float32)
    return cv2.resize(field, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC)


def soften(field: Array, radius: float) -> Array:
    """A blur whose cost does not grow with its radius."""
    width = (2 * int(radius) + 1,) * 2
    return cv2.blur(cv2.blur(field, width), width)


def dim(canvas: Array, factor: Array) -> None:
    """Multiply every channel by a one-channel field, in place."""
    canvas *= cv2.merge([factor.astype(np.float32, copy=False)] * 3)


def blend(canvas: Array, paint: Array, cover: Array) -> None:
    """Lay paint over the canvas, in place."""
    canvas += (paint - canvas) * cv2.merge([cover.astype(np.float32, copy=False)] * 3)


def hsv(hue: float, saturation: float, light: float) -> Rgb:
    red, green, blue = colorsys.hsv_to_rgb(hue / 360 % 1, saturation, light)
    return int(red * 255), int(green * 255), int(blue * 255)


def any_colour(rng: Generator) -> Rgb:
    """Whites, blacks and strong colours, about as often as dice and tables have them."""
    pick, hue = rng.random(), rng.uniform(0, 360)
    if pick < 0.25:
        return hsv(rng.choice([hue, 45]), rng.uniform(0, 0.2), rng.uniform(0.7, 0.98))
    if pick < 0.42:
        return hsv(hue, rng.uniform(0, 0.3), rng.uniform(0.06, 0.3))
    if pick < 0.52:
        return hsv(rng.uniform(15, 45), rng.uniform(0.25, 0.7), rng.uniform(0.35, 0.9))
    if pick < 0.57:
        return hsv(hue, rng.uniform(0, 0.15), rng.uniform(0.3, 0.7))
    return hsv(hue, rng.uniform(0.4, 0.97), rng.uniform(0.25, 0.97))
