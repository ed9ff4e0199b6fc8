"""A form's fields as controls. Where there is room, every value is one tap away."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import assert_never

from appliance.games.forms import Entry, Field, Number, Pick, PickSeveral, Switch, Words
from appliance.kiosk import paging, theme, widgets
from appliance.kiosk.box import Box, fitting
from appliance.kiosk.canvas import Action, Canvas
from appliance.kiosk.desk import Desk
from appliance.kiosk.paging import Block
from appliance.kiosk.screens.keyboard import Keyboard, NumberPad
from appliance.kiosk.screens.picker import Picker, option_blocks, toggled
from appliance.kiosk.theme import GAP, PAD, TOUCH
from appliance.kiosk.widgets import Key

Change = Callable[[str, Entry], None]

_LABEL_SHARE = 0.38
_MOST_FOR_QUICK_KEYS = 200


class Fields:
    def __init__(self, desk: Desk, canvas: Canvas, fields: Sequence[Field], change: Change) -> None:
        self._desk, self._canvas, self._fields, self._change = desk, canvas, fields, change

    @staticmethod
    def keyboard(desk: Desk, field: Words, change: Change) -> Keyboard:
        desk.open(keyboard := Keyboard(desk, field, partial(change, field.name)))
        return keyboard

    def blocks(self, box: Box) -> list[Block]:
        """Each field in turn is spread out, if all of them then still fit on one page."""
        if len(self._fields) == 1 and isinstance(self._fields[0], Pick | PickSeveral):
            return self._spread(self._fields[0], box.w)
        lines = (partial(self._line, field) for field in self._fields)
        parts = [[Block(TOUCH, line, stretch=10)] for line in lines]
        spare = box.h + GAP - sum(map(paging.height_of, parts))
        for index, field in enumerate(self._fields):
            if spare > 0 and (spread := self._spread(field, box.w)):
                extra = paging.height_of(spread) - paging.height_of(parts[index])
                if extra <= spare:
                    parts[index], spare = spread, spare - extra
        return [block for part in parts for block in part]

    def _spread(self, field: Field, width: float) -> list[Block]:
        change = partial(self._change, field.name)
        match field:
            case Pick() | PickSeveral():
                options = option_blocks(self._canvas, field, width, change)
                return paging.title(self._canvas, field.label) + options
            case Number() if field.most - field.least <= _MOST_FOR_QUICK_KEYS:
                count = fitting(width, TOUCH)
                first = max(field.least, min(-(count // 2) if field.least < 0 else 0, field.most))
                keys = [
                    Key(widgets.signed(n), partial(change, n), lit=n == field.value)
                    for n in range(first, min(first + count, field.most + 1))
                ]
                quick = paging.tiles(keys, len(keys), lambda _: TOUCH, self._button)
                if len(keys) > field.most - field.least:
                    return paging.title(self._canvas, field.label) + quick
                return [Block(TOUCH, partial(self._line, field)), *quick]
        return []

    def _button(self, box: Box, key: Key) -> None:
        widgets.button(self._canvas, box, key)

    def _line(self, field: Field, box: Box) -> None:
        canvas, desk, change = self._canvas, self._desk, partial(self._change, field.name)
        if isinstance(field, Switch):
            self._switch(field, box)
            return
        label, box = box.cut_left(box.w * _LABEL_SHARE)
        canvas.plate(label, theme.PANEL)
        canvas.text(field.label, label.inset(PAD, 1), theme.KEY._replace(size=19, least=13))
        match field:
            case Number():
                span, pad = (
                    range(field.least, field.most + 1),
                    desk.opener(NumberPad, field, change),
                )
                widgets.stepper(canvas, box, field.label, field.value, span, change, pad)
            case Words():
                keyboard = partial(self.keyboard, desk, field, self._change)
                self._value(box, field.label, field.value, "keys", keyboard)
            case Pick() | PickSeveral():
                self._choice(field, box)
            case _:
                assert_never(field)

    def _choice(self, field: Pick | PickSeveral, box: Box) -> None:
        change = partial(self._change, field.name)
        chosen = field.value if isinstance(field, PickSeveral) else (field.value,)
        keys = [
            Key(o.label, partial(change, toggled(field, o.value)), lit=o.value in chosen)
            for o in field.options
        ]
        if 0 < sum(key.width(self._canvas) + GAP for key in keys) <= box.w + GAP:
            widgets.key_row(self._canvas, box, keys)
        else:
            names = ", ".join(key.label for key in keys if key.lit)
            self._value(box, field.label, names, "down", self._desk.opener(Picker, field, change))

    def _value(self, box: Box, label: str, value: str, icon: str, action: Action) -> None:
        canvas = self._canvas
        widgets.key_plate(canvas, box, Key(label, action))
        sign, words = box.inset(PAD + 2, 2).cut_right(20)
        canvas.icon(icon, sign.centre, theme.MUTED, 18)
        colour = theme.AMBER if value else theme.MUTED
        canvas.text(value or "None", words, theme.KEY, colour, brief=True)

    def _switch(self, field: Switch, box: Box) -> None:
        canvas = self._canvas
        widgets.key_plate(
            canvas, box, Key(field.label, partial(self._change, field.name, not field.value))
        )
        slot, label = box.inset(PAD, 2).cut_right(96)
        canvas.text(field.label, label, theme.KEY._replace(size=19))
        slot = slot.inset(0, 7)
        canvas.plate(slot, theme.VOID, theme.EDGE)
        knob = slot.inset(3).columns(2, 0)[field.value]
        canvas.plate(knob, theme.AMBER if field.value else theme.MUTED)
        canvas.text("On" if field.value else "Off", knob, theme.LABEL, theme.VOID, "centre")
