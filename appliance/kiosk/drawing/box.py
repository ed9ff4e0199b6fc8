"""Defines `Box`, the rectangle that layouts cut into pieces."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pygame import FRect

from appliance.kiosk.drawing.theme import GAP

Point = tuple[float, float]


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @classmethod
    def around(cls, centre: Point, w: float, h: float | None = None) -> "Box":
        h = w if h is None else h
        return cls(centre[0] - w / 2, centre[1] - h / 2, w, h)

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def centre(self) -> Point:
        return self.x + self.w / 2, self.y + self.h / 2

    def holds(self, point: Point) -> bool:
        return self.x <= point[0] <= self.right and self.y <= point[1] <= self.bottom

    def inset(self, across: float, down: float | None = None) -> "Box":
        down = across if down is None else down
        return Box(self.x + across, self.y + down, self.w - 2 * across, self.h - 2 * down)

    def kept_in(self, outer: "Box") -> "Box":
        """Return this box, moved if necessary to lie within `outer`."""
        x = max(outer.x, min(self.x, outer.right - self.w))
        y = max(outer.y, min(self.y, outer.bottom - self.h))
        return Box(x, y, self.w, self.h)

    # Each cut returns the piece, then what is left.

    def cut_top(self, size: float, gap: float = GAP) -> tuple["Box", "Box"]:
        x, y, w, h = self
        return Box(x, y, w, size), Box(x, y + size + gap, w, h - size - gap)

    def cut_bottom(self, size: float, gap: float = GAP) -> tuple["Box", "Box"]:
        x, y, w, h = self
        return Box(x, y + h - size, w, size), Box(x, y, w, h - size - gap)

    def cut_left(self, size: float, gap: float = GAP) -> tuple["Box", "Box"]:
        x, y, w, h = self
        return Box(x, y, size, h), Box(x + size + gap, y, w - size - gap, h)

    def cut_right(self, size: float, gap: float = GAP) -> tuple["Box", "Box"]:
        x, y, w, h = self
        return Box(x + w - size, y, size, h), Box(x, y, w - size - gap, h)

    def columns(self, count: int, gap: float = GAP) -> list["Box"]:
        step = (self.w + gap) / max(count, 1)
        return [Box(self.x + i * step, self.y, step - gap, self.h) for i in range(count)]

    def rows(self, count: int, gap: float = GAP) -> list["Box"]:
        step = (self.h + gap) / max(count, 1)
        return [Box(self.x, self.y + i * step, self.w, step - gap) for i in range(count)]

    def grid(self, count: int, across: int, tallest: float = math.inf) -> list["Box"]:
        down = math.ceil(count / across)
        used = self._replace(h=min(self.h, down * (tallest + GAP) - GAP))
        return [cell for row in used.rows(down) for cell in row.columns(across)][:count]


def count_fitting(room: float, size: float) -> int:
    """Return how many items of `size` fit in `room` with gaps between them, at least one."""
    return max(1, int((room + GAP + 0.01) // (size + GAP)))


def least_covering(places: Iterable[Box], taken: Sequence[Box]) -> Box:
    """Return the first place that covers nothing in `taken`, or else the one that covers least."""
    hidden: dict[Box, float] = {}
    for place in places:
        rect = FRect(place)
        shared = [rect.clip(taken[index]) for index in rect.collidelistall(taken)]
        if not shared:
            return place
        hidden[place] = sum(part.w * part.h for part in shared)
    return min(hidden, key=hidden.__getitem__)
