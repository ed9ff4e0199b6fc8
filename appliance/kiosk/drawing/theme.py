"""Defines the kiosk's colours, text styles and measures.

Lengths are in units: an 800x480 panel has one pixel to the unit, and 1280x720 has 1.6.
"""

from typing import NamedTuple

from appliance.games.views import Tone
from vision.dice import Rgb

LONG_SIDE, SHORT_SIDE = 800, 450

TOUCH = 48
"""No target is smaller than this, which is over 9 mm on both 7-inch panels."""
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
"""An idle screen is covered with black at this opacity out of 255, and stays just legible."""

INK: dict[Tone, Rgb] = {Tone.PLAIN: BONE, Tone.GOOD: GREEN, Tone.WARNING: AMBER, Tone.BAD: RED}

DISPLAY_FONT = "Tektur-SemiBold.ttf"
BODY_FONT = "FiraSansCondensed-Medium.ttf"
CAP_HEIGHT = 0.7
"""In both fonts, capitals are this share of the font size."""


class Style(NamedTuple):
    """Text is drawn at `size`, and shrinks as far as `least` to fit its box."""

    font: str
    size: int
    least: int
    capitals: bool = False
    leading: float = 1.16


HEADLINE = Style(DISPLAY_FONT, 76, 26, capitals=True, leading=1.0)
NUMBER = Style(DISPLAY_FONT, 58, 15, leading=0.95)
TITLE = Style(DISPLAY_FONT, 25, 15, capitals=True, leading=1.1)
VALUE = Style(DISPLAY_FONT, 24, 14, leading=1.0)
LABEL = Style(DISPLAY_FONT, 15, 12, capitals=True)
LEAD = Style(BODY_FONT, 26, 15, leading=1.1)
KEY = Style(BODY_FONT, 20, 14, leading=1.05)
BODY = Style(BODY_FONT, 19, 15)
SMALL = Style(BODY_FONT, 16, 13)


def mix(one: Rgb, other: Rgb, share: float) -> Rgb:
    """Return `one`, moved `share` of the way to `other`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue
