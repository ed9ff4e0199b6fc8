"""Notices a die that lies squarely on another and hides it.

It is nearer the camera, so its pips lie further apart than those of its fellows. The gain is under
a tenth, which the net's outline is too rough to show.
"""

from collections.abc import Sequence

import numpy as np

from vision.colours.by_name import groups_of
from vision.detection.classifier import Detection
from vision.dice import Array, Rgb

_USUAL_GROWTH = 0.85
"""The change in lean across the longer side of a picture, for a common lens."""
_OUT_OF_LINE = 0.36
_TRUST_IN_GROWTH = 0.03
_TRUST_IN_OVERHEAD = 0.12


def tilts(faces: Sequence[Detection], size: tuple[int, int]) -> list[float]:
    """Each die's tilt in degrees, against the floor that the other dice lie on."""
    if not faces:
        return []
    places = (np.array([face.centre for face in faces]) - np.array(size) / 2) / max(size)
    leans = np.array([face.lean for face in faces])
    flat = np.array([(1.01 - max(face.mishaps)) * max(face.chances[1:]) for face in faces])
    others = 1 - np.eye(len(faces))
    errors = np.hypot(*(leans - _if_flat(places, leans, flat * others)).T)
    # Among few dice, a cocked one bends the pattern by which the rest are judged.
    if errors.max() > _OUT_OF_LINE:
        flat[errors.argmax()] = 0
        errors = np.hypot(*(leans - _if_flat(places, leans, flat * others)).T)
    return [float(degrees) for degrees in np.degrees(np.arcsin(np.minimum(errors, 1)))]


def _if_flat(places: Array, leans: Array, weights: Array) -> Array:
    """Least squares for lean = growth * place + offset, drawn towards an overhead camera.

    Each die has its own fit, in its own row of `weights`.
    """
    total = weights.sum(1, keepdims=True) + _TRUST_IN_OVERHEAD
    place, lean = weights @ places / total, weights @ leans / total
    together = (weights @ (places * leans) - total * place * lean).sum(1, keepdims=True)
    spread = (weights @ (places * places) - total * place * place).sum(1, keepdims=True)
    growth = (together + _TRUST_IN_GROWTH * _USUAL_GROWTH) / (spread + _TRUST_IN_GROWTH)
    return np.asarray(lean + growth * (places - place))


_NEARER = (1.045, 1.17)
"""Anything larger is another make of die."""
_ALIKE = 1.03
_FEWEST_FELLOWS = 3


def raised(values: Sequence[int], reaches: Sequence[float], colours: Sequence[Rgb]) -> list[int]:
    """The indices of such dice. A reach is from the centre to the outer pips, or 0 if unknown."""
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
