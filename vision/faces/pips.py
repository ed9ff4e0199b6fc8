"""The second witness: finds a face's pips with OpenCV, and fits them to the six layouts.

Places on a face run from -1 to 1.
"""

import itertools
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import cv2
import numpy as np

from vision.colours.shades import BURNT
from vision.dice import Array, Picture, Rgb
from vision.nets import resized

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


SIDE = 40
_STEPS = (np.arange(SIDE, dtype=np.float32) + 0.5) * 2 / SIDE - 1
_ACROSS, _DOWN = np.meshgrid(_STEPS, _STEPS)
_PLACES = _ACROSS + 1j * _DOWN
FLAT_PART = (np.abs(_ACROSS) ** 3 + np.abs(_DOWN) ** 3) < 0.86**3
"""The part of a face that even a well-rounded die keeps flat."""

_MATCHED = np.flatnonzero(FLAT_PART & (np.indices((SIDE, SIDE)).sum(0) % 3 == 0))
"""Every third pixel is enough to choose a layout."""
_PIP_SITES = np.maximum(np.abs(_ACROSS), np.abs(_DOWN)) < 0.56
_NEAR_A_CENTRE, _ROUND_A_PIP = 17, 90
_PIXELS_A_PIP = 36
_PALE = 150
"""A paler body burns out in any bright light, and its dark pips still show."""
_CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))

_SPREADS = (0.36, 0.42, 0.48, 0.54, 0.61)
_LEAST_CONTRAST = 5.0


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
    places: Array
    """Where its pips were found, as complex numbers."""

    @property
    def complete(self) -> bool:
        """Whether every pip is there, whatever else is."""
        return self.contrast > _LEAST_CONTRAST and self.faintest > 0.35 and self.roundness > 0.6

    @property
    def clean(self) -> bool:
        return self.complete and self.stray < 0.62 * self.faintest

    def reach(self, axes: Array) -> float:
        """The pixels from the centre to the outer pips, on a face with those axes."""
        (a, b), (c, d) = axes.tolist()
        pips = [complex(a, c) * z.real + complex(b, d) * z.imag for z in self.places.tolist()]
        middle = sum(pips) / len(pips)
        outer = sorted(abs(pip - middle) for pip in pips)[-4 if self.value > 3 else -2 :]
        return float(sum(outer) / len(outer))


@dataclass(frozen=True, eq=False)
class _Template:
    """One layout at one spread. Its pixels are indices into a flattened face."""

    value: int
    places: Array
    radius: float

    def distance(self) -> Array:
        """From each pixel to the nearest pip's centre."""
        x, y = self.places.T[..., None, None]
        return np.asarray(np.sqrt(((_ACROSS - x) ** 2 + (_DOWN - y) ** 2).min(0)))

    @cached_property
    def pips(self) -> Array:
        """For each pip, the pixels round it, the nearest to its centre first."""
        x, y = self.places.T[..., None]
        return np.argsort(np.hypot(_ACROSS.ravel() - x, _DOWN.ravel() - y))[:, :_ROUND_A_PIP]

    @cached_property
    def round_pips(self) -> Array:
        """The places of those pixels."""
        return _PLACES.take(self.pips)

    @cached_property
    def bare(self) -> Array:
        """Where another layout would have a pip."""
        return np.flatnonzero((self.distance() > self.radius + 0.17) & _PIP_SITES)

    @cached_property
    def between(self) -> Array:
        """What pips of a usual size would leave free."""
        return np.flatnonzero((self.distance() > 0.32) & _PIP_SITES)

    @cached_property
    def body(self) -> Array:
        pixels = np.flatnonzero(FLAT_PART & (self.distance() > self.radius + 0.08))
        return pixels[:: 1 + len(pixels) // 100]


def square_on(picture: Picture, centre: Array, axes: Array) -> Picture:
    """A face from the full picture, as if seen from straight above."""
    (a, b), (c, d) = axes.tolist()
    # A large face is sampled more finely first, so that thin lines are not stepped over.
    side = SIDE if abs(a * d - b * c) < (1.2 * SIDE) ** 2 else 2 * SIDE
    (x, y), step, reach = centre.tolist(), 2 / side, 1 - 1 / side
    matrix = [(a * step, b * step, x - (a + b) * reach), (c * step, d * step, y - (c + d) * reach)]
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    face = cv2.warpAffine(
        picture, np.array(matrix), (side, side), None, flags, cv2.BORDER_REPLICATE
    )
    return resized(face, (SIDE, SIDE))


def fit_pips(faces: Sequence[Picture]) -> list[PipFit]:
    """All of a picture's faces at once, which is quicker than one by one."""
    if not faces:
        return []
    templates, patterns = _templates()
    colours = np.array(faces, np.float32).reshape(len(faces), -1, 3)
    # Many small products, not one large one, for which numpy would wake its threads.
    likeness = patterns @ colours.take(_MATCHED, 1)
    best = np.einsum("ftc,ftc->ft", likeness, likeness).argmax(1)
    # The best layout also says in which direction of colour the ink differs from the body.
    towards_ink = likeness[np.arange(len(faces)), best]
    towards_ink /= np.linalg.norm(towards_ink, axis=1, keepdims=True) + 1e-6
    inkiness = (colours @ towards_ink[..., None]).reshape(-1, SIDE, SIDE)
    chosen = [templates[n] for n in best]
    radii, ink = np.array([template.radius for template in chosen]), np.empty_like(inkiness)
    for radius in set(radii.tolist()):
        ink[radii == radius] = _blobs(inkiness[radii == radius], radius)
    return list(map(_fit, chosen, faces, ink))


def check_pips(face: Picture, value: int) -> PipFit:
    """A slower look for one layout, in the colour that best sets its pips off from any marbling."""
    templates, patterns = _templates()
    own = [n for n, template in enumerate(templates) if template.value == value]
    colours = face.reshape(-1, 3).astype(np.float32)
    matched = colours.take(_MATCHED, 0)
    variety = np.cov(matched.T)
    likeness = matched.T @ patterns[own].T
    directions = np.linalg.solve(variety + (0.02 * variety.trace() + 4) * np.eye(3), likeness)
    best = int((directions * likeness).sum(0).argmax())
    towards_ink = directions[:, best] / (np.linalg.norm(directions[:, best]) + 1e-9)
    inkiness = colours @ towards_ink.astype(np.float32)
    template = templates[own[best]]
    return _fit(template, face, _blobs(inkiness.reshape(1, SIDE, SIDE), template.radius)[0])


def _fit(template: _Template, face: Picture, ink: Array) -> PipFit:
    round_pips = ink.take(template.pips)
    peaks = round_pips[:, :_NEAR_A_CENTRE].max(1, keepdims=True)
    weights = np.maximum(round_pips - peaks / 2, 1e-6)
    strengths = peaks[:, 0].tolist()
    usual = statistics.median(strengths) + 1e-6
    body = np.sort(face.reshape(-1, 3).take(template.body, 0), 0, "stable")
    blue, green, red = body[len(body) // 2].tolist()
    unlit = body[len(body) // 5].tolist()
    return PipFit(
        value=template.value,
        radius=template.radius,
        faintest=min(strengths) / usual,
        stray=float(ink.take(template.bare).max(initial=0)) / usual,
        roundness=_roundness(ink > usual / 2) if template.value == 1 else 1.0,
        contrast=usual,
        body=(red, green, blue),
        glare=min(unlit) < _PALE
        and _burnt_out(face[..., unlit.index(min(unlit))], template.between),
        places=(weights * template.round_pips).sum(1) / weights.sum(1),
    )


def _burnt_out(channel: Array, pixels: Array) -> bool:
    """Told by the weakest channel of the body, which only white light can fill."""
    return bool(np.count_nonzero(channel.take(pixels) >= BURNT - 3) > _PIXELS_A_PIP)


def _blobs(inkiness: Array, radius: float) -> Array:
    """Keeps what is pip-sized: not shading, which is broader, nor highlights, which are thinner."""
    broad = 2 * int((radius + 0.12) * SIDE / 2) + 3
    # OpenCV filters the faces far quicker as the channels of one picture.
    smooth = cv2.GaussianBlur(np.moveaxis(inkiness, 0, 2), (3, 3), 0)
    raised = cv2.morphologyEx(smooth, cv2.MORPH_TOPHAT, np.ones((broad, broad), np.uint8))
    blobs = cv2.morphologyEx(cv2.blur(raised, (3, 3)), cv2.MORPH_OPEN, _CROSS)
    return np.moveaxis(np.atleast_3d(blobs), 2, 0)


def _roundness(inked: Array) -> float:
    """How much of its enclosing circle the central blob fills: emblems easily pass for a one."""
    outlines = cv2.findContours(inked.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
    for outline in outlines:
        (x, y), radius = cv2.minEnclosingCircle(outline)
        if np.hypot(x - SIDE / 2, y - SIDE / 2) < SIDE / 8 and radius > 1:
            return cv2.contourArea(cv2.convexHull(outline)) / (np.pi * radius**2)
    return 0.0


@cache
def _templates() -> tuple[list[_Template], Array]:
    """Every layout at every usual spread, and for each a unit pattern blind to even shading."""
    templates = [_Template(1, np.zeros((1, 2)), radius) for radius in (0.11, 0.15, 0.2, 0.28, 0.38)]
    for value, spread, radius in itertools.product(range(2, 7), _SPREADS, (0.14, 0.2)):
        for squeeze in (0.72, 0.86, 1, 1.15) if value == 6 else (1,):
            places = np.array(LAYOUTS[value]) * (spread, spread * squeeze)
            templates.append(_Template(value, places, radius))
            if value in (2, 3, 6):
                templates.append(_Template(value, places[:, ::-1] * (1, -1), radius))
    # Some makers draw the two close together, or straight across.
    for pip in ((0.25, 0.25), (0.25, -0.25), (0.3, 0), (0, 0.3), (0.39, 0), (0, 0.39)):
        templates.append(_Template(2, np.outer((1, -1), pip), 0.2))
    drawn = np.array([np.clip((t.radius - t.distance()) * 8 + 0.5, 0, 1) for t in templates])
    x, y = _ACROSS.take(_MATCHED), _DOWN.take(_MATCHED)
    shading = np.linalg.qr(np.array([x**0, x, y, x * x, y * y]).T)[0]
    patterns = drawn.reshape(len(templates), -1)[:, _MATCHED]
    patterns -= patterns @ shading @ shading.T
    patterns /= np.linalg.norm(patterns, axis=1, keepdims=True)
    return templates, np.ascontiguousarray(patterns, np.float32)
