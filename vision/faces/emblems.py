"""Recognises taught faces at any rotation."""

import itertools
from collections.abc import Sequence
from functools import lru_cache

import cv2
import numpy as np

from vision.dice import Array, Die, Doubt, Picture, Rgb
from vision.faces.pips import SIDE
from vision.lessons import LessonRefused, Lessons, TaughtFace

_LIKENESS = 0.85  # correlation that the same emblem reaches on another die, and others do not
_CLEAR_LEAD = 0.05  # correlation; two pictures of one emblem differ by nearly this much
_PLACES = (np.indices((SIDE, SIDE)) - (SIDE - 1) / 2) * 2 / SIDE
_FROM_MIDDLE = np.hypot(*_PLACES)
_COMPARED = _FROM_MIDDLE < 0.8  # a disc, so that it can be turned
_SAMPLED = np.flatnonzero(_COMPARED & (np.indices((SIDE, SIDE)).sum(0) % 2 == 0))
_SHIFTS = [(x, y) for x in range(-2, 3) for y in range(-2, 3) if abs(x * y) < 4]
_ZOOMS = (
    0.78,
    0.85,
    0.92,
    1,
    1.09,
    1.18,
    1.28,
)  # With the shifts, they cover two outlines' errors.
_TURNS = range(0, 360, 6)  # degrees: the rim of the disc is then at most a pixel out
_EXTREME = 15  # pixels at each end of the range of tones, which may be glints
_NOISE, _BULK = 1.1, 3  # pixels of blur, between which lies the detail
_CORNERS = (_FROM_MIDDLE > 0.84) & (_FROM_MIDDLE < 1) & ((_PLACES**4).sum(0) < 0.9**4)
"""Where even a large emblem leaves the body bare."""
_BORDER = (_FROM_MIDDLE > 0.75) & ((_PLACES**4).sum(0) < 0.95**4)
"""This band is wide enough that a ring round an emblem covers under half of it."""


def body_round_emblem(face: Picture) -> Rgb:
    blue, green, red = np.median(face[_BORDER], 0).astype(int).tolist()
    return red, green, blue


def look_of(face: Picture) -> bytes:
    """Return a face in two tones, whatever the colours of ink and body: the ink is light."""
    inner = face[_COMPARED].astype(np.float32)
    inner -= inner.mean(0)
    tone = face @ np.linalg.eigh(inner.T @ inner)[1][:, -1]
    darkest, lightest = np.sort(tone[_COMPARED])[[_EXTREME, -_EXTREME]]
    level = np.clip((tone - darkest) / (lightest - darkest + 1e-3), 0, 1)
    if level[_CORNERS].mean() > 0.5:
        level = 1 - level
    return bytes((level * 255).astype(np.uint8))


def taught_values(look: bytes, faces: Sequence[TaughtFace], sides: int = 6) -> set[int]:
    """Return the values that were taught for this look: none, one, or several that contradict."""
    faces = [face for face in faces if face.sides == sides]
    if not faces:
        return set()
    likeness = likenesses(look, [face.look for face in faces])
    best = max(likeness)
    if best < _LIKENESS:
        return set()
    return {f.value for f, like in zip(faces, likeness, strict=True) if like > best - _CLEAR_LEAD}


def with_emblems(lessons: Lessons, dice: Sequence[Die], value: int) -> Lessons:
    """Learn the emblems of dice that were all laid with `value` up. Raises `LessonRefused`."""
    taught = lessons
    for die in dice:
        if die.doubt in (Doubt.COCKED, Doubt.STACKED, Doubt.HIDDEN):
            raise LessonRefused(f"One die cannot be learnt: {die.doubt.reason}. Lay it down again.")
        known = taught_values(die.look, lessons.faces, die.sides) if die.look else {die.value}
        if other := known - {value, None}:
            raise LessonRefused(f"One die shows {other.pop()}. Turn it to {value}, or take it out.")
        if not known:
            taught = taught.with_face(die, value)
    return taught


def likenesses(look: bytes, examples: Sequence[bytes]) -> list[float]:
    """Return the best correlation with each example, over all turns and slight reframings."""
    detail = _detail(look)
    nudged = np.array([_pattern(detail, 0, 1, shift) for shift in _SHIFTS])
    # Not a matrix product of numpy's, which would wake its threads for so little.
    scores = (cv2.gemm(_posed(e), nudged, 1, np.empty(0), 0, flags=cv2.GEMM_2_T) for e in examples)
    return [float(np.abs(score).max()) for score in scores]


@lru_cache(maxsize=64)
def _posed(look: bytes) -> Array:
    detail = _detail(look)
    poses = itertools.product(_TURNS, _ZOOMS)
    return np.array([_pattern(detail, degrees, zoom, (0, 0)) for degrees, zoom in poses])


def _detail(look: bytes) -> Array:
    """Most emblems are a blob in the middle, so detail must count for more than bulk."""
    ink = np.frombuffer(look, np.uint8).reshape(SIDE, SIDE).astype(np.float32)
    return cv2.GaussianBlur(ink, (0, 0), _NOISE) - 0.9 * cv2.GaussianBlur(ink, (0, 0), _BULK)


def _pattern(detail: Array, degrees: float, zoom: float, shift: tuple[float, float]) -> Array:
    matrix: Array = cv2.getRotationMatrix2D(((SIDE - 1) / 2,) * 2, degrees, zoom)
    matrix[:, 2] += shift
    moved = cv2.warpAffine(detail, matrix, (SIDE, SIDE), borderMode=cv2.BORDER_REPLICATE)
    pattern = moved.take(_SAMPLED)
    pattern -= pattern.mean()
    return np.asarray(pattern / (np.linalg.norm(pattern) + 1e-6))
