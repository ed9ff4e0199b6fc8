"""Random ways for dice to fall: loose, touching, in flush rows, cocked and stacked."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from vision.dice import Array
from vision.nets import Shape
from vision.synthetic.camera import Camera, turn
from vision.synthetic.dice import DieStyle, Placed, Pose


@dataclass(frozen=True)
class _Square:
    at: Array
    angle: float
    style: DieStyle

    @property
    def size(self) -> float:
        """A polyhedron is round rather than square, and needs more room."""
        numerals = self.style.numerals
        return self.style.size * (1.12 if numerals and numerals.solid.shape is not Shape.D6 else 1)

    def axes(self) -> Array:
        cos, sin = np.cos(self.angle), np.sin(self.angle)
        return np.array([(cos, sin), (-sin, cos)])

    def clear_of(self, other: "_Square") -> bool:
        """Two squares are apart if some edge of either separates them."""
        offset = self.at - other.at
        if math.hypot(*offset.tolist()) > 0.71 * (self.size + other.size):
            return True
        axes = np.vstack([self.axes(), other.axes()])
        reach = sum(np.abs(axes @ s.axes().T).sum(1) * s.size / 2 for s in (self, other))
        return bool((np.abs(axes @ offset) > 0.95 * reach).any())


def any_throw(
    rng: Generator,
    camera: Camera,
    styles: Sequence[DieStyle],
    count: int,
    mishaps: float,
    square_stacks: float,
) -> list[Placed]:
    """Up to `count` dice in view. About `mishaps` of them lie cocked or on top of others.

    Of those on top, the share `square_stacks` hide the top face of the die below.
    """
    huddle, tidy = rng.choice([0, 0.4, 0.8]), rng.random() < 0.3
    taken: list[_Square] = []
    dice: list[Placed] = []
    for _ in range(count):
        style = styles[int(rng.integers(len(styles)))]
        at = camera.on_floor(rng.uniform(0.05, 0.95, 2) * camera.size)
        square = _Square(at, rng.uniform(0, 2 * np.pi), style)
        neighbour = taken[rng.integers(len(taken))] if taken else None
        if neighbour and rng.random() < 0.6 * mishaps:
            if rng.random() < 0.4:
                style = neighbour.style
                square = replace(square, style=style)
            pose = _on_top(rng, neighbour, square, rng.random() < square_stacks)
        else:
            if neighbour and rng.random() < huddle:
                square = _beside(rng, neighbour, square, tidy)
            if not all(square.clear_of(other) for other in taken):
                continue
            taken.append(square)
            pose = _flat(rng, square.at, square)
            if rng.random() < mishaps / 2:
                pose = pose.tipped(rng.uniform(0.1, 0.8), _edgeways(rng, square), style.size)
        gaps = [np.linalg.norm(pose.centre - die.pose.centre) / die.style.size for die in dice]
        if min(gaps, default=1) > 0.7:
            die = Placed(style, pose) if style.numerals is None else _like(rng, style, pose)
            dice.append(replace(die, grain=int(rng.integers(1 << 30))))
    return dice


def _like(rng: Generator, style: DieStyle, pose: Pose) -> Placed:
    """A numeral die that leans, and lies as high, as a cube in this pose would."""
    assert style.numerals is not None
    cube = Placed(DieStyle(size=style.size), pose)
    value = int(rng.choice(style.numerals.values))
    flat = Placed.resting(style, pose.centre[0], pose.centre[1], value, rng.uniform(0, 2 * np.pi))
    leaning = turn(np.cross((1e-6, 0, 1), pose.up), np.radians(pose.tilt))
    return flat.turned(leaning, cube.lift if cube.lift > 0.15 * style.size else 0)


def _flat(rng: Generator, at: Array, square: _Square) -> Pose:
    return Pose.resting(at[0], at[1], int(rng.integers(1, 7)), square.angle, square.style.size)


def _edgeways(rng: Generator, square: _Square) -> float:
    """A die mostly leans over an edge, and sometimes over a corner."""
    return float(square.angle + rng.integers(4) * np.pi / 2 + rng.normal(0, 0.4))


def _beside(rng: Generator, neighbour: _Square, square: _Square, flush: bool) -> _Square:
    across = neighbour.axes()[rng.integers(2)] * rng.choice([-1, 1])
    angle = neighbour.angle + rng.normal(0, 0.04) if flush else square.angle
    direction = across + rng.normal(0, 0.05 if flush else 0.5, 2)
    direction *= (neighbour.size + square.size) / 2 / np.linalg.norm(direction)
    for gap in np.arange(1.0, 1.5, 0.06):
        square = _Square(neighbour.at + direction * gap, angle, square.style)
        if square.clear_of(neighbour):
            break
    return square


def _on_top(rng: Generator, under: _Square, square: _Square, squarely: bool) -> Pose:
    bearing = rng.uniform(0, 2 * np.pi)
    outwards = np.array([np.cos(bearing), np.sin(bearing)]) * under.size
    if squarely:
        if rng.random() < 0.4:
            square = replace(square, angle=under.angle + rng.normal(0, 0.12))
        return _flat(rng, under.at + outwards * rng.uniform(0, 0.2), square).raised(under.size)
    if (pick := rng.random()) < 0.35:
        return _flat(rng, under.at + outwards * rng.uniform(0.2, 0.65), square).raised(under.size)
    leaning = _flat(rng, under.at + outwards * rng.uniform(0.55, 1), square)
    lift = under.size * rng.uniform(0.2, 0.75)
    if pick < 0.68:  # perched with a corner up
        corner = square.angle + np.pi / 4 + rng.integers(4) * np.pi / 2 + rng.normal(0, 0.15)
        return leaning.tipped(rng.uniform(0.65, 1), corner, square.size).raised(lift)
    return leaning.tipped(rng.uniform(0.4, 1), bearing, square.size).raised(lift)
