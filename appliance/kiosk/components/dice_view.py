"""Draws a throw: the tray's picture with each die marked, and the dice as symbols."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from pygame import Surface

from appliance.games.die_types import kinds_of_shape
from appliance.games.game import Ask
from appliance.games.values import PERCENTILE, Dice, Face, Kind, Origin
from appliance.kiosk.components import widgets
from appliance.kiosk.drawing import sprites, theme
from appliance.kiosk.drawing.box import Box, Point, least_covering
from appliance.kiosk.drawing.canvas import Canvas
from appliance.kiosk.drawing.die_colours import die_colours
from appliance.kiosk.drawing.theme import AMBER, BONE, GAP, PAD, RED, TOUCH, VOID
from appliance.table.marks import Mark, Place
from vision.dice import Rgb

OnDie = Callable[[Mark], object]

ORIGIN_WORDS = {Origin.TYPED: "Typed in", Origin.DIGITAL: "Digital dice"}

_KINDS = [*Kind]
_INITIALS = {Kind.STRESS: "S", Kind.SKILL: "Sk", Kind.GEAR: "G"}
_LARGEST_DIE_IN_PICTURE = 40
_MANY_DICE = 12  # With more dice than this, the lock and arrow icons would hide their neighbours.
_CLOSE_IN_SECONDS = 0.24  # Outlines close in on new dice for this long, too briefly to delay play.
_CLOSE_IN_STEPS = 4  # Each step costs a layout.


def in_order(marks: Sequence[Mark]) -> list[Mark]:
    """Sort the dice by kind, base first. Within each, the largest and the highest come first."""
    return sorted(marks, key=lambda m: (_KINDS.index(m.kind), -m.sides, -(m.value or 0), m.id))


def unlocked(marks: Sequence[Mark]) -> list[Mark]:
    """Return the marks without `stays`, for screens that offer no push."""
    return [mark.replace(stays=None) for mark in marks]


def marks_of(faces: Sequence[Face]) -> list[Mark]:
    return [Mark(id=i, value=f.value, kind=f.kind, sides=f.sides) for i, f in enumerate(faces)]


def throw(
    canvas: Canvas,
    box: Box,
    picture: Surface | None,
    marks: Sequence[Mark],
    on_die: OnDie | None,
    chosen: int | None = None,
    age: float = math.inf,
    stamp: str = "",
) -> None:
    """Draw a throw. `age` is its seconds on screen, and `stamp` says where it came from."""
    if picture is None:
        blank(canvas, box)
        dice(canvas, box.inset(PAD, 3 * PAD), marks, on_die, chosen, largest=96)
        widgets.tag(canvas, box, stamp)
        return
    if marks:
        strip, box = box.cut_bottom(TOUCH + 4 if len(marks) <= _MANY_DICE else TOUCH + 24, 0)
        canvas.plate(strip, theme.PANEL)
        dice(canvas, strip.inset(GAP, 2), marks, on_die, chosen)
    placed = [(mark, mark.place) for mark in marks if mark.place]
    locate = photo(canvas, box, picture, [place for _, place in placed])
    spread = 0.0
    if age < _CLOSE_IN_SECONDS:
        spread = math.ceil(_CLOSE_IN_STEPS * (1 - age / _CLOSE_IN_SECONDS)) / _CLOSE_IN_STEPS
        canvas.refresh_in(_CLOSE_IN_SECONDS / _CLOSE_IN_STEPS)
    spots = [(mark, locate(place)) for mark, place in placed]
    taken = [spot.inset(3) for _, spot in spots]
    taken.append(widgets.tag(canvas, box, stamp, taken))
    for mark, spot in sorted(spots, key=lambda each: each[0].id == chosen):
        _ring(canvas, spot.inset(-10 * spread), mark, chosen)
    for mark, spot in spots:
        taken.append(_label(canvas, spot, box, mark, taken, crowded=len(placed) > _MANY_DICE))
        if on_die:
            _target(canvas, Box.around(spot.centre, TOUCH).kept_in(box), mark, on_die)


def blank(canvas: Canvas, box: Box) -> None:
    canvas.draw(sprites.cross_grid, box, theme.RAISED, theme.PANEL, canvas.pixels(40))


def photo(
    canvas: Canvas, box: Box, picture: Surface, places: Sequence[Place] = (), *, fill: bool = False
) -> Callable[[Place], Box]:
    """Draw the part of the picture that holds the dice. The result maps places to the screen."""
    whole = Box(0, 0, *picture.size)
    wanted = whole
    zoom = (max if fill else min)(box.w / whole.w, box.h / whole.h)
    if places:
        side = max(1.0, max(place.width for place in places) * whole.w)
        xs, ys = [p.x * whole.w for p in places], [p.y * whole.h for p in places]
        wanted = Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).inset(-1.7 * side)
        filled = max(box.w / whole.w, box.h / whole.h)
        closest = max(filled, _LARGEST_DIE_IN_PICTURE / side)
        zoom = max(zoom, min(box.w / wanted.w, box.h / wanted.h, closest))
    seen = min(whole.w, box.w / zoom), min(whole.h, box.h / zoom)
    crop = Box.around(wanted.centre, *seen).kept_in(whole)
    shown = Box.around(box.centre, crop.w * zoom, crop.h * zoom)
    if shown.w < box.w - 1 or shown.h < box.h - 1:
        blank(canvas, box)
    canvas.draw(sprites.photo, shown, picture, (int(crop.x), int(crop.y), *map(math.ceil, seen)))

    def locate(place: Place) -> Box:
        x, y = place.x * whole.w - crop.x, place.y * whole.h - crop.y
        centre = shown.x + x * zoom, shown.y + y * zoom
        side = max(18, min(place.width * whole.w * zoom * 1.5, box.h / 2))
        return Box.around(centre, side).kept_in(box)

    return locate


def dice(
    canvas: Canvas,
    box: Box,
    marks: Sequence[Mark],
    on_die: OnDie | None = None,
    chosen: int | None = None,
    largest: float = TOUCH,
    align: float = 0.5,
) -> None:
    """Draw dice as large as fits. One that stays is underlined, and one to pick up is faded."""
    if not marks:
        return
    count = len(marks)
    side, down = max(
        (min(largest, box.w / math.ceil(count / rows), box.h / rows), -rows) for rows in range(1, 9)
    )
    across = math.ceil(count / -down)
    used = Box.around(box.centre, side * across, side * -down)
    used = used._replace(x=box.x + (box.w - used.w) * align)
    for index, mark in enumerate(in_order(marks)):
        row, column = divmod(index, across)
        cell = Box(used.x + column * side, used.y + row * side, side, side)
        face = cell.inset(side * 0.09)
        widgets.die(canvas, face, mark.value, mark.kind, mark.sides, faded=mark.stays is False)
        if mark.id == chosen:
            canvas.plate(cell, None, RED if mark.doubt else theme.GREEN, 0, 3)
        elif mark.doubt:
            canvas.draw(sprites.brackets, cell, RED, canvas.pixels(2))
        elif mark.stays:
            canvas.plate(Box(face.x, cell.bottom - 2, face.w, 3), theme.GREEN)
        if on_die:
            reach = Box.around(cell.centre, max(side, TOUCH)).kept_in(canvas.whole)
            _target(canvas, reach, mark, on_die)


def asked(ask: Ask) -> Sequence[Dice]:
    """A d66 takes any two dice, but is asked for as a base die and a Stress die.

    A d100 is asked for as a tens die and a d10.
    """
    if ask.ordered and sum(each.count for each in ask.dice) == 2:
        return Dice(count=1, kind=Kind.BASE), Dice(count=1, kind=Kind.STRESS)
    units = (lot.replace(sides=10) for lot in ask.dice if lot.sides == PERCENTILE)
    return (*ask.dice, *units)


def hand(canvas: Canvas, box: Box, wanted: Sequence[Dice]) -> None:
    """Draw the dice to pick up for a throw, with blank faces."""
    looks = tuple(
        (each.sides, _body(canvas, each), each.kind is Kind.STRESS)
        for each in wanted
        for _ in range(each.count)
    )
    if looks:
        canvas.draw(sprites.hand, box, looks)


def _body(canvas: Canvas, dice: Dice) -> Rgb:
    kind = dice.kind or next(iter(kinds_of_shape(canvas.die_types, dice.sides)), Kind.BASE)
    return die_colours(canvas.die_types, kind, dice.sides)[0]


def die_label(mark_id: int) -> str:
    return f"Die {mark_id}"


def _target(canvas: Canvas, box: Box, mark: Mark, on_die: OnDie) -> None:
    canvas.target(box, die_label(mark.id), partial(on_die, mark), is_die=True)


def _ring(canvas: Canvas, spot: Box, mark: Mark, chosen: int | None) -> None:
    """Outline a die. While one is chosen, other doubtful dice get red brackets and no ring."""
    if mark.id == chosen or (mark.doubt and chosen is None):
        ring = spot.inset(-0.14 * spot.w)
        canvas.draw(sprites.disc, ring.inset(-1.5), VOID, canvas.pixels(7))
        canvas.draw(sprites.disc, ring, RED if mark.doubt else theme.GREEN, canvas.pixels(4))
    elif mark.stays and not mark.doubt:
        canvas.plate(spot.inset(-1), None, VOID, 0, 5)
        canvas.plate(spot, None, theme.GREEN, 0, 3)
    else:
        colour = RED if mark.doubt else AMBER if mark.kind is Kind.STRESS else BONE
        canvas.draw(sprites.brackets, spot.inset(-1), VOID, canvas.pixels(4))
        canvas.draw(sprites.brackets, spot, colour, canvas.pixels(2))


def _label(
    canvas: Canvas, spot: Box, frame: Box, mark: Mark, taken: Sequence[Box], *, crowded: bool
) -> Box:
    """Draw a die's value, the initial of its kind and whether it stays. Return the label's box."""
    stress = mark.kind is Kind.STRESS
    text = _INITIALS.get(mark.kind, "") + mark.numeral
    high = 19 if spot.w > 44 else 15
    style = theme.Style(theme.BODY_FONT, high - 2, high - 2, leading=1.0)
    sign = "" if crowded or mark.stays is None else "lock" if mark.stays else "lift"
    wide = canvas.width_of(text, style) + 4 + (high - 3 if sign else 0)
    label = whole = _clearest_side(spot, wide, high, frame, taken)
    colour = RED if mark.doubt else theme.GREEN if mark.stays else AMBER if stress else BONE
    canvas.plate(label, colour, VOID)
    if sign:
        left, label = label.cut_left(high, -3)
        canvas.icon(sign, left.centre, VOID, high - 6)
    canvas.text(text, label, style, VOID, "centre")
    return whole


def _clearest_side(spot: Box, wide: float, high: float, frame: Box, taken: Sequence[Box]) -> Box:
    """Place a label above the die, unless another side covers fewer dice and labels."""
    x, y = spot.centre
    across, down = (spot.w + wide) / 2 - 2, (spot.h + high) / 2 - 2
    centres: list[Point] = [(x, y - down), (x, y + down), (x + across, y), (x - across, y)]
    return least_covering(
        (Box.around(centre, wide, high).kept_in(frame) for centre in centres), taken
    )
