"""Lets a player choose one option, or several, from a list of any length."""

from collections.abc import Callable
from functools import partial

from appliance.games.forms import Entry, Option, Pick, PickSeveral
from appliance.kiosk.components import paging, widgets
from appliance.kiosk.components.paging import Block
from appliance.kiosk.components.widgets import Key
from appliance.kiosk.drawing import theme
from appliance.kiosk.drawing.box import Box, count_fitting
from appliance.kiosk.drawing.canvas import Canvas
from appliance.kiosk.drawing.theme import GAP, PAD, TOUCH
from appliance.kiosk.navigator import Navigator
from appliance.kiosk.screens.paged import PagedScreen

_TICK_ROOM = 26
_NAME = theme.BODY._replace(size=20)


def is_chosen(field: Pick | PickSeveral, option: Option) -> bool:
    return option.value in (field.value if isinstance(field, PickSeveral) else (field.value,))


def option_key(field: Pick | PickSeveral, option: Option, change: Callable[[Entry], None]) -> Key:
    tap = partial(change, _value_after_tap(field, option.value))
    return Key(option.label, tap, lit=is_chosen(field, option))


def _value_after_tap(field: Pick | PickSeveral, value: str) -> str | tuple[str, ...]:
    if isinstance(field, Pick):
        return value
    if value in field.value:
        return tuple(other for other in field.value if other != value)
    return (*field.value, value)


def option_blocks(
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
        lit = is_chosen(field, option)
        ink = widgets.key_plate(canvas, box, option_key(field, option, change))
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
        blocks = option_blocks(canvas, self._field, body.w, self._choose)
        self.frame(canvas, self._field.label, blocks, body)

    def _choose(self, value: Entry) -> None:
        self._change(value)
        if isinstance(self._field, Pick):
            self.navigator.leave(self)
        elif isinstance(value, tuple):
            self._field = self._field.replace(value=value)
