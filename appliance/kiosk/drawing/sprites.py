"""Draws each kind of shape, as a pure function of a size in pixels and a few values."""

import math
import random
from itertools import pairwise

import pygame
from pygame import Surface

from appliance.games.views import Portrait
from appliance.kiosk.drawing import text_layout
from appliance.kiosk.drawing.box import Point
from appliance.kiosk.drawing.theme import DISPLAY_FONT, RED, VOID, WHITE, mix
from appliance.table import portraits
from vision.dice import Rgb, numeral

_SQUARE = (3, 3, 21, 3, 21, 21, 3, 21, 3, 3)

# Icons are lines on a 24-unit square. A stroke is x, y, x, y..., and a lone point is a dot.
_ICONS: dict[str, tuple[tuple[float, ...], ...]] = {
    "alert": ((12, 2.5, 22.5, 21, 1.5, 21, 12, 2.5), (12, 9.5, 12, 13.5), (12, 17.3)),
    "box": (_SQUARE,),
    "camera": ((2, 7, 7, 7, 9, 4, 15, 4, 17, 7, 22, 7, 22, 20, 2, 20, 2, 7), (12, 12.5, 12, 13.5)),
    "chart": ((5, 20, 5, 12), (12, 20, 12, 4), (19, 20, 19, 9)),
    "clock": (
        (8, 2, 16, 2, 22, 8, 22, 16, 16, 22, 8, 22, 2, 16, 2, 8, 8, 2),
        (12, 7, 12, 12, 16, 14),
    ),
    "cross": ((5, 5, 19, 19), (19, 5, 5, 19)),
    "die": (_SQUARE, (8, 16), (12, 12), (16, 8)),
    "down": ((4, 8, 12, 16, 20, 8),),
    "erase": ((8, 5, 22, 5, 22, 19, 8, 19, 2, 12, 8, 5), (12, 9.5, 17, 14.5), (17, 9.5, 12, 14.5)),
    "home": ((3, 11, 12, 3, 21, 11, 21, 21, 3, 21, 3, 11), (12, 21, 12, 15)),
    "keys": tuple((x, y, x + 1.5, y) for x in (4, 11.25, 18.5) for y in (5, 12, 19)),
    "left": ((16, 4, 8, 12, 16, 20),),
    "lift": ((12, 21, 12, 4), (5, 11, 12, 4, 19, 11)),
    "lock": (
        (5, 11, 19, 11, 19, 21, 5, 21, 5, 11),
        (8, 11, 8, 5, 10, 3, 14, 3, 16, 5, 16, 11),
        (12, 16),
    ),
    "menu": ((3, 5, 21, 5), (3, 12, 21, 12), (3, 19, 15, 19)),
    "minus": ((5, 12, 19, 12),),
    "more": ((3.5, 12, 4.5, 12), (11.5, 12, 12.5, 12), (19.5, 12, 20.5, 12)),
    "phone": ((6, 2, 18, 2, 18, 22, 6, 22, 6, 2), (11, 18, 13, 18)),
    "plus": ((5, 12, 19, 12), (12, 5, 12, 19)),
    "redo": ((16, 3, 21, 8, 16, 13), (21, 8, 7, 8, 3, 12, 3, 16, 7, 20, 14, 20)),
    "right": ((8, 4, 16, 12, 8, 20),),
    "shift": ((12, 3, 21, 13, 16, 13, 16, 21, 8, 21, 8, 13, 3, 13, 12, 3),),
    "sliders": ((3, 7, 21, 7), (8, 3, 8, 11), (3, 17, 21, 17), (16, 13, 16, 21)),
    "target": (
        (9, 5, 15, 5, 19, 9, 19, 15, 15, 19, 9, 19, 5, 15, 5, 9, 9, 5),
        *((12, y, 12, y + 6) for y in (1.5, 16.5)),
        *((x, 12, x + 6, 12) for x in (1.5, 16.5)),
    ),
    "tick": ((3, 13, 9, 19, 21, 5),),
    "undo": ((8, 3, 3, 8, 8, 13), (3, 8, 17, 8, 21, 12, 21, 16, 17, 20, 10, 20)),
    "up": ((4, 16, 12, 8, 20, 16),),
}


Size = tuple[int, int]

BLANK = -1
"""A die that has not been thrown yet has this value."""

_SEE_THROUGH = (255, 0, 255)
_OVERSAMPLE = 4  # Shapes are drawn this many times too large, and shrunk to smooth their edges.
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}
"""Each digit is a cell of a three-by-three grid."""
# Outlines are x, y, x, y... in hundredths. The board's theme.css has the same ones.
_OUTLINES = {
    4: (50, 2, 100, 94, 0, 94),
    8: (50, 0, 100, 50, 50, 100, 0, 50),
    10: (50, 0, 100, 56, 92, 74, 50, 100, 8, 74, 0, 56),
    12: (50, 1, 100, 38, 81, 97, 19, 97, 0, 38),
    20: (50, 0, 94, 25, 94, 75, 50, 100, 6, 75, 6, 25),
    100: (50, 100, 100, 44, 92, 26, 50, 0, 8, 26, 0, 44),
}
_NUMERAL_HEIGHTS = {4: 0.65, 10: 0.57, 12: 0.55, 100: 0.44}  # of the way down the outline


def plate(size: Size, fill: Rgb | None, edge: Rgb | None, cut: int, line: int) -> Surface:
    """Draw a rectangle with two corners cut off."""
    right, bottom = size[0] - 1, size[1] - 1
    sprite = Surface(size)
    sprite.fill(_SEE_THROUGH)
    for colour, by in ((edge, 0), (fill or _SEE_THROUGH, line if edge else 0)):
        x, y, far, low, c = by, by, right - by, bottom - by, max(0, cut - by // 2)
        outline = [(x + c, y), (far, y), (far, low - c), (far - c, low), (x, low), (x, y + c)]
        if colour:
            pygame.draw.polygon(sprite, colour, outline)
    sprite.set_colorkey(_SEE_THROUGH)
    return sprite


def text_line(_: Size, text: str, font: str, size: int, colour: Rgb) -> Surface:
    own, runs = text_layout.font(font, size), text_layout.runs(text, font)
    if runs == [(text, font)]:
        return own.render(text, True, colour)
    line = Surface((text_layout.width_of(text, font, size), own.get_linesize()), pygame.SRCALPHA)
    x = 0
    for run, name in runs:
        used = text_layout.font(name, size)
        line.blit(used.render(run, True, colour), (x, own.get_ascent() - used.get_ascent()))
        x += used.size(run)[0]
    return line


def hazard_stripes(size: Size, colour: Rgb, ground: Rgb) -> Surface:
    sprite = Surface(size)
    sprite.fill(ground)
    high = size[1]
    stripe = max(high, 8)
    for x in range(-2 * stripe, size[0], 2 * stripe):
        slant = [(x, high), (x + high, 0), (x + high + stripe, 0), (x + stripe, high)]
        pygame.draw.polygon(sprite, colour, slant)
    return sprite


def cross_grid(size: Size, colour: Rgb, ground: Rgb, step: int) -> Surface:
    """Draw a grid of small crosses, which stands in for a missing picture."""
    sprite = Surface(size)
    sprite.fill(ground)
    arm = step // 10
    for x in range(size[0] // 2 % step, size[0], step):
        for y in range(size[1] // 2 % step, size[1], step):
            pygame.draw.line(sprite, colour, (x - arm, y), (x + arm, y))
            pygame.draw.line(sprite, colour, (x, y - arm), (x, y + arm))
    return sprite


def barcode(size: Size, seed: str, colour: Rgb, ground: Rgb) -> Surface:
    sprite = Surface(size)
    sprite.fill(ground)
    chance, unit, x = random.Random(seed.encode(errors="replace")), max(1, size[0] // 70), 0
    while x < size[0]:
        bar = unit * chance.choice((1, 1, 2, 3))
        sprite.fill(colour, (x, 0, bar, size[1]))
        x += bar + unit * chance.choice((1, 2))
    return sprite


def dimming(size: Size, darkness: int) -> Surface:
    sprite = Surface(size, pygame.SRCALPHA)
    sprite.fill((0, 0, 0, darkness))
    return sprite


def photo(size: Size, picture: Surface, crop: tuple[int, int, int, int]) -> Surface:
    return pygame.transform.smoothscale(picture.subsurface(picture.get_rect().clip(crop)), size)


def qr_code(size: Size, link: str) -> Surface:
    """Draw a QR code with whole pixels to a module, and the quiet zone that scanners need."""
    import segno  # The first screen has no use for it.

    rows = segno.make(link, error="l", micro=False).matrix
    sprite = Surface(size)
    sprite.fill(WHITE)
    step = max(1, size[0] // (len(rows) + 8))
    start = (size[0] - step * len(rows)) // 2
    for y, row in enumerate(rows):
        for x in (x for x, dark in enumerate(row) if dark):
            sprite.fill(VOID, (start + x * step, start + y * step, step, step))
    return sprite


def icon(size: Size, name: str, colour: Rgb) -> Surface:
    big = _oversized(size, colour)
    unit = big.width / 24
    for stroke in _ICONS[name]:
        points = [(x * unit, y * unit) for x, y in zip(stroke[::2], stroke[1::2], strict=True)]
        _stroke(big, colour, points, 2.4 * unit)
    return pygame.transform.smoothscale(big, size)


def disc(size: Size, colour: Rgb, line: int) -> Surface:
    """Draw a filled circle if `line` is 0, or else a ring."""
    big = _oversized(size, colour)
    pygame.draw.ellipse(big, colour, big.get_rect(), line * _OVERSAMPLE)
    return pygame.transform.smoothscale(big, size)


def brackets(size: Size, colour: Rgb, line: int) -> Surface:
    """Draw the four corners of a square."""
    sprite = Surface(size, pygame.SRCALPHA)
    whole = sprite.get_rect()
    pygame.draw.rect(sprite, colour, whole, line)
    arm = min(size) // 4
    sprite.fill((0, 0, 0, 0), whole.inflate(-2 * arm, 0))
    sprite.fill((0, 0, 0, 0), whole.inflate(0, -2 * arm))
    return sprite


def die(
    size: Size, value: int | None, sides: int, body: Rgb, notched: bool, ink: Rgb = VOID
) -> Surface:
    """Draw a d6 with pips, or another die's outline and number. Notches mark a Stress die."""
    big = _oversized(size, body)
    side = big.width
    if sides in _OUTLINES:
        corners = [side * length / 100 for length in _OUTLINES[sides]]
        pygame.draw.polygon(big, body, [*zip(corners[::2], corners[1::2], strict=True)])
    elif sides != 6:
        pygame.draw.ellipse(big, body, big.get_rect())
    elif notched:
        near, far = side * 0.22, side * 0.78
        octagon = [(near, 0), (far, 0), (side, near), (side, far)]
        pygame.draw.polygon(big, body, octagon + [(side - x, side - y) for x, y in octagon])
    else:
        whole = big.get_rect()
        pygame.draw.rect(big, body, whole, border_radius=side // 7)
        pygame.draw.rect(big, mix(body, VOID, 0.2), whole, side // 28 + 1, side // 7)
    if sides == 6 and value in _PIPS:
        for row, column in (divmod(int(cell), 3) for cell in _PIPS[value]):
            centre = side * (0.28 + 0.22 * column), side * (0.27 + 0.23 * row)
            pygame.draw.circle(big, ink, centre, side * (0.13 if value == 1 else 0.092))
    elif value != BLANK:
        text = numeral(sides, value)
        font = text_layout.font(DISPLAY_FONT, int(side * (0.62 - 0.09 * len(text))))
        number = font.render(text, True, ink)
        big.blit(
            number, number.get_rect(center=(side / 2, side * _NUMERAL_HEIGHTS.get(sides, 0.5)))
        )
    return pygame.transform.smoothscale(big, size)


def hand(size: Size, dice: tuple[tuple[int, Rgb, bool], ...]) -> Surface:
    """Draw unthrown dice from the left, as large as fits. Each is its sides, body and notches."""
    count = len(dice)
    side, down = max((min(size[0] // math.ceil(count / n), size[1] // n), -n) for n in range(1, 5))
    across, face = math.ceil(count / -down), max(1, round(side * 0.86))
    sprite = Surface(size, pygame.SRCALPHA)
    drawn = {each: die((face, face), BLANK, *each) for each in set(dice)}
    top = (size[1] + side * down + side - face) // 2
    for index, each in enumerate(dice):
        row, column = divmod(index, across)
        sprite.blit(drawn[each], (column * side, top + row * side))
    return sprite


def bar(size: Size, share: float, colour: Rgb, ground: Rgb) -> Surface:
    sprite = Surface(size)
    sprite.fill(VOID)
    inner = sprite.get_rect().inflate(-2, -2)
    sprite.fill(ground, inner)
    sprite.fill(colour, (inner.topleft, (math.ceil(inner.w * min(1, max(0, share))), inner.h)))
    return sprite


def portrait(size: Size, person: Portrait, crossed_out: bool) -> Surface:
    big = Surface((size[0] * _OVERSAMPLE, size[1] * _OVERSAMPLE), depth=32)
    unit = big.width / portraits.SIDE
    for colour, points in portraits.polygons(person):
        shade = mix(colour, VOID, 0.65) if crossed_out else colour
        pygame.draw.polygon(big, shade, [(x * unit, y * unit) for x, y in points])
    for x, y, far, low in _ICONS["cross"] if crossed_out else ():
        _stroke(big, RED, [(x * unit, y * unit), (far * unit, low * unit)], 2.4 * unit)
    return pygame.transform.smoothscale(big, size)


def _oversized(size: Size, colour: Rgb) -> Surface:
    """Return a large clear surface, tinted so that shrinking it leaves no dark fringe."""
    big = Surface((size[0] * _OVERSAMPLE, size[1] * _OVERSAMPLE), pygame.SRCALPHA)
    big.fill((*colour, 0))
    return big


def _stroke(surface: Surface, colour: Rgb, points: list[Point], width: float) -> None:
    for point in points:
        pygame.draw.circle(surface, colour, point, width / 2)
    for start, end in pairwise(map(pygame.Vector2, points)):
        aside = (end - start).rotate(90).normalize() * width / 2
        pygame.draw.polygon(
            surface, colour, [start + aside, end + aside, end - aside, start - aside]
        )
