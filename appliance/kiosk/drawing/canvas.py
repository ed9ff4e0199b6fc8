"""Records a screen as a list of shapes and touch targets, without painting it.

Comparing two lists tells whether the screen has changed, and tests read the screen from them.
"""

import copy
import math
from collections.abc import Callable, Hashable, Sequence
from typing import Literal, NamedTuple

from pygame import Surface

from appliance.games.die_types import BASE_AND_STRESS, DieType
from appliance.kiosk.drawing import sprites, text_layout
from appliance.kiosk.drawing.box import Box, Point
from appliance.kiosk.drawing.sprites import Size
from appliance.kiosk.drawing.theme import BONE, CAP_HEIGHT, GAP, LONG_SIDE, SHORT_SIDE, VOID, Style
from vision.dice import Rgb

Action = Callable[[], object]
Sprite = tuple[Callable[..., Surface], Size, tuple[Hashable, ...]]
"""This holds a function of `sprites` and its arguments."""
Shape = tuple[Sprite, int, int]

_ALONG = {"left": 0.0, "centre": 0.5, "right": 1.0}


class Target(NamedTuple):
    box: Box
    label: str
    action: Action
    shortcut: str = ""
    is_die: bool = False
    """Dice may overlap, so a tap goes to the one nearest the finger."""


class Canvas:
    def __init__(self, size: Size, now: float) -> None:
        self.scale = min(max(size) / LONG_SIDE, min(size) / SHORT_SIDE)
        self.whole = Box(0, 0, size[0] / self.scale, size[1] / self.scale)
        self.box = self.whole.inset(GAP)
        self.upright = size[1] > size[0]
        self.now = now
        self.ground = VOID
        self.die_types: Sequence[DieType] = BASE_AND_STRESS
        """Dice are drawn in the colours of the game in play."""
        self.notice_box = self.box
        """A notice is drawn at the top of this box."""
        self.refresh_at = math.inf
        self.shapes: list[Shape] = []
        self.targets: list[Target] = []
        self.texts: list[str] = []
        self.overflows: list[str] = []

    def copy(self) -> "Canvas":
        """Return a copy that can be drawn on without changing this one."""
        other = copy.copy(self)
        other.shapes, other.texts = [*self.shapes], [*self.texts]
        other.targets, other.overflows = [*self.targets], [*self.overflows]
        return other

    def refresh_in(self, seconds: float) -> None:
        """Ask for a new layout within this time, even if nothing happens."""
        self.refresh_at = min(self.refresh_at, self.now + seconds)

    def pixels(self, units: float) -> int:
        return round(units * self.scale)

    def draw(self, sprite: Callable[..., Surface], box: Box, *details: Hashable) -> None:
        scale = self.scale
        x, y = round(box.x * scale), round(box.y * scale)
        size = round(box.w * scale), round(box.h * scale)
        if size[0] > 0 and size[1] > 0:
            self.shapes.append(((sprite, size, details), x, y))

    def plate(
        self, box: Box, fill: Rgb | None, edge: Rgb | None = None, cut: float = 0, line: float = 1
    ) -> None:
        self.draw(sprites.plate, box, fill, edge, self.pixels(cut), max(1, self.pixels(line)))

    def icon(self, name: str, centre: Point, colour: Rgb = BONE, side: float = 22) -> None:
        self.draw(sprites.icon, Box.around(centre, side), name, colour)

    def text(
        self,
        text: str,
        box: Box,
        style: Style,
        colour: Rgb = BONE,
        align: Literal["left", "centre", "right"] = "left",
        *,
        top: bool = False,
        may_cut: bool = False,
    ) -> None:
        """Draw text, wrapped and shrunk to fit. Set `may_cut` only if a tap shows the whole."""
        if not text:
            return
        scale = self.scale
        width, height = int(box.w * scale), int(box.h * scale)
        size, lines, cut = text_layout.fit(text, style, scale, width, height)
        step = size * style.leading
        self.texts.append(text)
        if (cut and not may_cut) or step > height + 2 * scale:
            self.overflows.append(text)
        rise = text_layout.font(style.font, size).get_ascent() - size * CAP_HEIGHT / 2
        y = box.y * scale + step / 2 - rise + (0 if top else (height - step * len(lines)) / 2)
        for line, wide in lines:
            if wide:
                x = box.x * scale + (width - wide) * _ALONG[align]
                sprite = sprites.text_line, (wide, size), (line, style.font, size, colour)
                self.shapes.append((sprite, round(x), round(y)))
            y += step

    def width_of(self, text: str, style: Style) -> float:
        line = text_layout.tidy(text, style.capitals)
        return (text_layout.width_of(line, style.font, self.pixels(style.size)) + 2) / self.scale

    def lines_of(self, text: str, style: Style, width: float) -> tuple[str, ...]:
        if not (text := text_layout.tidy(text, style.capitals)):
            return ()
        return text_layout.wrap(text, style.font, self.pixels(style.size), int(width * self.scale))

    def height_of(self, text: str, style: Style, width: float) -> float:
        step = self.pixels(style.size) * style.leading / self.scale
        return math.ceil(len(self.lines_of(text, style, width)) * step)

    def target(
        self, box: Box, label: str, action: Action, shortcut: str = "", *, is_die: bool = False
    ) -> None:
        self.targets.append(Target(box, label, action, shortcut, is_die))

    def target_at(self, point: Point) -> Target | None:
        under = [target for target in self.targets if target.box.inset(-GAP / 2).holds(point)]
        buttons = [target for target in under if not target.is_die and target.box.holds(point)]
        return min(buttons or under, key=lambda t: math.dist(t.box.centre, point), default=None)
