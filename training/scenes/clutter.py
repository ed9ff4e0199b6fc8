"""Things on a gaming table that are no dice: coins, tokens, screws and print."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.dice import Array
from vision.synthetic.emblems import emblem
from vision.synthetic.paint import any_colour, blend, cloud, dim, hsv, linear, soften

_SIDE = 96
_MIDDLE = _SIDE / 2

Patch = tuple[Array, Array]
"""Colour and cover."""


def scatter_one(rng: Generator, canvas: Array, at: Array, width: float) -> None:
    """Draw one random thing that is no die, about `width` pixels wide."""
    makers = (_coin, _coin, _spot, _spot, _print, _specks, _tile, _tile, _label)
    maker = makers[rng.integers(len(makers))]
    _place(rng, canvas, maker(rng), at, width, shadowed=maker in (_coin, _tile, _label))


def _place(
    rng: Generator, canvas: Array, patch: Patch, at: Array, width: float, shadowed: bool
) -> None:
    colour, cover = patch
    reach = int(width * 0.9) + 2
    left, top = np.maximum(at - reach, 0).astype(int)
    window = canvas[top : int(at[1]) + reach, left : int(at[0]) + reach]
    if min(window.shape[:2]) < 2:
        return
    placing = cv2.getRotationMatrix2D((_MIDDLE, _MIDDLE), rng.uniform(0, 360), width / 76)
    placing[:, 2] += at - (left, top) - _MIDDLE
    size = window.shape[1::-1]
    if shadowed:
        fallen = placing + np.c_[np.zeros((2, 2)), rng.normal(0, width * 0.08, 2)]
        shadow = soften(cv2.warpAffine(cover, fallen, size), width * rng.uniform(0.02, 0.1))
        dim(window, 1 - rng.uniform(0.2, 0.8) * shadow)
    colour = cv2.warpAffine(colour, placing, size, borderMode=cv2.BORDER_REPLICATE)
    blend(window, colour, cv2.warpAffine(cover, placing, size))


def _sheet(colour: Array) -> Array:
    return np.full((_SIDE, _SIDE, 3), colour, np.float32)


def _from_middle() -> Array:
    return np.asarray(np.hypot(*(np.indices((_SIDE, _SIDE), np.float32) - _MIDDLE)))


def _stamp(stencil: Array, at: Array, width: float, degrees: float = 0) -> Array:
    half = len(stencil) / 2
    placing: Array = cv2.getRotationMatrix2D((half, half), degrees, width / len(stencil))
    placing[:, 2] += at - half
    smooth = cv2.blur(stencil, (3, 3)).astype(np.float32) / 255
    return cv2.warpAffine(smooth, placing, (_SIDE, _SIDE))


def _tile(rng: Generator) -> Patch:
    """An eraser, a button, a plug or a label: boxy, and bare or marked unlike any face."""
    colour, cover = _sheet(linear(any_colour(rng))), np.zeros((_SIDE, _SIDE), np.float32)
    half = np.array([rng.uniform(14, 40), rng.uniform(30, 44)])
    low, high = ((_MIDDLE + sign * half).astype(int).tolist() for sign in (-1, 1))
    cv2.rectangle(cover, low, high, (1.0,), -1)
    cover = np.clip(soften(cover, rng.uniform(1, 8)) * 8 - 4, 0, 1)
    dim(colour, 1 - rng.uniform(-0.5, 0.8) * (1 - soften(cover, rng.uniform(1, 6))))
    ink = linear(any_colour(rng)).tolist()
    for _ in range(rng.choice([0, 0, 2, 4, 9])):
        start = rng.uniform(low, high)
        end = start + rng.uniform(10, 50) * np.eye(2)[rng.integers(2)]
        ends = np.array([start, end]).astype(int).tolist()
        cv2.line(colour, ends[0], ends[1], ink, int(rng.integers(1, 7)))
    return colour, cover


def _label(rng: Generator) -> Patch:
    """A key of a keyboard, a card or a sticker, with too many letters for a face."""
    colour, cover = _tile(rng)
    letters, size = np.zeros((_SIDE, _SIDE), np.uint8), rng.uniform(0.45, 1)
    font, left = int(rng.choice([0, 2, 3, 4])), int(rng.integers(10, 30))
    for foot in np.arange(rng.uniform(25, 50), 90, 30 * size)[: rng.choice([1, 2, 6])]:
        word = "".join(map(chr, rng.integers(ord("0"), ord("z"), rng.integers(4, 9))))
        cv2.putText(letters, word, (left, int(foot)), font, size, (255,), 2, cv2.LINE_AA)
    blend(colour, linear(any_colour(rng)), letters / 255)
    return colour, cover


def _coin(rng: Generator) -> Patch:
    metal = hsv(rng.uniform(20, 55), rng.uniform(0, 0.7), rng.uniform(0.4, 0.9))
    colour, reach = _sheet(linear(metal if rng.random() < 0.5 else any_colour(rng))), _from_middle()
    dim(colour, cv2.exp(cloud(rng, colour.shape, 3) * rng.uniform(0, 0.3)))
    dim(colour, 1 + rng.uniform(-0.7, 0.6) * np.clip(2 - np.abs(reach - rng.uniform(30, 38)), 0, 1))
    if rng.random() < 0.7:
        relief = _stamp(emblem(int(rng.integers(1 << 30))), np.full(2, _MIDDLE), 70)
        blend(colour, linear(any_colour(rng)), relief * rng.uniform(0.15, 1))
    hole = rng.uniform(5, 20) if rng.random() < 0.12 else -1
    return colour, np.clip(np.minimum(39 - reach, reach - hole), 0, 1)


def _spot(rng: Generator) -> Patch:
    """A rivet, knot or stain, which alone on a pale ground looks like a one."""
    colour, reach = _sheet(linear(any_colour(rng)) * rng.random()), _from_middle()
    radius = rng.uniform(5, 34)
    dim(colour, 1 + rng.uniform(-0.8, 2) * (reach > radius * rng.uniform(0.4, 1.3)))
    return colour, np.clip((radius - reach) / rng.uniform(1, 5), 0, 1) * rng.uniform(0.5, 1)


def _print(rng: Generator) -> Patch:
    cover = _stamp(emblem(int(rng.integers(1 << 30))), np.full(2, _MIDDLE), _SIDE)
    return _sheet(linear(any_colour(rng))), cover


def _specks(rng: Generator) -> Patch:
    cover = np.zeros((_SIDE, _SIDE), np.float32)
    for at in rng.uniform(12, _SIDE - 12, (rng.integers(2, 7), 2)).astype(int).tolist():
        cv2.circle(cover, at, int(rng.integers(2, 9)), (1.0,), -1)
    return _sheet(linear(any_colour(rng))), cover
