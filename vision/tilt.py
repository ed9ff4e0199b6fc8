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
_TRUST_IN_GROWTH = 0.03
_TRUST_IN_OVERHEAD = 0.12


def tilts(faces: Sequence[Face], size: tuple[int, int]) -> list[float]:
    """Each die's tilt in degrees, against the floor that the other dice lie on."""
    places = np.array([(face.centre - np.array(size) / 2) / max(size) for face in faces])
    leans = np.array([face.lean for face in faces])
    flat = np.array([1.01 - face.mishaps.max() for face in faces])
    found = []
    for index, (place, lean) in enumerate(zip(places, leans, strict=True)):
        weights = flat * (np.arange(len(faces)) != index)
        growth, offset = _pattern(places, leans, weights)
        error = float(np.hypot(*(lean - growth * place - offset)))
        found.append(float(np.degrees(np.arcsin(min(error, 1)))))
    return found


def _pattern(places: Array, leans: Array, weights: Array) -> tuple[float, Array]:
    """Least squares for lean = growth * place + offset, drawn towards an overhead camera."""
    total = weights.sum() + _TRUST_IN_OVERHEAD
    place, lean = weights @ places / total, weights @ leans / total
    together = weights @ (places * leans).sum(1) - total * place @ lean
    spread = weights @ (places * places).sum(1) - total * place @ place
    growth = (together + _TRUST_IN_GROWTH * _USUAL_GROWTH) / (spread + _TRUST_IN_GROWTH)
    return float(growth), lean - growth * place
