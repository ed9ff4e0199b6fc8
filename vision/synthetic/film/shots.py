"""A thrown die's way to a place chosen beforehand: off the far wall, bouncing, then a skid."""

import math
from dataclasses import dataclass

from vision.dice import Kind

Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Wanted:
    """A die of any shape and kind, and the face that it is to show."""

    sides: int
    value: int
    kind: Kind = Kind.BASE


@dataclass(frozen=True, slots=True)
class Piece:
    """A die as it lies."""

    kind: Kind
    value: int
    x: float
    y: float
    angle: float = 0.0
    tilt: float = 0.0
    """Radians by which it is cocked."""
    sides: int = 6
    """A d6 has pips, and any other die numerals."""

    @property
    def place(self) -> Point:
        return self.x, self.y


@dataclass(frozen=True, slots=True)
class Moving:
    """A die on its way to, or from, lying as `piece`."""

    piece: Piece
    place: Point
    spin: float = 0.0
    """Radians about the upright."""
    height: float = 0.0
    roll: float | None = None
    """Turns that it has made end over end; None while it keeps its face up."""


@dataclass(frozen=True, slots=True)
class Shot:
    lying: tuple[Piece, ...] = ()
    moving: tuple[Moving, ...] = ()
    hand: Point | None = None
    """Where the middle of the palm is. The arm reaches in from the near side."""
    held: tuple[Moving, ...] = ()
    """Dice on the open palm."""
    light: float = 1.0
    shadow: float = 0.0
    """How much of the light someone leaning over the lamp takes from the left of the tray."""
    camera: Point = (0.0, 0.0)
    """How far the camera has been knocked aside."""


_SKID = 0.72  # of the flight, after which the die keeps its face up
_DROP = 36.0  # millimetres
_MILLIMETRES_A_TURN = 110.0


@dataclass(frozen=True, slots=True)
class Flight:
    piece: Piece
    start: Point
    wall: float | None
    """The y at which it rebounds, if it does."""
    seconds: float
    twirl: float
    """Radians through which it turns while it skids."""

    def at(self, seconds: float) -> Moving:
        time = min(1.0, seconds / self.seconds)
        left = (1 - time) ** 2
        # A rebound is a straight line to the mirror image of the place, folded at the wall.
        x, y = self.piece.x, self.piece.y if self.wall is None else 2 * self.wall - self.piece.y
        across, away = x - self.start[0], y - self.start[1]
        x, y = x - left * across, y - left * away
        if self.wall is not None and y > self.wall:
            y, away = 2 * self.wall - y, -away
        if time > _SKID:
            return Moving(self.piece, (x, y), spin=self.twirl * (1 - time) / (1 - _SKID))
        turns = self.twirl + (1 - left) * math.hypot(across, away) / _MILLIMETRES_A_TURN + time
        height = _DROP * (1 - time / _SKID) ** 2 * abs(math.cos(9 * time))
        return Moving(self.piece, (x, y), math.atan2(away, across), height, turns)
