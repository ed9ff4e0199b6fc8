"""Finds a face's pips with OpenCV, and fits them to the six layouts.

Places on a face run from -1 to 1.
"""

import itertools
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from vision.colours.shades import BURNT
from vision.dice import Array, Picture, Rgb
from vision.sampling import Pyramid

_DIAGONAL = ((-1, -1), (1, 1))
_CORNERS = (*_DIAGONAL, (-1, 1), (1, -1))

LAYOUTS: dict[int, tuple[tuple[int, int], ...]] = {
    1: ((0, 0),),
    2: _DIAGONAL,
    3: (*_DIAGONAL, (0, 0)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: (*_CORNERS, (-1, 0), (1, 0)),
}


SIDE = 40  # pixels across a squared-up face, which makes the smallest pip four across
_STEPS = (np.arange(SIDE, dtype=np.float32) + 0.5) * 2 / SIDE - 1
_ACROSS, _DOWN = np.meshgrid(_STEPS, _STEPS)
_PLACES = _ACROSS + 1j * _DOWN
_FLAT_PART = (np.abs(_ACROSS) ** 3 + np.abs(_DOWN) ** 3) < 0.86**3
"""The part of a face that even a well-rounded die keeps flat."""

_MATCHED = np.flatnonzero(_FLAT_PART & (np.indices((SIDE, SIDE)).sum(0) % 3 == 0))
"""Every third pixel is enough to choose a layout."""
_HALF = len(_MATCHED) // 2
_PIP_SITES = np.maximum(np.abs(_ACROSS), np.abs(_DOWN)) < 0.56  # as far out as makers put them
_CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
_NEAR_A_CENTRE, _ROUND_A_PIP = 17, 90  # pixels in which a pip's peak, and all of it, are sought
_PIXELS_A_PIP = 36  # of a small one
_BODY_SAMPLES = 80  # pixels, which give the median to a grey level or two
_PALE = 150  # grey levels: a paler body burns out in any bright light, and its dark pips still show
_COARSEST = 34  # pixels across a face, at the least, in the halving that it is sampled from

# The sizes that makers use, in halves of a face.
_SPREADS = (0.36, 0.42, 0.48, 0.54, 0.61)
_RADII, _ACE_RADII = (0.14, 0.2), (0.11, 0.15, 0.2, 0.28, 0.38)
_SIX_SQUEEZES = (0.72, 0.86, 1, 1.15)
_ODD_TWOS = ((0.25, 0.25), (0.25, -0.25), (0.3, 0), (0, 0.3), (0.39, 0), (0, 0.39))
# Margins beyond a pip's radius, for the error of its template.
_BODY_MARGIN, _BLOB_MARGIN, _STRAY_MARGIN = 0.08, 0.12, 0.17
_USUAL_PIP = 0.32  # its radius with such a margin

_LEAST_CONTRAST = 5.0  # grey levels between pip and body; noise makes nearly as much
_FAINTEST = 0.35  # of the usual pip, as when a glint sits in its hollow
_ROUND = 0.6  # of its enclosing circle: a square fills 0.64, and a numeral 1 far less
_STRONGEST_STRAY = 0.62  # of the faintest pip, which leaves a clear gap between pips and marks


@dataclass(frozen=True, eq=False)
class PipFit:
    value: int
    """The layout that fits best, however badly."""
    radius: float
    faintest: float
    """The weakest of its pips, against the usual one."""
    stray: float
    """The strongest blob of ink where it has no pip, against the usual pip."""
    roundness: float
    contrast: float
    body: Rgb
    glare: bool
    """Whether a burnt-out patch could be hiding another pip."""
    pale_pips: bool
    places: list[complex]
    """Where its pips were found."""

    @property
    def complete(self) -> bool:
        """Whether every pip is there, whatever else is."""
        return (
            self.contrast > _LEAST_CONTRAST
            and self.faintest > _FAINTEST
            and self.roundness > _ROUND
        )

    @property
    def clean(self) -> bool:
        return self.complete and self.stray < _STRONGEST_STRAY * self.faintest

    def reach(self, axes: Array) -> float:
        """Return the pixels from the centre to the outer pips, on a face with those axes."""
        (a, b), (c, d) = axes.tolist()
        across, down = complex(a, c), complex(b, d)
        pips = [across * z.real + down * z.imag for z in self.places]
        middle = sum(pips) / len(pips)
        outer = sorted([abs(pip - middle) for pip in pips])[-4 if self.value > 3 else -2 :]
        return float(sum(outer) / len(outer))


class _Templates:
    """Every layout at every usual size. Arrays are by template, and index a flattened face."""

    def __init__(self) -> None:
        layouts = [(np.zeros((1, 2)), radius) for radius in _ACE_RADII]
        for value, spread, radius in itertools.product(range(2, 7), _SPREADS, _RADII):
            for squeeze in _SIX_SQUEEZES if value == 6 else (1,):
                places = np.array(LAYOUTS[value]) * (spread, spread * squeeze)
                layouts.append((places, radius))
                if value in (2, 3, 6):
                    layouts.append((places[:, ::-1] * (1, -1), radius))
        layouts += [(np.outer((1, -1), pip), _RADII[1]) for pip in _ODD_TWOS]
        self.values = np.array([len(places) for places, _ in layouts])
        self.radii = np.array([radius for _, radius in layouts])
        # A layout of fewer than six pips repeats them, so that all can be measured at once.
        pips = np.array([np.resize(places @ (1, 1j), 6) for places, _ in layouts], np.complex64)
        apart = np.abs(_PLACES.ravel() - pips[..., None])
        self.round_pips = apart.argsort(2, kind="stable")[..., :_ROUND_A_PIP].copy()
        """For each pip, the pixels round it, the nearest to its centre first."""
        outside = apart.min(1) - self.radii[:, None]
        self.bare = (outside > _STRAY_MARGIN) & _PIP_SITES.ravel()
        """Where another layout would have a pip."""
        self.between = (apart.min(1) > _USUAL_PIP) & _PIP_SITES.ravel()
        bodies = map(np.flatnonzero, (outside > _BODY_MARGIN) & _FLAT_PART.ravel())
        self.body = np.array(
            [each[np.arange(_BODY_SAMPLES) * len(each) // _BODY_SAMPLES] for each in bodies]
        )
        x, y = _ACROSS.take(_MATCHED), _DOWN.take(_MATCHED)
        shading = np.linalg.qr(np.array([x**0, x, y, x * x, y * y]).T)[0]
        patterns = np.clip(0.5 - 8 * outside[:, _MATCHED], 0, 1)
        patterns -= patterns @ shading @ shading.T
        patterns /= np.linalg.norm(patterns, axis=1, keepdims=True)
        self.patterns = np.ascontiguousarray(patterns, np.float32)
        """Unit patterns that are blind to even shading."""
        self.half_patterns = self.patterns[:, :_HALF].copy()


_templates = cache(_Templates)


def square_on(pyramid: Pyramid, centres: Sequence[Array], axes: Sequence[Array]) -> Picture:
    """Return these faces as if seen from straight above."""
    frames = np.reshape(axes, (-1, 2, 2))
    widths = 2 * np.sqrt(np.abs(np.linalg.det(frames)))
    return pyramid.patches(np.reshape(centres, (-1, 2)), frames, _STEPS, widths / _COARSEST)


def fit_pips(faces: Sequence[Picture] | Array) -> list[PipFit]:
    """Fit all of a picture's faces at once, which is quicker than one by one."""
    if not len(faces):
        return []
    colours = np.array(faces, np.float32).reshape(len(faces), -1, 3)
    # A half turn leaves every layout as it was, so each pixel can be added to the one opposite.
    folded = colours.take(_MATCHED[:_HALF], 1) + colours.take(_MATCHED[::-1][:_HALF], 1)
    # Many small products, not one large one, for which numpy would wake its threads.
    likeness = _templates().half_patterns @ folded
    best = np.einsum("ftc,ftc->ft", likeness, likeness).argmax(1)
    # The best layout also says in which direction of colour the ink differs from the body.
    return _measure(colours, best, likeness[np.arange(len(faces)), best])


def check_pips(face: Picture, value: int) -> PipFit:
    """Look for one layout, slowly, in the colour that best sets its pips off from any marbling."""
    own = np.flatnonzero(_templates().values == value)
    colours = face.reshape(-1, 3).astype(np.float32)
    matched = colours.take(_MATCHED, 0)
    variety = np.cov(matched.T)
    likeness = matched.T @ _templates().patterns[own].T
    # The added diagonal stands for noise, so that a channel with no variety is not trusted.
    directions = np.linalg.solve(variety + (0.02 * variety.trace() + 4) * np.eye(3), likeness)
    best = (directions * likeness).sum(0).argmax(keepdims=True)
    return _measure(colours[None], own[best], directions.T[best].astype(np.float32))[0]


def _measure(colours: Array, chosen: Array, towards_ink: Array) -> list[PipFit]:
    """Measure each face's pips, stray marks and body against its chosen template."""
    templates, each = _templates(), np.arange(len(colours))
    towards_ink = towards_ink / (np.linalg.norm(towards_ink, axis=1, keepdims=True) + 1e-6)
    ink, radii = (colours @ towards_ink[..., None]).reshape(-1, SIDE, SIDE), templates.radii[chosen]
    for radius in set(radii.tolist()):
        ink[radii == radius] = _blobs(ink[radii == radius], radius)
    starts, pixels = SIDE * SIDE * each[:, None], templates.round_pips[chosen]
    round_pips = ink.take(pixels + starts[..., None])
    peaks = round_pips[..., :_NEAR_A_CENTRE].max(2)
    weights = np.maximum(round_pips - peaks[..., None] / 2, 1e-6)
    places = ((weights * _PLACES.take(pixels)).sum(2) / weights.sum(2)).tolist()
    strays = (ink.reshape(len(each), -1) * templates.bare[chosen]).max(1).tolist()
    bodies = np.sort(colours.reshape(-1, 3).take(templates.body[chosen] + starts, 0), 1)
    # Glare is told by the body's weakest channel, which only white light can fill.
    unlit = bodies[:, _BODY_SAMPLES // 5]
    burnt = (colours[each, :, unlit.argmin(1)] >= BURNT - 3) & templates.between[chosen]
    glares = ((unlit.min(1) < _PALE) & (burnt.sum(1) > _PIXELS_A_PIP)).tolist()
    # Glints only add light, so on a dark die the body lies under the median.
    pale = (towards_ink.min(1) > 0).tolist()
    usual_bodies = bodies[each, _BODY_SAMPLES // np.where(pale, 3, 2)].astype(int).tolist()
    fits = []
    for n, value in enumerate(templates.values[chosen].tolist()):
        strengths, (blue, green, red) = peaks[n, :value].tolist(), usual_bodies[n]
        usual = statistics.median(strengths) + 1e-6
        fit = PipFit(
            value=value,
            radius=radii[n],
            faintest=min(strengths) / usual,
            stray=strays[n] / usual,
            roundness=_roundness(ink[n] > usual / 2) if value == 1 else 1.0,
            contrast=usual,
            body=(red, green, blue),
            glare=glares[n],
            pale_pips=pale[n],
            places=places[n][:value],
        )
        fits.append(fit)
    return fits


def _blobs(inkiness: Array, radius: float) -> Array:
    """Keep what is pip-sized: not shading, which is broader, nor highlights, which are thinner."""
    broad = 2 * int((radius + _BLOB_MARGIN) * SIDE / 2) + 3
    # OpenCV filters the faces far quicker as the channels of one picture.
    smooth = cv2.GaussianBlur(np.moveaxis(inkiness, 0, 2), (3, 3), 0)
    raised = cv2.morphologyEx(smooth, cv2.MORPH_TOPHAT, np.ones((broad, broad), np.uint8))
    blobs = cv2.morphologyEx(cv2.blur(raised, (3, 3)), cv2.MORPH_OPEN, _CROSS)
    return np.moveaxis(np.atleast_3d(blobs), 2, 0)


def _roundness(inked: Array) -> float:
    """Return how much of its circle the central blob fills, as emblems easily pass for a one."""
    outlines = cv2.findContours(inked.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
    for outline in outlines:
        (x, y), radius = cv2.minEnclosingCircle(outline)
        if np.hypot(x - SIDE / 2, y - SIDE / 2) < SIDE / 8 and radius > 1:
            return cv2.contourArea(cv2.convexHull(outline)) / (np.pi * radius**2)
    return 0.0
