"""Colours as the tray compares and names them."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, Self

from vision.dice import Rgb

NAMED: dict[str, Rgb] = {
    "yellow": (225, 200, 45),
    "orange": (230, 120, 30),
    "red": (190, 35, 35),
    "pink": (235, 125, 170),
    "purple": (115, 55, 160),
    "blue": (35, 75, 180),
    "green": (40, 145, 70),
    "black": (32, 32, 32),
    "grey": (120, 120, 120),
    "white": (230, 230, 230),
}

BURNT = 251
"""A channel this high has reached the camera's ceiling, and could truly be any higher."""

SAME_SHADE = 10.0  # the `Shade.gap` between two dice of one colour
ALIKE = 15.0  # the gap up to which a player would not call them two colours
_NEARLY_BURNT = BURNT - 12  # A phone rolls its highlights off from here.
_NOISE = 25  # grey levels added, so that sensor noise gives a black die no strong colour
BLACK_LEVEL = 0.08  # of white, added before lights are compared, for the same reason
# These weigh a degree of hue, saturation, and the logarithm of light alike in `Shade.gap`.
_HUE_WEIGHT, _SATURATION_WEIGHT, _LIGHT_WEIGHT = 1.3, 80, 36


def parse_colour(word: str) -> Rgb | None:
    """A colour word or `#rrggbb`; None for `none`, which makes every die a base die."""
    tidy = word.strip().lower().replace("gray", "grey")
    if tidy == "none":
        return None
    if tidy in NAMED:
        return NAMED[tidy]
    if re.fullmatch(r"#[0-9a-f]{6}", tidy):
        red, green, blue = bytes.fromhex(tidy[1:])
        return red, green, blue
    raise ValueError(f"unknown colour {word!r}: use {', '.join(NAMED)}, #rrggbb or none")


class Shade(NamedTuple):
    """A colour split so that a brighter or dimmer lamp moves only its `light`."""

    hue: float
    saturation: float
    light: float

    @staticmethod
    @lru_cache(maxsize=512)
    def of(colour: Rgb) -> "Shade":
        # This is `colorsys.rgb_to_hsv`, which would take a fifth of the time of sorting colours.
        red, green, blue = colour
        least, _, most = sorted(colour)
        span = most - least
        if not span:
            sixths = 0.0
        elif most == red:
            sixths = (green - blue) / span % 6
        else:
            sixths = 2 + (blue - red) / span if most == green else 4 + (red - green) / span
        return Shade(60 * sixths, span / (most + _NOISE), most / 255)

    def turn_to(self, other: Self) -> float:
        """Degrees round the colour wheel."""
        return abs((self.hue - other.hue + 180) % 360 - 180)

    def light_over(self, other: Self) -> float:
        """Return the logarithm of how much lighter it is."""
        return math.log((self.light + BLACK_LEVEL) / (other.light + BLACK_LEVEL))

    def gap(self, other: Self) -> float:
        """About 10 between two dice of one colour, and 30 or more between clear colours."""
        around = _HUE_WEIGHT * min(self.turn_to(other), 90) * min(self.saturation, other.saturation)
        outwards = _SATURATION_WEIGHT * (self.saturation - other.saturation)
        up = _LIGHT_WEIGHT * self.light_over(other)
        return math.hypot(around, outwards, up)


def bleached(colour: Rgb) -> bool:
    """Two channels at or next to the ceiling leave little of a colour."""
    _, middle, highest = sorted(colour)
    return highest >= BURNT and middle >= _NEARLY_BURNT


def at_level(colour: Iterable[float], level: float) -> Rgb:
    """Return the colour, brightened or dimmed until its strongest channel has this level."""
    red, green, blue = colour
    scale = level / max(red, green, blue, 1e-6)
    return round(red * scale), round(green * scale), round(blue * scale)


@lru_cache(maxsize=16)
def name_of(colour: Rgb) -> str:
    """The nearest colour word."""
    shade = Shade.of(colour)
    return min(NAMED, key=lambda word: shade.gap(Shade.of(NAMED[word])))


def distinct_shades(colours: Iterable[Rgb]) -> tuple[Rgb, ...]:
    """The colours, less those that repeat an earlier one."""
    kept: list[Rgb] = []
    for colour in colours:
        if all(Shade.of(colour).gap(Shade.of(other)) > SAME_SHADE for other in kept):
            kept.append(colour)
    return tuple(kept)
