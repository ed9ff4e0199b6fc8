"""How a drawn die looks and lies."""

import itertools
import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from vision.dice import Array, Rgb
from vision.synthetic.camera import turn
from vision.synthetic.numerals import Numerals

FACE_NORMALS = np.array([(0, 0, 1), (1, 0, 0), (0, 1, 0), (0, -1, 0), (-1, 0, 0), (0, 0, -1)])
"""Row n is the outward direction of the face that shows n + 1."""

_CUBE = np.array(list(itertools.product((-1.0, 1.0), repeat=3)))


@dataclass(frozen=True)
class DieStyle:
    """A make of die. Lengths other than `size` are shares of half its width."""

    body: Rgb = (235, 232, 225)
    ink: Rgb = (20, 20, 20)
    size: float = 16.0
    edge: float = 0.16
    """The radius of the edges."""
    ball: float = 1.6
    """The radius of the ball that trims the corners: 1.4 leaves round faces, 1.74 trims none."""
    pip: float = 0.18
    spread: float = 0.5
    six: tuple[float, float] = (1.0, 1.0)
    """The six's spread between and along its rows, against the other faces'."""
    two: tuple[float, float] = (1.0, 1.0)
    """The two's spread along each side: some makers draw it close, or straight across."""
    ace: float = 1.0
    """How much larger the single pip is."""
    ace_ink: Rgb | None = None
    four_ink: Rgb | None = None
    dimple: float = 0.6
    """How steeply the pips are hollowed; hollows catch glints."""
    gloss: float = 0.6
    ripple: float = 0.0
    """How far the face sinks towards each pip. Polished dice do, and lamps curl round the pips."""
    mirror: float = 1.0
    """How much more than plain plastic it reflects."""
    vein: Rgb | None = None
    vein_scale: float = 1.0
    clearness: float = 0.0
    imprint: int = 0
    """Seeds a maker's name or logo between the pips, or is 0 for none."""
    emblems: tuple[tuple[int, int], ...] = ()
    """Pairs of a value and the seed of the emblem that replaces its pips."""
    numerals: Numerals | None = None
    """None for a cube with pips."""


@dataclass(frozen=True, eq=False)
class Pose:
    """How a die lies. Its methods are for a cube with pips; those of `Placed` are for any die."""

    centre: Array
    rotation: Array
    """From the die's own axes to the world's."""

    @classmethod
    def resting(cls, x: float, y: float, value: int, angle: float = 0, size: float = 16) -> Self:
        """Flat on the floor with `value` up."""
        up = FACE_NORMALS[value - 1].astype(float)
        side = np.roll(np.abs(up), 1)
        upright = np.array([side, np.cross(up, side), up])
        return cls(np.array([x, y, size / 2]), turn((0, 0, 1), angle) @ upright)

    def tipped(self, angle: float, towards: float, size: float = 16) -> Self:
        """Leaning by `angle` radians in the direction `towards`, still touching the floor."""
        rotation = turn((-math.sin(towards), math.cos(towards), 0), angle) @ self.rotation
        height = np.abs(rotation[2]).sum() * size / 2
        return type(self)(np.append(self.centre[:2], height), rotation)

    def raised(self, height: float) -> Self:
        return type(self)(self.centre + np.array([0, 0, height]), self.rotation)

    @property
    def value(self) -> int:
        """The face that points most nearly up."""
        return int(np.argmax(FACE_NORMALS @ self.rotation[2])) + 1

    @property
    def up(self) -> Array:
        """The top face's outward direction in the world."""
        return np.asarray(self.rotation @ FACE_NORMALS[self.value - 1])

    @property
    def tilt(self) -> float:
        """Degrees from flat."""
        return math.degrees(math.acos(min(1.0, self.up[2])))


@dataclass(frozen=True, eq=False)
class Placed:
    """A die in a scene."""

    style: DieStyle
    pose: Pose
    grain: int = 0
    """Seeds its own marbling."""

    @classmethod
    def resting(cls, style: DieStyle, x: float, y: float, value: int, angle: float = 0) -> Self:
        """Flat on the floor with `value` as its result."""
        if (numerals := style.numerals) is None:
            return cls(style, Pose.resting(x, y, value, angle, style.size))
        upright = numerals.solid.upright(numerals.values.index(value))
        return cls(style, Pose(np.array([x, y, 0]), upright)).turned(turn((0, 0, 1), angle))

    def turned(self, rotation: Array, lift: float = 0) -> Self:
        """Turned about its centre, and with its lowest corner at the height `lift`."""
        die = replace(self, pose=Pose(self.pose.centre, rotation @ self.pose.rotation))
        return replace(die, pose=die.pose.raised(lift - die.lift))

    @property
    def lift(self) -> float:
        return float(self.corners()[:, 2].min())

    @property
    def sides(self) -> int:
        return self.style.numerals.solid.shape.sides if self.style.numerals else 6

    @property
    def value(self) -> int:
        if (numerals := self.style.numerals) is None:
            return self.pose.value
        return numerals.values[int(np.argmax(numerals.solid.ups @ self.pose.rotation[2]))]

    @property
    def tilt(self) -> float:
        """Degrees from flat."""
        ups = self.style.numerals.solid.ups if self.style.numerals else FACE_NORMALS
        return math.degrees(math.acos(min(1.0, (ups @ self.pose.rotation[2]).max())))

    def corners(self) -> Array:
        own = self.style.numerals.solid.corners if self.style.numerals else _CUBE
        return np.asarray(self.pose.centre + own @ self.pose.rotation.T * self.style.size / 2)

    def on_top_face(self, places: Array) -> Array:
        """World points for places on the top face, given from -1 to 1."""
        up = FACE_NORMALS[self.pose.value - 1]
        local = up + places @ np.array([np.roll(np.abs(up), 1), np.roll(np.abs(up), 2)])
        return np.asarray(self.pose.centre + local @ self.pose.rotation.T * self.style.size / 2)
