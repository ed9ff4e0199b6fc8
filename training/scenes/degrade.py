"""What degrades a picture: fingers, glare, uneven light and a cheap camera."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.dice import Array, Picture
from vision.synthetic.paint import GAMMA, blend, cloud, dim, hsv, linear, soften


def draw_finger(rng: Generator, canvas: Array, tip: Array, width: float) -> Array:
    """A finger or thumb that ends at `tip`, drawn in place. Returns its cover."""
    shape, angle = canvas.shape[:2], rng.uniform(0, 2 * np.pi)
    along = np.array([np.cos(angle), np.sin(angle)])
    cover = np.zeros(shape, np.float32)
    if rng.random() < 0.3:
        size = (width, width * rng.uniform(1.2, 3))
        cv2.ellipse(
            cover, (tuple(tip + along * size[1] / 4), size, np.degrees(angle) + 90), (1,), -1
        )
    else:
        for beside in range(rng.choice([1, 1, 2, 4])):
            end = tip + width * beside * (1.1 * along[::-1] * (1, -1) + along * rng.uniform(0, 0.7))
            root = end + along * width * rng.uniform(3, 14)
            cv2.line(cover, end.astype(int).tolist(), root.astype(int).tolist(), (1,), int(width))
    skin = linear(hsv(rng.uniform(8, 32), rng.uniform(0.2, 0.6), rng.uniform(0.35, 0.98)))
    paint = np.full(canvas.shape, skin, np.float32)
    if rng.random() < 0.4:
        nail = (
            tuple(tip + along * width * 0.1),
            (width * 0.55, width * 0.7),
            np.degrees(angle) + 90,
        )
        cv2.ellipse(paint, nail, (skin * 1.1 + 0.08).tolist(), -1)
    if rng.random() < 0.7:
        roundness = soften(cover, width * 0.25)
        dim(paint, (0.2 + 0.8 * roundness) * (1 + 0.06 * cloud(rng, shape, rng.uniform(8, 60))))
        fallen = np.roll(roundness, rng.normal(0, width * 0.3, 2).astype(int), (0, 1))
        dim(canvas, 1 - rng.uniform(0.1, 0.7) * fallen)
    cover = soften(cover, rng.uniform(0, 3))
    blend(canvas, paint, cover)
    return cover


def any_glare(rng: Generator, shape: tuple[int, int], at: Array, width: float) -> Array:
    """How much a patch of glare whitens each pixel, from 0 to 1."""
    across = (np.arange(shape[1], dtype=np.float32) - float(at[0])) / rng.uniform(0.8, 1.25)
    down = np.arange(shape[0], dtype=np.float32)[:, None] - float(at[1])
    reach = (across * across + down * down) / float(width / 2) ** 2
    falloff = np.exp(-(np.minimum(reach, 9) ** rng.choice([1, 1, 2, 6]).item()))
    return np.asarray(np.minimum(falloff * rng.uniform(0.6, 2.5), 1), np.float32)


def whiten(picture: Picture, glare: Array, adding: bool) -> Picture:
    """Glare either adds to what is there, or veils it."""
    room = 255 if adding else 255 - picture
    return np.asarray(np.minimum(picture + glare[..., None] * room, 255), np.uint8)


def light_unevenly(rng: Generator, canvas: Array) -> None:
    """A lamp's fall-off, and now and then the shadow of someone leaning over."""
    field: Array = cv2.exp(cloud(rng, canvas.shape, 3) * rng.uniform(0, 0.4))
    if rng.random() < 0.25:
        edge = cloud(rng, canvas.shape, rng.uniform(2, 5)) * rng.uniform(2, 25)
        field *= 1 - rng.uniform(0.3, 0.85) * np.clip(edge, 0, 1)
    dim(canvas, field)


def photograph(rng: Generator, canvas: Array, die_width: float, gently: bool = False) -> Picture:
    """Expose, tint, blur, sharpen, add noise to and compress a canvas.

    `gently` leaves out the worst exposures and blurs, which no numeral survives.
    """
    tint = np.exp(rng.normal(0, rng.choice([0.04, 0.12, 0.3]), 3))
    exposure = np.exp(
        rng.uniform(-0.5, 0.6) if gently or rng.random() < 0.7 else rng.uniform(-3.2, 1.3)
    )
    if canvas[::8, ::8].mean() < 0.12 and rng.random() < 0.25:
        exposure = np.exp(rng.uniform(0.5, 1.5))  # exposed for a dark ground, so dice burn out
    canvas = cv2.transform(canvas, np.diag(tint * exposure))
    haze = rng.random() ** 3 * 0.02 * exposure
    canvas = cv2.pow(np.maximum(canvas, 0) + np.float32(haze + 1e-5), 1 / GAMMA)
    if rng.random() < 0.5:
        # A phone rolls its highlights off where a webcam clips them.
        canvas = np.minimum(canvas, 0.75) + 0.25 * np.tanh(np.maximum(canvas - 0.75, 0) * 3)
    blur = rng.uniform(0.4, 0.9) if rng.random() < 0.8 else die_width * rng.uniform(0.015, 0.055)
    blur = min(blur, 0.018 * die_width) if gently else blur
    picture = cv2.convertScaleAbs(cv2.GaussianBlur(canvas, (0, 0), blur), alpha=255)
    if rng.random() < 0.06 and not gently:
        picture = cv2.blur(picture, (int(die_width * rng.uniform(0.04, 0.13)) + 1, 1))
    noise = rng.integers(0, 256, picture.shape, np.uint8)
    strength = rng.random() ** 2 * 0.07
    picture = cv2.addWeighted(picture, 1, noise, strength, -127.5 * strength)
    if rng.random() < 0.4:
        sharpen = rng.uniform(0.2, 1.2)
        picture = cv2.addWeighted(picture, 1 + sharpen, cv2.blur(picture, (3, 3)), -sharpen, 0)
    packed = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, int(rng.uniform(55, 99))])[1]
    return np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR), np.uint8)
