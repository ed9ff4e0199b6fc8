"""Draws a form's fields as controls. Where there is room, every value is one tap away."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import assert_never

from appliance.games.forms import (
    Entries,
    Entry,
    Field,
    Number,
    Option,
    Pick,
    PickSeveral,
    Switch,
    Words,
)
from appliance.kiosk.components import paging, widgets
from appliance.kiosk.components.paging import Block
from appliance.kiosk.components.widgets import Key
from appliance.kiosk.drawing import theme
from appliance.kiosk.drawing.box import Box, count_fitting
from appliance.kiosk.drawing.canvas import Action, Canvas
from appliance.kiosk.drawing.theme import GAP, PAD, TOUCH
from appliance.kiosk.navigator import Navigator
from appliance.kiosk.screens.forms.keyboard import Keyboard, NumberPad
from appliance.kiosk.screens.paged import PagedScreen

Change = Callable[[str, Entry], None]

_LABEL_SHARE = 0.38
_MOST_FOR_QUICK_KEYS = 200  # In a wider range, the wanted value is seldom near zero.
_TICK_ROOM = 26
_NAME = theme.BODY._replace(size=20)


class FieldControls:
    def __init__(
        self, navigator: Navigator, canvas: Canvas, fields: Sequence[Field], change: Change
    ) -> None:
        self._navigator, self._canvas = navigator, canvas
        self._fields, self._change = fields, change

    @staticmethod
    def keyboard(navigator: Navigator, field: Words, change: Change) -> Keyboard:
        navigator.open(keyboard := Keyboard(navigator, field, partial(change, field.name)))
        return keyboard

    def blocks(self, box: Box, opened_with: Entries) -> list[Block]:
        """Give each field one line, then expand each in turn while all still fit on a page."""
        fields = self._fields
        if len(fields) == 1 and isinstance(fields[0], Pick | PickSeveral):
            return _option_blocks(self._canvas, fields[0], box.w, self._changer(fields[0]))
        parts = {f.name: [Block(TOUCH, partial(self._line, f), stretch=10)] for f in fields}
        for group in _groups(fields, count_fitting(box.w, TOUCH), opened_with):
            expanded = parts | {field.name: self._expanded(field, box.w) for field in group}
            if sum(map(paging.height_of, expanded.values())) <= box.h + GAP:
                parts = expanded
        return [block for part in parts.values() for block in part]

    def _changer(self, field: Field) -> Callable[[Entry], None]:
        return partial(self._change, field.name)

    def _expanded(self, field: Pick | PickSeveral | Number, width: float) -> list[Block]:
        title = paging.title(self._canvas, field.label)
        if not isinstance(field, Number):
            return title + _option_blocks(self._canvas, field, width, self._changer(field))
        change, room = self._changer(field), count_fitting(width, TOUCH)
        quick = _quick_values(field, room)
        keys = [Key(widgets.signed(n), partial(change, n), lit=n == field.value) for n in quick]
        if len(quick) <= field.most - field.least:
            pad = self._navigator.opener(NumberPad, field, change)
            if field.value in quick:
                keys.append(Key(field.label, pad, "keys", icon_only=True))
            else:
                keys.append(Key(widgets.signed(field.value), pad, lit=True))
        across = max(len(keys), room // 2)
        draw = partial(widgets.button, self._canvas)
        return title + paging.tiles(keys, across, lambda _: TOUCH, draw, 10)

    def _line(self, field: Field, box: Box) -> None:
        canvas, navigator, change = self._canvas, self._navigator, self._changer(field)
        if isinstance(field, Switch):
            self._switch(field, box)
            return
        label, box = box.cut_left(box.w * _LABEL_SHARE)
        canvas.plate(label, theme.PANEL)
        canvas.text(field.label, label.inset(PAD, 1), theme.KEY._replace(size=19, least=13))
        match field:
            case Number():
                span = range(field.least, field.most + 1)
                pad = navigator.opener(NumberPad, field, change)
                widgets.stepper(canvas, box, field.label, field.value, span, change, pad)
            case Words():
                keyboard = partial(self.keyboard, navigator, field, self._change)
                self._value(box, field.label, field.value, "keys", keyboard)
            case Pick() | PickSeveral():
                self._choice(field, box)
            case _:
                assert_never(field)

    def _choice(self, field: Pick | PickSeveral, box: Box) -> None:
        change = self._changer(field)
        keys = [_option_key(field, option, change) for option in field.options]
        if 0 < sum(key.width(self._canvas) + GAP for key in keys) <= box.w + GAP:
            widgets.key_row(self._canvas, box, keys)
        else:
            names = ", ".join(key.label for key in keys if key.lit)
            picker = self._navigator.opener(Picker, field, change)
            self._value(box, field.label, names, "down", picker)

    def _value(self, box: Box, label: str, value: str, icon: str, action: Action) -> None:
        canvas = self._canvas
        widgets.key_plate(canvas, box, Key(label, action))
        sign, words = box.inset(PAD + 2, 2).cut_right(20)
        canvas.icon(icon, sign.centre, theme.MUTED, 18)
        colour = theme.AMBER if value else theme.MUTED
        placeholder = "Tap to type" if icon == "keys" else "None"
        canvas.text(value or placeholder, words, theme.KEY, colour, may_cut=True)

    def _switch(self, field: Switch, box: Box) -> None:
        canvas = self._canvas
        toggle = partial(self._change, field.name, not field.value)
        widgets.key_plate(canvas, box, Key(field.label, toggle))
        slot, label = box.inset(PAD, 2).cut_right(96)
        canvas.text(field.label, label, theme.KEY._replace(size=19))
        slot = slot.inset(0, 7)
        canvas.plate(slot, theme.VOID, theme.EDGE)
        knob = slot.inset(3).columns(2, 0)[field.value]
        canvas.plate(knob, theme.AMBER if field.value else theme.MUTED)
        canvas.text("On" if field.value else "Off", knob, theme.LABEL, theme.VOID, "centre")


def in_words(field: Field) -> str:
    match field:
        case Pick() | PickSeveral():
            return ", ".join(o.label for o in field.options if _is_chosen(field, o)) or "None"
        case Switch():
            return "On" if field.value else "Off"
        case _:
            return widgets.signed(field.value)


def _quick_values(field: Number, room: int) -> range:
    """Return all values if they fit, or else those near zero, leaving room for the pad's key."""
    if field.most - field.least < room:
        return range(field.least, field.most + 1)
    count = room - 1
    first = max(field.least, min(-(count // 2) if field.least < 0 else 0, field.most - count + 1))
    return range(first, first + count)


def _groups(
    fields: Sequence[Field], room: int, opened_with: Entries
) -> list[Sequence[Pick | PickSeveral | Number]]:
    """Return the fields that may be expanded. Numbers with the same range expand together."""
    groups: dict[object, list[Pick | PickSeveral | Number]] = {}
    for field in fields:
        if isinstance(field, Pick | PickSeveral):
            groups[field.name] = [field]
        elif isinstance(field, Number) and field.most - field.least <= _MOST_FOR_QUICK_KEYS:
            groups.setdefault((field.least, field.most), []).append(field)

    def suits(field: Field) -> bool:
        # The first value decides, so that a control never changes shape under the finger.
        value = opened_with.get(field.name, field.value)
        return not isinstance(field, Number) or value in _quick_values(field, room)

    return [group for group in groups.values() if all(map(suits, group))]


def _is_chosen(field: Pick | PickSeveral, option: Option) -> bool:
    return option.value in (field.value if isinstance(field, PickSeveral) else (field.value,))


def _option_key(field: Pick | PickSeveral, option: Option, change: Callable[[Entry], None]) -> Key:
    tap = partial(change, _value_after_tap(field, option.value))
    return Key(option.label, tap, lit=_is_chosen(field, option))


def _value_after_tap(field: Pick | PickSeveral, value: str) -> str | tuple[str, ...]:
    if isinstance(field, Pick):
        return value
    if value in field.value:
        return tuple(other for other in field.value if other != value)
    return (*field.value, value)


def _option_blocks(
    canvas: Canvas, field: Pick | PickSeveral, width: float, change: Callable[[Entry], None]
) -> list[Block]:
    several = isinstance(field, PickSeveral)
    margins = 2 * PAD + (_TICK_ROOM if several else 0)
    needs = [
        max(canvas.width_of(o.label, _NAME), min(300, canvas.width_of(o.note, theme.SMALL) * 0.6))
        for o in field.options
    ]
    across = min(count_fitting(width, max([56, *needs]) + margins), max(1, len(needs)))
    across = paging.even_columns(len(needs), across)
    plain = not several and not any(option.note for option in field.options)
    inner = (width + GAP) / across - GAP - margins - 1

    def heights(option: Option) -> tuple[float, float]:
        name = canvas.height_of(option.label, _NAME, inner)
        return name, canvas.height_of(option.note, theme.SMALL, inner)

    def draw(box: Box, option: Option) -> None:
        lit = _is_chosen(field, option)
        ink = widgets.key_plate(canvas, box, _option_key(field, option, change))
        name_height, note_height = heights(option)
        box = Box.around(box.centre, box.w - 2 * PAD, name_height + note_height)
        if several:
            sign, box = box.cut_left(_TICK_ROOM - GAP)
            canvas.icon("tick" if lit else "box", sign.centre, ink if lit else theme.MUTED, 18)
        name, note = box.cut_top(name_height, 0)
        canvas.text(option.label, name, _NAME, ink, "centre" if plain else "left")
        canvas.text(option.note, note, theme.SMALL, ink if lit else theme.MUTED)

    def height(option: Option) -> float:
        return max(TOUCH, sum(heights(option)) + 8)

    return paging.tiles(field.options, across, height, draw, paging.STRETCH)


class Picker(PagedScreen):
    """Lets a player choose one option, or several, from a list of any length."""

    def __init__(
        self, navigator: Navigator, field: Pick | PickSeveral, change: Callable[[Entry], None]
    ) -> None:
        super().__init__(navigator)
        self._field, self._change = field, change

    def draw(self, canvas: Canvas) -> None:
        body = self.body(canvas)
        if isinstance(self._field, PickSeveral):
            done, body = body.cut_bottom(TOUCH)
            widgets.button(canvas, done, widgets.done_key(self.navigator.back))
        blocks = _option_blocks(canvas, self._field, body.w, self._choose)
        self.frame(canvas, self._field.label, blocks, body)

    def _choose(self, value: Entry) -> None:
        self._change(value)
        if isinstance(self._field, Pick):
            self.navigator.leave(self)
        elif isinstance(value, tuple):
            self._field = self._field.replace(value=value)
