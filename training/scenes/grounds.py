"""Random surfaces for dice to lie on: felt, wood, paper, carpet and patterned cloth."""

import string

import cv2
import numpy as np
from numpy.random import Generator

from vision.dice import Array, Rgb
from vision.synthetic.paint import any_colour, blend, cloud, dim, hsv, linear, soften


def any_ground(rng: Generator, side: int, die_width: float, felt: Rgb | None = None) -> Array:
    """A square canvas. Patterns come in sizes that could be taken for dice or pips.

    With a `felt` colour the ground is mostly plain, but for the edges of walls.
    """
    pale = hsv(rng.uniform(0, 360), rng.uniform(0, 0.1), rng.uniform(0.6, 0.95))
    colour = felt or (pale if rng.random() < 0.2 else any_colour(rng))
    canvas = np.full((side, side, 3), linear(colour))
    for chance, pattern in _PATTERNS:
        if rng.random() < (chance / 5 if felt and pattern is not _edges else chance):
            pattern(rng, canvas, die_width)
    texture = np.zeros((side, side), np.float32)
    for cells in rng.choice([4, 10, 25, 50, 90, 160, 300], 3, replace=False):
        texture += float(rng.random() ** 3 * (0.2 if felt else 0.45)) * cloud(
            rng, texture.shape, cells
        )
    dim(canvas, cv2.exp(texture))
    return canvas


def _stripes(rng: Generator, side: int, period: float, angle: float) -> Array:
    """Distance along a direction, in periods."""
    steps = np.arange(side, dtype=np.float32) / float(period)
    along: Array = steps * float(np.cos(angle)) + steps[:, None] * float(np.sin(angle))
    return along + rng.random()


def _wood(rng: Generator, canvas: Array, die_width: float) -> None:
    side = len(canvas)
    canvas[:] = linear(hsv(rng.uniform(12, 45), rng.uniform(0.2, 0.85), rng.uniform(0.3, 0.9)))
    grain = cloud(rng, canvas.shape, rng.uniform(40, 200), rng.uniform(6, 25))
    grain += np.sin(5 * cloud(rng, canvas.shape, rng.uniform(4, 14), 4))
    spin = cv2.getRotationMatrix2D((side / 2, side / 2), rng.uniform(0, 180), 1)
    grain = cv2.warpAffine(grain, spin, (side, side), borderMode=cv2.BORDER_REFLECT)
    dim(canvas, cv2.exp(grain * rng.uniform(0.03, 0.22)))


def _checks(rng: Generator, canvas: Array, die_width: float) -> None:
    period, angle = die_width * rng.uniform(0.25, 1.8), rng.uniform(0, np.pi)
    across, down = (_stripes(rng, len(canvas), period, angle + a) for a in (0, np.pi / 2))
    colours = np.array([linear(any_colour(rng)) for _ in range(rng.integers(2, 7))])
    tiles = rng.integers(len(colours), size=(16, 16))
    if rng.random() < 0.4:
        tiles = np.indices((16, 16)).sum(0) % 2
    cloth = colours[tiles][np.floor(across).astype(int) % 16, np.floor(down).astype(int) % 16]
    canvas += (cloth - canvas) * rng.uniform(0.3, 1)
    dim(canvas, 1 - rng.uniform(0, 0.7) * soften(np.maximum(across % 1, down % 1) ** 8, 1))


def _dots(rng: Generator, canvas: Array, die_width: float) -> None:
    period, angle = die_width * rng.uniform(0.25, 1.6), rng.uniform(0, np.pi)
    across, down = (_stripes(rng, len(canvas), period, angle + a) for a in (0, np.pi / 2))
    inside = rng.uniform(0.1, 0.35) - np.hypot(across % 1 - 0.5, down % 1 - 0.5)
    blend(canvas, linear(any_colour(rng)), np.clip(inside * period, 0, 1))


def _ruling(rng: Generator, canvas: Array, die_width: float) -> None:
    period, angle = die_width * rng.uniform(0.25, 2), rng.uniform(0, np.pi)
    ink, pen = linear(any_colour(rng)), rng.uniform(0.6, 2.5)
    for quarter in range(rng.integers(1, 3)):
        lines = _stripes(rng, len(canvas), period, angle + quarter * np.pi / 2) % 1
        blend(canvas, ink, np.clip(pen - np.abs(lines - 0.5) * period, 0, 1) * rng.uniform(0.3, 1))


def _blotches(rng: Generator, canvas: Array, die_width: float) -> None:
    for _ in range(rng.integers(1, 4)):
        field = cloud(rng, canvas.shape, len(canvas) / die_width * rng.uniform(0.5, 6))
        cover = np.clip((field - rng.uniform(0, 1.6)) * rng.uniform(1, 10), 0, 1)
        blend(canvas, linear(any_colour(rng)), cover)


def _weave(rng: Generator, canvas: Array, die_width: float) -> None:
    period, angle = rng.uniform(3, die_width / 3), rng.uniform(0, np.pi)
    wander = cloud(rng, canvas.shape, 12) * rng.uniform(0, 2)
    warp, weft = (
        np.sin(6.28 * _stripes(rng, len(canvas), period, angle + a) + wander) for a in (0, 1.57)
    )
    dim(canvas, 1 + rng.uniform(0.15, 0.8) * (warp * weft if rng.random() < 0.6 else warp))


def _litter(rng: Generator, canvas: Array, die_width: float) -> None:
    """Overlapping shapes of every size, which have the look of any cluttered place."""
    side, palette = len(canvas), [linear(any_colour(rng)) for _ in range(rng.integers(1, 6))]
    largest, boxy, long = die_width * rng.uniform(0.3, 3), rng.random(), rng.uniform(0.1, 1.2)
    heading, outlined = rng.uniform(0, 90), rng.random() < 0.3
    for size in sorted(largest / (1 + 12 * rng.random(rng.integers(20, 500)) ** 0.7) * 3)[::-1]:
        paint = palette[rng.integers(len(palette))] * rng.uniform(0.4, 1.3)
        angle = heading if boxy > 0.7 else rng.uniform(0, 180)
        box = (rng.uniform(0, side, 2).tolist(), size * np.exp(rng.normal(0, long / 2, 2)), angle)
        for ink, pen in [(paint, -1), (paint * 0.3, 2)][: 1 + outlined]:
            if rng.random() < boxy:
                corners = cv2.boxPoints(box).astype(np.int32)
                cv2.drawContours(canvas, [corners], 0, ink.tolist(), pen)
            else:
                cv2.ellipse(canvas, box, ink.tolist(), pen)
    grid = np.meshgrid(*[np.arange(side, dtype=np.float32)] * 2)
    cells, ragged = rng.uniform(20, 120), rng.random() ** 3 * 6
    x, y = (axis + ragged * cloud(rng, axis.shape, cells) for axis in grid)
    canvas[:] = cv2.remap(canvas, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)


def _writing(rng: Generator, canvas: Array, die_width: float) -> None:
    """A rule book, a character sheet or the lid of a box."""
    side = len(canvas)
    page, font = np.zeros((side, side), np.uint8), int(rng.choice([0, 2, 3, 4]))
    height = die_width * float(np.exp(rng.uniform(-1.5, 0.3)))
    pen = max(1, round(height * rng.uniform(0.05, 0.2)))
    for line in np.arange(rng.uniform(0, side / 2), side, height * rng.uniform(1.2, 3)):
        letters = list(rng.choice([string.ascii_lowercase, string.ascii_uppercase, string.digits]))
        words = "".join(rng.choice([*letters, " ", " ", " ", "."], rng.integers(3, 30)))
        start = (int(rng.uniform(0, side / 2)), int(line))
        cv2.putText(page, words, start, font, height / 24, (255,), pen, cv2.LINE_AA)
    spin = cv2.getRotationMatrix2D((side / 2, side / 2), rng.uniform(0, 360), 1)
    ink = linear(any_colour(rng)) if rng.random() < 0.5 else np.float32(canvas.mean() < 0.3)
    blend(canvas, np.asarray(ink), cv2.warpAffine(page, spin, (side, side)) / np.float32(255))


def _dust(rng: Generator, canvas: Array, die_width: float) -> None:
    specks = np.zeros(canvas.shape[:2], np.float32)
    for at in rng.integers(0, len(canvas), (int(np.exp(rng.uniform(2, 6))), 2)).tolist():
        cv2.circle(specks, at, int(rng.random() ** 3 * die_width / 8), (rng.random(),), -1)
    blend(canvas, np.full(3, rng.choice([0.0, 0.8]), np.float32), specks)


def _edges(rng: Generator, canvas: Array, die_width: float) -> None:
    """Walls, rims, table edges and pencils."""
    side = len(canvas)
    for _ in range(rng.integers(1, 5)):
        paint = (
            linear(any_colour(rng)) if rng.random() < 0.6 else canvas[0, 0] * rng.uniform(0, 1.5)
        )
        pen = max(1, int(die_width * rng.uniform(0.03, 1.5) ** 2))
        start, end = rng.uniform(-0.2 * side, 1.2 * side, (2, 2)).astype(int).tolist()
        match rng.integers(4):
            case 0:
                cv2.circle(canvas, start, int(side * rng.uniform(0.3, 1)), paint.tolist(), pen)
            case 1:
                size = (rng.uniform(0.3, 1.3, 2) * side).tolist()
                box = (start, size, rng.choice([0, rng.uniform(0, 90)]))
                corners = cv2.boxPoints(box).astype(np.int32)
                cv2.polylines(canvas, [corners], True, paint.tolist(), pen)
            case _:
                cv2.line(canvas, start, end, paint.tolist(), pen)


_PATTERNS = (
    *((0.2, _wood), (0.11, _checks), (0.06, _dots), (0.2, _litter), (0.08, _ruling)),
    *((0.1, _blotches), (0.09, _weave), (0.4, _edges), (0.12, _writing), (0.12, _dust)),
)
"""Each with its chance, in the order in which they are laid."""
