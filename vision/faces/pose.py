"""Notices cocked dice by comparing each die with the others."""

import math
from collections.abc import Sequence

import numpy as np

from vision.detection.classifier import Detection
from vision.dice import Array

_USUAL_GROWTH = 0.85  # the change in lean across the longer side of a picture, for a common lens
_OUT_OF_LINE = 0.36  # lean: the sine of 21 degrees
# How many flat dice the two guesses are worth. They decide only where the dice are few.
_TRUST_IN_GROWTH, _TRUST_IN_OVERHEAD = 0.03, 0.12
_OVERHEAD = 0.06  # lean at the picture's middle that may be the classifier's error alone
_BY_SLANT = (
    1.5  # A face shrinks with its distance, and by half as much again as it is foreshortened.
)


def flat_leans(faces: Sequence[Detection], size: tuple[int, int]) -> Array:
    """Return the lean that each die would have if it lay flat, judged by the other dice.

    Close up, a cocked die looks like a flat one seen from the side. But flat dice all lean away
    from the point under the camera, by an amount that grows evenly across the picture.
    """
    if not faces:
        return np.empty((0, 2))
    places = (np.array([face.centre for face in faces]) - np.array(size) / 2) / max(size)
    leans = np.array([face.lean for face in faces])
    flat = np.array([(1.01 - max(face.mishaps)) * max(face.chances[1:]) for face in faces])
    flat *= [face.is_a_cube for face in faces]  # Other dice have no one lean.
    others = 1 - np.eye(len(faces))
    expected = _if_flat(places, leans, flat * others)
    errors = np.hypot(*(leans - expected).T) * (flat > 0)
    if errors.max() < _OUT_OF_LINE:
        return expected
    # Among few dice, a cocked one bends the pattern by which the rest are judged.
    flat[errors.argmax()] = 0
    return _if_flat(places, leans, flat * others)


def size_slope(faces: Sequence[Detection], leans: Array, size: tuple[int, int]) -> Array:
    """Return how much the log of a flat die's size grows for a pixel across, and a pixel down."""
    growth = _USUAL_GROWTH / max(size)
    places = np.array([face.centre for face in faces]) - np.array(size) / 2
    slant = (leans - growth * places).sum(0) / len(faces)
    beyond_error = 1 - _OVERHEAD / max(math.hypot(*slant.tolist()), _OVERHEAD)
    return np.asarray(-_BY_SLANT * growth * beyond_error * slant)


def tilt_of(face: Detection, flat_lean: Array) -> float:
    """Return its tilt from the floor, in degrees."""
    return math.degrees(math.asin(min(1, math.dist(face.lean.tolist(), flat_lean.tolist()))))


def _if_flat(places: Array, leans: Array, weights: Array) -> Array:
    """Fit lean = growth * place + offset, drawn towards an overhead camera.

    Each die has its own fit, in its own row of `weights`.
    """
    total = weights.sum(1, keepdims=True) + _TRUST_IN_OVERHEAD
    place, lean = weights @ places / total, weights @ leans / total
    together = (weights @ (places * leans) - total * place * lean).sum(1, keepdims=True)
    spread = (weights @ (places * places) - total * place * place).sum(1, keepdims=True)
    growth = (together + _TRUST_IN_GROWTH * _USUAL_GROWTH) / (spread + _TRUST_IN_GROWTH)
    return np.asarray(lean + growth * (places - place))
