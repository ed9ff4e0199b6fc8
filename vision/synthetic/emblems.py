"""Made-up logos and words for faces that show neither pips nor a numeral."""

import string

import cv2
import numpy as np
from numpy.random import Generator

from vision.dice import Array, Rgb
from vision.synthetic.paint import any_colour

_SIDE = 128
_MIDDLE = _SIDE // 2
_INK, _BARE = (255,), (0,)
_UNLIKE_DIGITS = "ACFHKMNPRTUVWXY"


def emblem(seed: int) -> Array:
    """A square stencil, 255 where there is ink. The same seed gives the same emblem."""
    rng = np.random.default_rng(seed)
    stencil = np.zeros((_SIDE, _SIDE), np.uint8)
    makers = (_skull, _crest, _word, _star, _skull, _petals, _strokes, _crest, _target)
    makers[rng.integers(len(makers))](rng, stencil)
    if rng.random() < 0.15:
        cv2.circle(stencil, (_MIDDLE, _MIDDLE), int(rng.uniform(44, 54)), _INK, _pen(rng), 16)
    return stencil


def imprint(seed: int) -> tuple[Array, Rgb | None]:
    """A stencil of fine print to go between pips, and its colour if that is not the pips'."""
    rng = np.random.default_rng(seed)
    stencil: Array = np.zeros((_SIDE, _SIDE), np.uint8)
    if rng.random() < 0.35:
        outline = cv2.morphologyEx(emblem(seed), cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
        stencil |= outline
    else:
        for row in [(64,), (26, 102), (40, 88), (20, 64, 108)][rng.integers(4)]:
            text = "".join(rng.choice(list(string.ascii_uppercase), rng.integers(3, 9)))
            font, pen = int(rng.choice([0, 2, 3, 7])), int(rng.integers(1, 3))
            scale = rng.uniform(0.4, 0.8) * _SIDE / cv2.getTextSize(text, font, 1, 1)[0][0]
            (wide, tall), _ = cv2.getTextSize(text, font, scale, 1)
            corner = (_MIDDLE - wide // 2, row + tall // 2)
            cv2.putText(stencil, text, corner, font, scale, _INK, pen, cv2.LINE_AA)
    move = cv2.getRotationMatrix2D((_MIDDLE, _MIDDLE), float(rng.choice([0, 90, 45, -45])), 1)
    stencil = cv2.warpAffine(stencil, move, (_SIDE, _SIDE))
    return stencil * rng.uniform(0.5, 1), any_colour(rng) if rng.random() < 0.5 else None


def _lettering(rng: Generator, text: str, height: float) -> Array:
    """A stencil of centred text, as tall as `height` of it unless that would be too wide."""
    stencil = np.zeros((_SIDE, _SIDE), np.uint8)
    font, pen = int(rng.choice([0, 2, 3, 4, 7])), _pen(rng) + 1
    (wide, tall), _ = cv2.getTextSize(text, font, 1, 1)
    scale = min(height * _SIDE / tall, 0.75 * _SIDE / wide)
    corner = (int(_MIDDLE - wide * scale / 2), int(_MIDDLE + tall * scale / 2))
    cv2.putText(stencil, text, corner, font, scale, _INK, pen, cv2.LINE_AA)
    return stencil


def _pen(rng: Generator) -> int:
    return int(rng.integers(3, 10))


def _round(angles: Array, reach: Array | float) -> Array:
    return np.asarray(_MIDDLE + np.array([np.sin(angles), -np.cos(angles)]) * reach, np.int32).T


def _word(rng: Generator, stencil: Array) -> None:
    letters = rng.choice(list(_UNLIKE_DIGITS + "?&#@+"), rng.integers(1, 5))
    stencil |= _lettering(rng, "".join(letters), rng.uniform(0.35, 0.62))


def _star(rng: Generator, stencil: Array) -> None:
    points = 2 * int(rng.integers(3, 11))
    reach = rng.uniform(28, 54) * np.resize([1, rng.uniform(0.25, 0.65)], points)
    cv2.fillPoly(stencil, [_round(np.arange(points) * 2 * np.pi / points, reach)], _INK, 16)
    if rng.random() < 0.3:
        cv2.circle(stencil, (_MIDDLE, _MIDDLE), int(rng.uniform(5, 14)), _BARE, -1, 16)


def _skull(rng: Generator, stencil: Array) -> None:
    head, hollow = int(rng.uniform(24, 42)), rng.random() < 0.3
    pen, holes = (_pen(rng), _INK) if hollow else (-1, _BARE)
    if rng.random() < 0.3:
        for left, right in ((24, 104), (104, 24)):
            cv2.line(stencil, (22, left), (106, right), _INK, _pen(rng), 16)
    cv2.circle(stencil, (_MIDDLE, 56), head, _INK, pen, 16)
    jaw = 56 + int(head * 1.35)
    cv2.rectangle(stencil, (_MIDDLE - head // 2, 56 + head // 2), (64 + head // 2, jaw), _INK, pen)
    eye = int(head * rng.uniform(0.18, 0.33))
    for side in (-1, 0, 1):
        tooth = _MIDDLE + side * head // 4
        cv2.line(stencil, (tooth, jaw - head // 4), (tooth, jaw), holes, 2)
        centre = (_MIDDLE + int(side * head * 0.43), 56 if side else 56 + head // 2)
        cv2.circle(stencil, centre, eye if side else eye // 2, holes, -1, 16)


def _petals(rng: Generator, stencil: Array) -> None:
    count, reach = int(rng.integers(3, 9)), rng.uniform(16, 30)
    angles, pen = np.arange(count) * 2 * np.pi / count, int(rng.choice([-1, _pen(rng)]))
    axes = (int(reach * rng.uniform(0.7, 1)), int(reach * rng.uniform(0.25, 0.7)))
    for angle, centre in zip(angles, _round(angles, reach).tolist(), strict=True):
        cv2.ellipse(stencil, centre, axes, np.degrees(angle) + 90, 0, 360, _INK, pen, 16)
    hub = _INK if rng.random() < 0.6 else _BARE
    cv2.circle(stencil, (_MIDDLE, _MIDDLE), int(reach * 0.4), hub, -1, 16)


def _strokes(rng: Generator, stencil: Array) -> None:
    path = rng.uniform(22, 106, (rng.integers(4, 10), 2)).astype(np.int32)
    cv2.polylines(stencil, [path], bool(rng.random() < 0.5), _INK, _pen(rng) + 2, 16)
    if rng.random() < 0.5:
        stencil |= stencil[:, ::-1]


def _crest(rng: Generator, stencil: Array) -> None:
    count = int(rng.integers(4, 14))
    half = _round(np.linspace(0, np.pi, count), rng.uniform(14, 54, count))
    cv2.fillPoly(stencil, [half], _INK, 16)
    for centre in rng.uniform((64, 36), (92, 92), (rng.integers(4), 2)).astype(int).tolist():
        cv2.circle(stencil, centre, int(rng.uniform(3, 10)), _BARE, -1, 16)
    stencil |= stencil[:, ::-1]


def _target(rng: Generator, stencil: Array) -> None:
    reach, pen = int(rng.uniform(30, 48)), _pen(rng) + 1
    if rng.random() < 0.4:
        cv2.circle(stencil, (_MIDDLE, _MIDDLE), reach, _INK, -1, 16)
        stencil &= ~_lettering(rng, str(rng.choice(list(_UNLIKE_DIGITS))), reach / 110)
        return
    sides = int(rng.choice([3, 4, 6, 40, 40]))
    cv2.polylines(stencil, [_round(np.arange(sides) * 2 * np.pi / sides, reach)], True, _INK, pen)
    if rng.random() < 0.5:
        cv2.circle(stencil, (_MIDDLE, _MIDDLE), int(rng.uniform(6, 16)), _INK, -1, 16)
    if rng.random() < 0.5:
        cv2.drawMarker(stencil, (_MIDDLE, _MIDDLE), _INK, int(rng.integers(2)), 2 * reach, pen)
