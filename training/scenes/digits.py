"""The fonts of drawn numeral dice."""

from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from vision.synthetic.numerals import Font, font_of, stroked_font

SHEET = Path(__file__).with_name("digits.png")
"""A row of ten digits for each font in `digits.txt`."""
CELL = 64
_STROKED = (cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_DUPLEX, cv2.FONT_HERSHEY_TRIPLEX)


@cache
def _sheet() -> list[Font]:
    sheet = cv2.imread(str(SHEET), cv2.IMREAD_GRAYSCALE).reshape(-1, CELL, 10, CELL)
    return [font_of(np.ascontiguousarray(row.swapaxes(0, 1))) for row in sheet]


def any_font(rng: Generator) -> Font:
    """A cutter thickens and rounds a font's strokes, and makers mix the digits of several."""
    if rng.random() < 0.04:
        return stroked_font(int(rng.choice(_STROKED)), int(rng.integers(3, 8)))
    own, other = (_sheet()[n].digits for n in rng.integers(len(_sheet()), size=2))
    digits = [pair[int(rng.random() < 0.1)] for pair in zip(own, other, strict=True)]
    if rng.random() < 0.08:
        digits[1] = np.repeat(digits[1].max(1, keepdims=True), rng.integers(4, 8), 1)
    if rng.random() < 0.4:
        cutter = np.ones((rng.integers(2, 4),) * 2, np.uint8)
        digits = [cv2.dilate(np.pad(digit, ((0, 0), (1, 1))), cutter) for digit in digits]
    return Font(tuple(digits))
