"""The design system's colours, lettering and measures.

Lengths are in units: an 800x480 panel has one pixel to the unit, and 1280x720 has 1.6.
"""

from typing import NamedTuple

from appliance.games.views import Tone
from vision.dice import Rgb

LONG_SIDE, SHORT_SIDE = 800, 450

TOUCH = 48
"""The least side of a target: over 9 mm on both 7-inch panels."""
GAP = 6
PAD = 10

VOID: Rgb = (7, 10, 12)
PANEL: Rgb = (17, 23, 27)
RAISED: Rgb = (32, 42, 49)
EDGE: Rgb = (66, 83, 93)
MUTED: Rgb = (153, 170, 177)
BONE: Rgb = (236, 233, 221)
AMBER: Rgb = (255, 184, 28)
GREEN: Rgb = (98, 230, 160)
RED: Rgb = (255, 96, 80)
BLOOD: Rgb = (58, 7, 10)
WHITE: Rgb = (255, 255, 255)

DIMMED = 190
"""How much of an idle screen is veiled, out of 255."""

INK: dict[Tone, Rgb] = {Tone.PLAIN: BONE, Tone.GOOD: GREEN, Tone.WARNING: AMBER, Tone.BAD: RED}

DISPLAY = "Tektur-SemiBold.ttf"
READING = "FiraSansCondensed-Medium.ttf"
CAP_HEIGHT = 0.7
"""Of both fonts, as a share of their size."""


class Style(NamedTuple):
    """Text is set at `size`, and shrinks as far as `least` to fit its box."""

    font: str
    size: int
    least: int
    capitals: bool = False
    leading: float = 1.16


HEADLINE = Style(DISPLAY, 76, 26, capitals=True, leading=1.0)
NUMBER = Style(DISPLAY, 58, 15, leading=0.95)
TITLE = Style(DISPLAY, 25, 15, capitals=True, leading=1.1)
VALUE = Style(DISPLAY, 24, 14, leading=1.0)
LABEL = Style(DISPLAY, 15, 12, capitals=True)
LEAD = Style(READING, 26, 15, leading=1.1)
KEY = Style(READING, 20, 14, leading=1.05)
BODY = Style(READING, 19, 15)
SMALL = Style(READING, 16, 13)


def mix(one: Rgb, other: Rgb, share: float) -> Rgb:
    """`one`, moved `share` of the way to `other`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue
