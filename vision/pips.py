"""The second witness: finds a face's pips with OpenCV, and fits them to the six layouts.

Places on a face run from -1 to 1.
"""

import itertools
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from vision.arrays import Array
from vision.dice import Picture, Rgb
from vision.layouts import LAYOUTS

SIDE = 40
_STEPS = (np.arange(SIDE, dtype=np.float32) + 0.5) * 2 / SIDE - 1
_ACROSS, _DOWN = np.meshgrid(_STEPS, _STEPS)
FLAT_PART = (np.abs(_ACROSS) ** 3 + np.abs(_DOWN) ** 3) < 0.86**3
"""The part of a face that even a well-rounded die keeps flat."""

_SPREADS = (0.36, 0.42, 0.48, 0.54, 0.61)
_LEAST_CONTRAST = 5.0


@dataclass(frozen=True)
class PipFit:
    value: int
    """The layout that fits best, however badly."""
    faintest: float
    """The weakest of its pips, against the usual one."""
    stray: float
    """The strongest blob of ink where it has no pip, against the usual pip."""
    roundness: float
    contrast: float
    body: Rgb

    @property
    def clean(self) -> bool:
        return (
            self.contrast > _LEAST_CONTRAST
            and self.faintest > 0.35
            and self.stray < 0.62 * self.faintest
            and self.roundness > 0.6
        )


@dataclass(frozen=True, eq=False)
class _Template:
    value: int
    places: Array
    radius: float

    def distance(self) -> Array:
        """From each pixel to the nearest pip's centre."""
        x, y = self.places.T[..., None, None]
        return np.asarray(np.sqrt(((_ACROSS - x) ** 2 + (_DOWN - y) ** 2).min(0)))


def square_on(picture: Picture, centre: Array, axes: Array) -> Picture:
    """A face from the full picture, as if seen from straight above."""
    fine = 2 * SIDE
    matrix = np.c_[axes * 2 / fine, centre - axes.sum(1) * (1 - 1 / fine)]
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    face = cv2.warpAffine(picture, matrix, (fine, fine), None, flags, cv2.BORDER_REPLICATE)
    return np.asarray(cv2.resize(face, (SIDE, SIDE), interpolation=cv2.INTER_AREA), np.uint8)


def fit_pips(face: Picture) -> PipFit:
    colours = face.astype(np.float32)
    templates, patterns = _templates()
    likeness = patterns @ colours[FLAT_PART]
    best = int((likeness * likeness).sum(1).argmax())
    template = templates[best]
    # The best layout also says in which direction of colour the ink differs from the body.
    towards_ink = likeness[best] / (np.linalg.norm(likeness[best]) + 1e-6)
    ink = _blobs(colours @ towards_ink, template.radius)

    distance = template.distance()
    columns, rows = np.rint((template.places.T + 1) * SIDE / 2 - 0.5).astype(int)
    strengths = cv2.dilate(ink, _disc(5))[rows, columns]
    usual = float(np.median(strengths)) + 1e-6
    bare = distance > template.radius + 0.17
    body = np.median(face[FLAT_PART & (distance > template.radius + 0.08)], 0).astype(int)
    return PipFit(
        value=template.value,
        faintest=float(strengths.min()) / usual,
        stray=float(ink[bare & _pip_sites()].max(initial=0)) / usual,
        roundness=_roundness(ink > usual / 2) if template.value == 1 else 1.0,
        contrast=usual,
        body=(int(body[2]), int(body[1]), int(body[0])),
    )


def _blobs(inkiness: Array, radius: float) -> Array:
    """Keeps what is pip-sized: not shading, which is broader, nor highlights, which are thinner."""
    broad = 2 * int((radius + 0.12) * SIDE / 2) + 3
    smooth = cv2.GaussianBlur(inkiness, (3, 3), 0)
    raised = cv2.morphologyEx(smooth, cv2.MORPH_TOPHAT, np.ones((broad, broad), np.uint8))
    return cv2.morphologyEx(cv2.blur(raised, (3, 3)), cv2.MORPH_OPEN, _disc(3))


def _roundness(inked: Array) -> float:
    """How much of its enclosing circle the central blob fills. An emblem is easily taken for a one."""
    outlines = cv2.findContours(inked.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
    for outline in outlines:
        (x, y), radius = cv2.minEnclosingCircle(outline)
        if np.hypot(x - SIDE / 2, y - SIDE / 2) < SIDE / 8 and radius > 1:
            return cv2.contourArea(cv2.convexHull(outline)) / (np.pi * radius**2)
    return 0.0


@cache
def _disc(width: int) -> Array:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (width, width))


@cache
def _pip_sites() -> Array:
    return np.asarray(np.maximum(np.abs(_ACROSS), np.abs(_DOWN)) < 0.56)


@cache
def _templates() -> tuple[list[_Template], Array]:
    """Every layout at every usual spread, and for each a unit pattern blind to even shading."""
    templates = [_Template(1, np.zeros((1, 2)), radius) for radius in (0.14, 0.2, 0.28, 0.38)]
    for value, spread, radius in itertools.product(range(2, 7), _SPREADS, (0.14, 0.2)):
        for squeeze in (0.72, 0.86, 1, 1.15) if value == 6 else (1,):
            places = np.array(LAYOUTS[value]) * (spread, spread * squeeze)
            templates.append(_Template(value, places, radius))
            if value in (2, 3, 6):
                templates.append(_Template(value, places[:, ::-1] * (1, -1), radius))
    drawn = np.array([np.clip((t.radius - t.distance()) * 8 + 0.5, 0, 1) for t in templates])
    x, y = _ACROSS[FLAT_PART], _DOWN[FLAT_PART]
    shading = np.linalg.qr(np.array([x**0, x, y, x * x, y * y]).T)[0]
    patterns = drawn[:, FLAT_PART]
    patterns -= patterns @ shading @ shading.T
    return templates, (patterns / np.linalg.norm(patterns, axis=1, keepdims=True)).astype("f")
