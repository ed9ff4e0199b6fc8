"""Draws the main screen's bottom row: four keys in fixed places, and More for the rest."""

from collections.abc import Callable, Sequence
from functools import partial

from appliance.games.views import Place
from appliance.kiosk.components import widgets
from appliance.kiosk.components.widgets import Key
from appliance.kiosk.drawing import theme
from appliance.kiosk.drawing.box import Box
from appliance.kiosk.drawing.canvas import Canvas

Placed = tuple[Place | None, Key]

MORE_WIDTH = theme.TOUCH + 16
_LEFT_TO_RIGHT = (Place.DICE, Place.ACT, Place.OPTION, Place.NEXT)
_FILLED_FIRST = (Place.ACT, Place.OPTION, Place.NEXT, Place.DICE)


def draw(
    canvas: Canvas, box: Box, keys: Sequence[Placed], more: Callable[[Sequence[Key]], object]
) -> None:
    holders: dict[Place, int] = {}
    for index, (place, _) in enumerate(keys):
        if place is not None and place is not Place.MORE:
            holders.setdefault(place, index)
    free = [place for place in _FILLED_FIRST if place not in holders]
    unplaced = (index for index, (place, _) in enumerate(keys) if place is None)
    holders.update(zip(free, unplaced, strict=False))

    last, box = box.cut_right(MORE_WIDTH)
    for place, cell in zip(_LEFT_TO_RIGHT, box.columns(len(_LEFT_TO_RIGHT)), strict=True):
        if place in holders:
            key = keys[holders[place]][1]
            narrow = canvas.upright and not key.icon_only
            widgets.button(
                canvas, cell, key._replace(may_cut=True, icon="" if narrow else key.icon)
            )
        else:
            canvas.plate(cell, None, theme.PANEL, 8)
    if rest := [key for index, (_, key) in enumerate(keys) if index not in holders.values()]:
        widgets.button(canvas, last, Key("More", partial(more, rest)), theme.KEY._replace(size=18))
