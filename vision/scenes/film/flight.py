"""A thrown die's way to a place chosen beforehand: off the far wall, bouncing, then a skid."""

import math
from dataclasses import dataclass

from vision.scenes.film.shots import Moving, Piece, Point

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
