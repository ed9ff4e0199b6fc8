"""Tells a cocked die from a flat one that the camera sees from the side.

Close up the two look alike. But flat dice all lean away from the point under the camera, by an
amount that grows evenly across the picture, and a cocked die breaks that pattern.
"""

from collections.abc import Sequence

import numpy as np

from vision.arrays import Array
from vision.inspector import Face

_USUAL_GROWTH = 0.85
"""The change in lean across the longer side of a picture, for a common lens."""
_OUT_OF_LINE = 0.36
_TRUST_IN_GROWTH = 0.03
_TRUST_IN_OVERHEAD = 0.12


def tilts(faces: Sequence[Face], size: tuple[int, int]) -> list[float]:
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
