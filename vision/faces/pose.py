"""Notices cocked and stacked dice by comparing each die with the others."""

import math
from collections.abc import Sequence

import numpy as np

from vision.colours.by_name import groups_of
from vision.detection.classifier import Detection
from vision.dice import Array, Rgb

_USUAL_GROWTH = 0.85  # the change in lean across the longer side of a picture, for a common lens
_OUT_OF_LINE = 0.36  # lean: the sine of 21 degrees
# How many flat dice the two guesses are worth. They decide only where the dice are few.
_TRUST_IN_GROWTH, _TRUST_IN_OVERHEAD = 0.03, 0.12
_NEARER = (1.045, 1.17)  # One die's height gains 7% under the mast. More is another make of die.
_ALIKE = 1.03  # Dice of one make are measured to within this factor.
_FEWEST_FELLOWS = 3  # Two dice of different makes agree by chance too often.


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
    others = 1 - np.eye(len(faces))
    expected = _if_flat(places, leans, flat * others)
    errors = np.hypot(*(leans - expected).T)
    if errors.max() < _OUT_OF_LINE:
        return expected
    # Among few dice, a cocked one bends the pattern by which the rest are judged.
    flat[errors.argmax()] = 0
    return _if_flat(places, leans, flat * others)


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


def raised(values: Sequence[int], reaches: Sequence[float], colours: Sequence[Rgb]) -> list[int]:
    """Return the indices of dice that are nearer the camera than their fellows, as on a stack.

    The gain is too slight for the classifier's outline, so it is measured on the pips: a reach is
    from the centre to the outer ones, or 0 if unknown.
    """
    found = []
    for group in groups_of(tuple(colours)):
        measured = sorted((n for n in group.members if reaches[n]), key=reaches.__getitem__)
        if len(measured) <= _FEWEST_FELLOWS:
            continue
        *fellows, widest = measured
        # Makers often space the six differently from the other faces.
        like = [reaches[n] for n in fellows if (values[n] == 6) == (values[widest] == 6)]
        one_make = len(like) >= _FEWEST_FELLOWS and like[-1] < _ALIKE * like[0]
        if one_make and _NEARER[0] < reaches[widest] / like[-1] < _NEARER[1]:
            found.append(widest)
    return found
