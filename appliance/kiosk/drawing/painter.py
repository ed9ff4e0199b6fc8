"""Paints a canvas on a panel that may be mounted any way up."""

from collections import OrderedDict
from dataclasses import dataclass

import pygame
from pygame import Surface

from appliance.kiosk.drawing.box import Point
from appliance.kiosk.drawing.canvas import Canvas, Sprite
from appliance.kiosk.drawing.sprites import Size

_MOST_CACHED_PIXELS = 8_000_000  # This is 32 MB, or about nine full screens at 1280x720.


@dataclass(frozen=True, slots=True)
class Orientation:
    """Holds a panel's size, and the degrees by which the picture is turned clockwise on it."""

    panel: Size
    rotation: int

    @classmethod
    def of(cls, panel: Size, rotation: int | None) -> "Orientation":
        if rotation is None:
            rotation = 90 if panel[1] > panel[0] else 0
        return cls(panel, rotation)

    @property
    def size(self) -> Size:
        """Return the size of the screen as the player sees it."""
        return self.panel if self.rotation % 180 == 0 else (self.panel[1], self.panel[0])

    def to_screen(self, x: float, y: float) -> Point:
        """Convert fractions of the panel to fractions of the screen."""
        return {0: (x, y), 90: (y, 1 - x), 180: (1 - x, 1 - y), 270: (1 - y, x)}[self.rotation]

    def place(self, x: int, y: int, rotated: Surface) -> tuple[int, int]:
        """Return where a rotated sprite goes on the panel, given its corner on the screen."""
        if not self.rotation:
            return x, y
        spare_x, spare_y = self.panel[0] - rotated.width, self.panel[1] - rotated.height
        match self.rotation:
            case 90:
                return spare_x - y, x
            case 180:
                return spare_x - x, spare_y - y
        return y, spare_y - x


class Painter:
    """Caches sprites already rotated, which is far cheaper than rotating every frame."""

    def __init__(self, orientation: Orientation) -> None:
        self.orientation = orientation
        self._cache: OrderedDict[Sprite, Surface] = OrderedDict()
        self._pixels = 0

    def paint(self, canvas: Canvas, panel: Surface) -> None:
        panel.fill(canvas.ground)
        place = self.orientation.place
        rotated = [(self._rotated(sprite), x, y) for sprite, x, y in canvas.shapes]
        panel.fblits([(each, place(x, y, each)) for each, x, y in rotated])
        while self._pixels > _MOST_CACHED_PIXELS:
            self._pixels -= _pixels_held(*self._cache.popitem(last=False))

    def _rotated(self, sprite: Sprite) -> Surface:
        if (rotated := self._cache.get(sprite)) is not None:
            self._cache.move_to_end(sprite)
            return rotated
        make, size, details = sprite
        rotated = make(size, *details)
        if self.orientation.rotation:
            rotated = pygame.transform.rotate(rotated, -self.orientation.rotation)
        if key := rotated.get_colorkey():
            rotated.set_colorkey(key, pygame.RLEACCEL)
        self._cache[sprite] = rotated
        self._pixels += _pixels_held(sprite, rotated)
        return rotated


def _pixels_held(sprite: Sprite, rotated: Surface) -> int:
    """Count the pixels that a cached sprite holds, including its source photograph."""
    held = (rotated, *sprite[2])
    return sum(part.width * part.height for part in held if isinstance(part, Surface))
