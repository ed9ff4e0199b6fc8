"""Draws characters at a glance: their name keys, and the turn order."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from appliance.games.views import Button, Do, Person, Stat, Tone
from appliance.kiosk.components import widgets
from appliance.kiosk.components.widgets import Key
from appliance.kiosk.drawing import sprites, theme
from appliance.kiosk.drawing.box import Box, count_fitting
from appliance.kiosk.drawing.canvas import Canvas
from appliance.kiosk.drawing.theme import AMBER, BONE, GAP, INK, MUTED, PANEL, TOUCH, VOID, mix
from vision.dice import Rgb

NAME_HEIGHT = 58
_NARROWEST_NAME = 88  # Six names fit beside Menu, Undo and the lamp.
_WIDEST_NAME = 190
_NARROWEST_WITH_PORTRAIT = 116
_TALLEST_ENTRY = 66
_LOST = mix(VOID, theme.RED, 0.6)
_NAME = theme.KEY._replace(size=19)
_FIGURE = theme.SMALL._replace(size=15, least=12, leading=1.0)

OpenList = Callable[[Sequence[Key]], object]


def name_keys(
    canvas: Canvas, box: Box, named: Sequence[tuple[Key, Person | None]], more: OpenList
) -> None:
    """Draw a key for each character, and a More key if they do not all fit."""
    if len(named) > count_fitting(box.w, _NARROWEST_NAME):
        cell, box = box.cut_right(TOUCH)
        show_all = partial(more, [key for key, _ in named])
        widgets.button(canvas, cell, Key("More", show_all, "more", icon_only=True))
        named = named[: count_fitting(box.w, _NARROWEST_NAME)]
    box = box._replace(w=min(box.w, _WIDEST_NAME * len(named)))
    for cell, (key, person) in zip(box.columns(len(named)), named, strict=True):
        if person is None:
            widgets.button(canvas, cell, key._replace(may_cut=True))
        else:
            _name_key(canvas, cell, key, person, [each.label for each, _ in named])


def _told_apart(canvas: Canvas, name: str, names: Sequence[str], width: float) -> str:
    """Cut a first name that another shares to its initial, if the whole name does not fit."""
    first, _, rest = name.partition(" ")
    shared = any(other != name and other.startswith(f"{first} ") for other in names)
    fits = canvas.width_of(name, _NAME._replace(size=_NAME.least)) <= width
    return f"{first[0]}. {rest}" if rest and shared and not fits else name


def _name_key(canvas: Canvas, box: Box, key: Key, person: Person, names: Sequence[str]) -> None:
    ink = _plate(canvas, box, key, person, lit=key.lit)
    foot, box = box.inset(5, 3).cut_bottom(16, 1)
    if person.portrait and box.w + 10 >= _NARROWEST_WITH_PORTRAIT:
        face, box = box.cut_left(box.h, 5)
        canvas.draw(sprites.portrait, face, person.portrait, person.out)
    tracks = [stat for stat in person.stats[:1] if stat.most]
    for track in tracks:
        line, box = box.cut_bottom(14, 0)
        _track(canvas, line, track, ink)
    canvas.text(_told_apart(canvas, key.label, names, box.w), box, _NAME, ink, may_cut=True)
    if person.condition:
        wide = min(canvas.width_of(person.condition, _FIGURE) + 6, max(foot.w * 0.55, foot.w - 58))
        label, foot = foot.cut_right(wide, 1)
        _condition(canvas, label, person)
    for stat in person.stats[len(tracks) :][:1]:
        colour = ink if key.lit or stat.tone is Tone.PLAIN else INK[stat.tone]
        # The label is the first thing to go, as the figure is what changes.
        words = f"{stat.label} {stat.value}"
        if canvas.width_of(words, _FIGURE._replace(size=_FIGURE.least)) > foot.w:
            words = f"{stat.label[:1]}{stat.value}"
        canvas.text(words, foot, _FIGURE, colour, may_cut=True)


def _plate(canvas: Canvas, box: Box, key: Key, person: Person, *, lit: bool) -> Rgb:
    """Draw the ground of a person's key, and return the colour in which to write on it."""
    if key.action:
        canvas.target(box, key.label, key.action)
    if lit:
        canvas.plate(box, AMBER, None, 8)
        return VOID
    if person.out:
        canvas.plate(box, VOID, theme.RAISED, 8)
        return MUTED
    if person.targeted:
        canvas.plate(box, mix(PANEL, BONE, 0.16), BONE, 8, 3)
    elif person.tone is Tone.BAD and not person.enemy:
        canvas.plate(box, theme.BLOOD, theme.RED, 8, 2)
    else:
        canvas.plate(box, theme.RAISED, theme.EDGE, 8)
    return BONE


def _track(canvas: Canvas, box: Box, stat: Stat, ink: Rgb) -> None:
    reading = widgets.stat_text(stat)
    number, bar = box.cut_right(min(canvas.width_of(reading, _FIGURE), box.w * 0.6), 3)
    canvas.text(reading, number, _FIGURE, ink, "right", may_cut=True)
    if isinstance(stat.value, int) and stat.most:
        colour = theme.GREEN if stat.tone is Tone.PLAIN else INK[stat.tone]
        canvas.draw(sprites.bar, bar.inset(0, 1), stat.value / stat.most, colour, _LOST)


def _condition(canvas: Canvas, box: Box, person: Person) -> None:
    if person.tone is Tone.PLAIN or person.out:
        fill, ink = PANEL, MUTED
    else:
        fill, ink = INK[person.tone], VOID
    canvas.plate(box, fill, VOID)
    canvas.text(person.condition, box.inset(2, 0), _FIGURE, ink, "centre", may_cut=True)


def turn_order(
    canvas: Canvas,
    box: Box,
    title: str,
    order: Sequence[Person],
    key_for: Callable[[Button], Key],
    more: OpenList,
) -> None:
    """Draw the turn order, down each column. The last cell lists everyone if they do not fit."""

    def key_of(person: Person) -> Key:
        return Key(person.name, key_for(person.tap).action if person.tap else None)

    if box.h >= 4 * (TOUCH + GAP) + 16 or len(order) < 5:
        head, box = box.cut_top(20, 2)
        hint = "Tap a target" if _can_aim(order) else ""
        widgets.heading(canvas, head, " · ".join(filter(None, (title, hint))) or "Turn order")
    most_rows = count_fitting(box.h, TOUCH)
    across = 1 if len(order) <= most_rows else count_fitting(box.w, 170)
    shown = _most_useful(order, across * most_rows)
    count = len(shown) + (len(shown) < len(order))
    down = math.ceil(count / across)
    box = box._replace(h=min(box.h, down * (_TALLEST_ENTRY + GAP) - GAP))
    cells = [cell for column in box.columns(across) for cell in column.rows(down)]
    for cell, person in zip(cells, shown, strict=False):
        _entry(canvas, cell, key_of(person), person, [each.name for each in order])
    if len(shown) < len(order):
        keys = [
            key_of(each)._replace(label=" · ".join(filter(None, (each.name, each.condition))))
            for each in order
        ]
        rest = Key(f"{len(order) - len(shown)} more", partial(more, keys), "more")
        widgets.button(canvas, cells[len(shown)], rest)


def _can_aim(order: Sequence[Person]) -> bool:
    """Say whether a tap acts on just one side, as it does when it targets them."""
    return len({each.enemy for each in order if isinstance(each.tap, Do)}) == 1


def _most_useful(order: Sequence[Person], room: int) -> Sequence[Person]:
    """Keep the first who acts and those who can be targeted. Friends are also in the top row."""
    if len(order) <= room:
        return order

    first = next((each for each in order if each.acting), None)

    def rank(index: int) -> tuple[bool, ...]:
        person = order[index]
        can_aim = isinstance(person.tap, Do)
        return (
            person is not first,
            not person.targeted,
            not can_aim,
            not person.acting,
            person.out,
            not person.enemy,
        )

    return [order[index] for index in sorted(sorted(range(len(order)), key=rank)[: room - 1])]


def _entry(canvas: Canvas, box: Box, key: Key, person: Person, names: Sequence[str]) -> None:
    ink = _plate(canvas, box, key, person, lit=person.acting)
    box = box.inset(5, 4)
    if person.portrait:
        face, box = box.cut_left(min(box.h, 48))
        face = Box.around(face.centre, face.w)
        canvas.draw(sprites.portrait, face, person.portrait, person.out)
        if person.enemy and not person.out:
            canvas.plate(face, None, theme.RED, 0, 2)
    name, foot = Box.around(box.centre, box.w, min(box.h, 46)).rows(2, 0)
    canvas.text(_told_apart(canvas, person.name, names, name.w), name, _NAME, ink, may_cut=True)
    foot = Box.around(foot.centre, foot.w, 18)
    if person.targeted:
        sign, foot = foot.cut_right(22, 2)
        canvas.icon("target", sign.centre, ink, 20)
    if person.stats and person.stats[0].most and not person.enemy and not person.out:
        _track(canvas, foot.inset(0, 2)._replace(w=min(foot.w, 150)), person.stats[0], ink)
    elif person.condition:
        wide = min(foot.w, canvas.width_of(person.condition, _FIGURE) + 16)
        _condition(canvas, foot._replace(w=wide), person)
