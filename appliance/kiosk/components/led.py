"""Draws the GM's LED on screen, for a machine that has no GPIO."""

from appliance.games.views import Light
from appliance.kiosk.drawing import sprites, theme
from appliance.kiosk.drawing.box import Box
from appliance.kiosk.drawing.canvas import Canvas
from appliance.table import light_signals

WIDTH = 108
_BLINK_POLL_SECONDS = 0.05  # This is shorter than the shortest blink.

_WORDS = {Light.OFF: "GM LED", Light.OWED: "LED: owed", Light.BAD: "LED: bad"}


def indicator(canvas: Canvas, box: Box, light: Light, seconds: float) -> None:
    canvas.plate(box, theme.PANEL, theme.RAISED)
    lamp, words = box.inset(theme.GAP).cut_left(24)
    bulb(canvas, Box.around(lamp.centre, 24), light, seconds)
    name, note = words.rows(2, 0)
    canvas.text(_WORDS.get(light, "LED: fault"), name, theme.SMALL)
    canvas.text("no GPIO", note, theme.SMALL._replace(size=14), theme.MUTED)


def bulb(canvas: Canvas, box: Box, light: Light, seconds: float) -> None:
    colour = light_signals.COLOURS[light] if light_signals.lit(light, seconds) else theme.VOID
    canvas.draw(sprites.disc, box, theme.EDGE, 0)
    canvas.draw(sprites.disc, box.inset(2), colour, 0)
    if light in light_signals.RHYTHMS:
        canvas.refresh_in(_BLINK_POLL_SECONDS)
