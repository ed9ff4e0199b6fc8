"""Ways to spoil a picture. Each takes it, one die's centre and width, and a strength up to 1."""

import cv2
import numpy as np


def _scaled(picture, gains):
    return np.clip(picture * np.float32(gains), 0, 255).astype(np.uint8)


def blur(picture, at, width, strength):
    return cv2.GaussianBlur(picture, (0, 0), 0.16 * width * strength)


def darkness(picture, at, width, strength):
    noise = np.random.default_rng(0).normal(0, 2, picture.shape[:2])[..., None]
    return _scaled(picture * 0.03**strength + noise, 1)


def warm_cast(picture, at, width, strength):
    return _scaled(picture, (1 - 0.6 * strength, 1 - 0.05 * strength, 1 + 0.3 * strength))


def cold_cast(picture, at, width, strength):
    return _scaled(picture, (1 + 0.5 * strength, 1, 1 - 0.4 * strength))


def overexposure(picture, at, width, strength):
    return _scaled(picture, 1 + 3 * strength)


def glare(picture, at, width, strength):
    x, y = np.array(at) + (1 - strength) * width * np.array([0.35, 0.25])
    rows, columns = np.ogrid[: picture.shape[0], : picture.shape[1]]
    reach = np.hypot(columns - x, rows - y) / (width * (0.15 + 0.5 * strength))
    return _scaled(picture + 400 * np.exp(-reach * reach)[..., None], 1)


def thumb(picture, at, width, strength):
    middle = np.array(at) + (1 - strength) * width * np.array([0.7, 0.9])
    oval = (tuple(middle), (1.4 * width, 2.4 * width), -35)
    return cv2.ellipse(picture.copy(), oval, (125, 150, 205), cv2.FILLED, cv2.LINE_AA)


SPOILERS = (blur, darkness, warm_cast, cold_cast, overexposure, glare, thumb)
