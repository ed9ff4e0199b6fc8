"""Recognises taught faces at any rotation."""

from collections.abc import Sequence
from functools import lru_cache

import cv2
import numpy as np

from vision.arrays import Array
from vision.dice import Picture, Rgb
from vision.lessons import TaughtFace
from vision.pips import FLAT_PART, SIDE

_LIKENESS = 0.8
_CLEAR_LEAD = 0.08
_FROM_MIDDLE = np.hypot(*(np.indices((SIDE, SIDE)) - (SIDE - 1) / 2)) * 2 / SIDE
_COMPARED = _FROM_MIDDLE < 0.8
_BORDER = FLAT_PART & (_FROM_MIDDLE > 0.68)


def body_round_emblem(face: Picture) -> Rgb:
    blue, green, red = np.median(face[_BORDER], 0).astype(int).tolist()
    return red, green, blue


def look_of(face: Picture) -> bytes:
    """Where a face is inked, whatever the colours of ink and body."""
    apart = face.astype(np.float32) - body_round_emblem(face)[::-1]
    inner = apart[_COMPARED]
    towards_ink = np.linalg.eigh(inner.T @ inner)[1][:, -1]
    ink = apart @ towards_ink * np.sign((inner @ towards_ink).sum())
    level = np.clip(ink / (np.percentile(ink[_COMPARED], 98) + 1e-3), 0, 1)
    return bytes((level * 255).astype(np.uint8))


def taught_values(look: bytes, faces: Sequence[TaughtFace]) -> set[int]:
    """The values that were taught for this look: none, one, or several that contradict."""
    if not faces:
        return set()
    nudged = np.array([_pattern(look, 0, (x, y)) for x in (-1.2, 0, 1.2) for y in (-1.2, 0, 1.2)])
    likeness = [float((_turned(face.look) @ nudged.T).max()) for face in faces]
    best = max(likeness)
    if best < _LIKENESS:
        return set()
    return {f.value for f, like in zip(faces, likeness, strict=True) if like > best - _CLEAR_LEAD}


@lru_cache(maxsize=64)
def _turned(look: bytes) -> Array:
    return np.array([_pattern(look, degrees, (0, 0)) for degrees in range(0, 360, 5)])


def _pattern(look: bytes, degrees: float, shift: tuple[float, float]) -> Array:
    ink = np.frombuffer(look, np.uint8).reshape(SIDE, SIDE).astype(np.float32)
    matrix = cv2.getRotationMatrix2D(((SIDE - 1) / 2,) * 2, degrees, 1)
    matrix[:, 2] += shift
    ink = cv2.warpAffine(ink, matrix, (SIDE, SIDE), borderMode=cv2.BORDER_REPLICATE)
    # Most emblems are a blob in the middle, so their detail must count for more than their bulk.
    detail = (cv2.GaussianBlur(ink, (0, 0), 1) - 0.8 * cv2.GaussianBlur(ink, (0, 0), 4))[_COMPARED]
    detail -= detail.mean()
    return np.asarray(detail / (np.linalg.norm(detail) + 1e-6))
