"""A moment of crisis, such as Panic, which takes over the screen."""

from appliance.games.views import Alarm, Spotlight, Tone
from appliance.kiosk import sprites, theme, widgets
from appliance.kiosk.box import Box
from appliance.kiosk.canvas import Canvas
from appliance.kiosk.theme import BONE, INK, PAD, VOID, mix

_STRIPE = 16
_SWEEP_SECONDS = 0.3
_SWEEP_STEPS = 6


def takeover(canvas: Canvas, box: Box, alarm: Alarm, spot: Spotlight, age: float) -> None:
    ink = INK[alarm.tone]
    canvas.ground = theme.BLOOD if alarm.tone is Tone.BAD else mix(VOID, ink, 0.11)
    upper, box = box.cut_top(_STRIPE, 4)
    lower, box = box.cut_bottom(_STRIPE, 4)
    swept = min(1, (1 + int(_SWEEP_STEPS * age / _SWEEP_SECONDS)) / _SWEEP_STEPS)
    if swept < 1:
        canvas.again_in(_SWEEP_SECONDS / _SWEEP_STEPS)
    for stripe in (upper.cut_left(upper.w * swept)[0], lower.cut_right(lower.w * swept)[0]):
        canvas.draw(sprites.hazard, stripe, ink, canvas.ground)

    box = box.inset(PAD, 0)
    who, box = box.cut_top(56 if canvas.upright else 34, 0)
    canvas.text(_who(alarm, spot), who, theme.TITLE._replace(size=22), BONE, "centre", brief=True)
    long_effect = len(alarm.effect) > 130
    effect, box = box.cut_bottom(box.h * (0.42 if long_effect else 0.3) if alarm.effect else 0, 0)
    working, box = box.cut_bottom(36 if alarm.working else 0, 0)
    name = theme.HEADLINE._replace(size=104)
    canvas.text(alarm.name or alarm.heading, box, name, ink, "centre")
    canvas.text(alarm.working, working, theme.VALUE._replace(size=28), theme.AMBER, "centre")
    canvas.text(alarm.effect, effect, theme.LEAD, BONE, "centre")


def _who(alarm: Alarm, spot: Spotlight) -> str:
    """With the roll's own result, which stands although the alarm hides it."""
    result = f"{spot.figure} {spot.caption}" if spot.figure else ""
    return "  ·  ".join(filter(None, [alarm.who, result]))


def heading(canvas: Canvas, box: Box, alarm: Alarm) -> None:
    canvas.plate(box, INK[alarm.tone], None, 10)
    sign, words = box.inset(PAD + 4, 2).cut_left(30, PAD)
    canvas.icon(widgets.TONE_ICONS.get(alarm.tone, "alert"), sign.centre, VOID, 28)
    canvas.text(alarm.heading, words, theme.TITLE._replace(size=38), VOID)
