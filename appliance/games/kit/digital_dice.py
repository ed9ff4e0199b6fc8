"""Rolls digital dice from a move's seed, so that deciding the same move twice agrees."""

import random
from collections.abc import Sequence
from typing import TypeVar

from appliance.games.values import Face, Kind

T = TypeVar("T")


class Roller:
    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)

    def faces(self, count: int, sides: int = 6, kind: Kind = Kind.BASE) -> tuple[Face, ...]:
        """Roll dice for the table to show. Hand them on as `Outcome.rolled`."""
        return tuple(Face(value=self.die(sides), kind=kind, sides=sides) for _ in range(count))

    def die(self, sides: int = 6) -> int:
        return self.between(1, sides)

    def between(self, least: int, most: int) -> int:
        return self._random.randint(least, most)

    def one_of(self, things: Sequence[T]) -> T:
        return self._random.choice(things)
