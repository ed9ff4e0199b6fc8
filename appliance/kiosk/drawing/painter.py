"""Turns a canvas into pixels on a panel that may be mounted any way up."""

from collections import OrderedDict
from dataclasses import dataclass

import pygame
from pygame import Surface

from appliance.kiosk.drawing.box import Point
from appliance.kiosk.drawing.canvas import Canvas, Sprite
from appliance.kiosk.drawing.sprites import Size

_MOST_PIXELS_KEPT = 8_000_000


@dataclass(frozen=True, slots=True)
class Mounting:
    """A panel, and how many degrees clockwise the picture is turned on it."""

    panel: Size
    rotation: int

    @classmethod
    def of(cls, panel: Size, rotation: int | None) -> "Mounting":
        if rotation is None:
            rotation = 90 if panel[1] > panel[0] else 0
        return cls(panel, rotation)

    @property
    def size(self) -> Size:
        """The screen as its reader sees it."""
        return self.panel if self.rotation % 180 == 0 else (self.panel[1], self.panel[0])

    def touched(self, x: float, y: float) -> Point:
        """From fractions of the panel to fractions of the screen."""
        return {0: (x, y), 90: (y, 1 - x), 180: (1 - x, 1 - y), 270: (1 - y, x)}[self.rotation]

    def place(self, x: int, y: int, turned: Surface) -> tuple[int, int]:
        """Where a turned sprite goes on the panel, given its corner on the screen."""
        if not self.rotation:
            return x, y
        spare_x, spare_y = self.panel[0] - turned.width, self.panel[1] - turned.height
        match self.rotation:
            case 90:
                return spare_x - y, x
            case 180:
                return spare_x - x, spare_y - y
        return y, spare_y - x


class Painter:
    """Keeps recent sprites ready turned, which is far cheaper than turning every frame."""

    def __init__(self, mounting: Mounting) -> None:
        self.mounting = mounting
        self._kept: OrderedDict[Sprite, Surface] = OrderedDict()
        self._pixels = 0

    def paint(self, canvas: Canvas, panel: Surface) -> None:
        panel.fill(canvas.ground)
        place = self.mounting.place
        turned = [(self._turned(sprite), x, y) for sprite, x, y in canvas.shapes]
        panel.fblits([(each, place(x, y, each)) for each, x, y in turned])
        while self._pixels > _MOST_PIXELS_KEPT:
            self._pixels -= _weight(*self._kept.popitem(last=False))

    def _turned(self, sprite: Sprite) -> Surface:
        if (turned := self._kept.get(sprite)) is not None:
            self._kept.move_to_end(sprite)
            return turned
        make, size, details = sprite
        turned = make(size, *details)
        if self.mounting.rotation:
            turned = pygame.transform.rotate(turned, -self.mounting.rotation)
        if key := turned.get_colorkey():
            turned.set_colorkey(key, pygame.RLEACCEL)
        self._kept[sprite] = turned
        self._pixels += _weight(sprite, turned)
        return turned


def _weight(sprite: Sprite, turned: Surface) -> int:
    """A photograph's sprite also keeps the whole photograph alive."""
    held = (turned, *sprite[2])
    return sum(part.width * part.height for part in held if isinstance(part, Surface))
