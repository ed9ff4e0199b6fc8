"""How the numerals of a drawn die look."""

from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from typing import Literal

import cv2
import numpy as np

from vision.dice import Array, Rgb
from vision.nets import Shape
from vision.synthetic.solids import Solid

DIGIT_HEIGHT = 40
"""Pixels of a stencil."""
STENCIL = 96


@dataclass(frozen=True, eq=False)
class Font:
    digits: tuple[Array, ...]
    """Stencils of 0 to 9, of one height, and cut to their own widths."""


@cache
def stroked_font(face: int = cv2.FONT_HERSHEY_SIMPLEX, pen: int = 6) -> Font:
    """One of OpenCV's own fonts."""
    scale = cv2.getFontScaleFromHeight(face, DIGIT_HEIGHT - pen, 1)
    cells = np.zeros((10, 64, 64), np.uint8)
    for digit, cell in enumerate(cells):
        corner = (8, 32 + (DIGIT_HEIGHT - pen) // 2)
        cv2.putText(cell, str(digit), corner, face, scale, (255,), pen, cv2.LINE_AA)
    return font_of(cells)


def font_of(cells: Array) -> Font:
    boxes = (cv2.boundingRect(cell) for cell in cells)
    return Font(tuple(c[:, x : x + wide] for c, (x, _, wide, _) in zip(cells, boxes, strict=True)))


@dataclass(frozen=True)
class Numerals:
    """What makes a die a numeral die. Its colours and finish are in `DieStyle`."""

    solid: Solid
    font: Font = field(default_factory=stroked_font)
    scale: float = 1.0
    width: float = 1.0
    """Under 1, the digits are narrowed."""
    room: float = 1.0
    """Over 1, two digits take more of the face before they are squeezed."""
    gap: int = 3
    """Pixels of the stencil between two digits."""
    mark: Literal["dot", "dot below", "bar", "none"] = "dot"
    """What tells 6 from 9."""
    raised: float = 0
    """Numeral heights above the usual place."""
    turn: float = 0
    """Radians from the usual way up."""
    writes_ten: bool = False
    """Whether a d10 has a 10 for its 0."""
    shuffle: int = 0
    """Seeds which value goes on which face."""
    frame: float = 0
    """The width of a metal band along every edge."""
    wear: float = 0
    metal: float = 0
    speckles: tuple[Rgb, ...] = ()

    @cached_property
    def values(self) -> list[int]:
        """In the order of the solid's results."""
        return list(
            np.random.default_rng(self.shuffle).permutation(self.solid.shape.values).tolist()
        )

    @cached_property
    def frames(self) -> Array:
        """For each place: the numeral's centre, and half its height to its right and below it."""
        places = self.solid.places
        ups = np.array([place.up for place in places])
        sides = np.cross(ups, self.solid.normals[[place.face for place in places]])
        cos, sin = (
            np.array([np.cos(self.turn), np.sin(self.turn)]) * self.solid.height * self.scale / 2
        )
        steps = np.stack([0 * ups, cos * sides + sin * ups, sin * sides - cos * ups], 1)
        centres = ups * self.raised * self.solid.height + [place.centre for place in places]
        return np.asarray(steps + centres[:, None])

    def text(self, value: int) -> str:
        if self.solid.shape is Shape.TENS:
            return f"{value:02}"
        return str(value % 10 if self.solid.shape is Shape.D10 and not self.writes_ten else value)


@lru_cache(maxsize=256)
def stencil_of(numerals: Numerals, value: int) -> Array:
    """A square, 255 where there is ink, with the digits in its middle."""
    text = numerals.text(value)
    first, *second = (numerals.font.digits[int(digit)] for digit in text)
    # Most fonts give a 1 as much room as any other digit.
    gap = numerals.gap * (1 + text.count("1")) * len(second)
    row = np.hstack([first, np.zeros((len(first), gap), np.uint8), *second])
    room = numerals.room * numerals.solid.room / numerals.solid.height * DIGIT_HEIGHT
    wide = int(min(row.shape[1] * numerals.width, room, STENCIL - 8))
    left, top = (STENCIL - wide) // 2, (STENCIL - len(row)) // 2
    stencil = np.zeros((STENCIL, STENCIL), np.uint8)
    stencil[top : top + len(row), left : left + wide] = cv2.resize(row, (wide, len(row)))
    if text in ("6", "9"):
        _add_mark(stencil, numerals)
    return stencil


def _add_mark(stencil: Array, numerals: Numerals) -> None:
    rng = np.random.default_rng(numerals.shuffle)
    left, top, wide, tall = cv2.boundingRect(stencil)
    right, foot = left + wide, top + tall
    pen = int(np.clip(np.count_nonzero(stencil > 127) / 100 + rng.uniform(-1, 1), 2, 7))
    radius, gap = max(2, pen // 2) + int(rng.integers(1, 3)), int(rng.integers(2, 6))
    if numerals.mark == "bar":
        inset = int(rng.integers(0, 5))
        cv2.rectangle(
            stencil, (left + inset, foot + gap), (right - inset, foot + gap + pen), (255,), -1
        )
    elif numerals.mark != "none":
        beside, below = (
            (right + gap + radius - 2, foot - radius),
            (STENCIL // 2, foot + gap + radius),
        )
        centre = beside if numerals.mark == "dot" else below
        cv2.circle(stencil, centre, radius, (255,), -1, cv2.LINE_AA)
