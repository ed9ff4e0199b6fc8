"""Draws an alarm, such as Panic. A minor one takes the result's place, and others the screen."""

from collections.abc import Sequence

from appliance.games.views import Alarm, Grade, Spotlight, Tone
from appliance.kiosk.components import dice_view, widgets
from appliance.kiosk.drawing import sprites, theme
from appliance.kiosk.drawing.box import Box
from appliance.kiosk.drawing.canvas import Canvas
from appliance.kiosk.drawing.theme import BONE, INK, PAD, TOUCH, VOID, mix
from appliance.table.marks import Mark
from appliance.table.view import TableView

_MOST_DICE_SHOWN = 2  # A table roll has one or two dice. More would be the roll before it.
_STRIPE = 16
_SWEEP_SECONDS = 0.3  # The stripes sweep in once, which catches the eye without flashing.
_SWEEP_STEPS = 6  # Each step costs a layout.


def tone_of(alarm: Alarm) -> Tone:
    """Red is kept for what is deadly."""
    milder = alarm.tone is Tone.BAD and alarm.grade is not Grade.DEADLY
    return Tone.WARNING if milder else alarm.tone


def panel(canvas: Canvas, box: Box, alarm: Alarm) -> None:
    ink = INK[tone_of(alarm)]
    canvas.plate(box, theme.PANEL, ink, 14, 2)
    title, box = box.inset(PAD + 4, PAD).cut_top(30)
    about = " · ".join(filter(None, (alarm.who, alarm.heading)))
    canvas.text(about, title, theme.TITLE, may_cut=True)
    if alarm.effect:
        effect, box = box.cut_bottom(box.h * 0.4, 0)
        canvas.text(alarm.effect, effect, theme.LEAD._replace(size=23), BONE, "centre")
    working, box = box.cut_bottom(30, 0)
    canvas.text(alarm.working, working, theme.LEAD, theme.MUTED, "centre")
    canvas.text(alarm.name or alarm.heading, box, theme.HEADLINE, ink, "centre")


def body(
    canvas: Canvas, box: Box, view: TableView, alarm: Alarm, age: float, on_die: dice_view.OnDie
) -> None:
    ink = INK[tone_of(alarm)]
    canvas.ground = theme.BLOOD if tone_of(alarm) is Tone.BAD else mix(VOID, ink, 0.11)
    upper, box = box.cut_top(_STRIPE, 4)
    lower, box = box.cut_bottom(_STRIPE, 4)
    swept = min(1, (1 + int(_SWEEP_STEPS * age / _SWEEP_SECONDS)) / _SWEEP_STEPS)
    if swept < 1:
        canvas.refresh_in(_SWEEP_SECONDS / _SWEEP_STEPS)
    for stripe in (upper.cut_left(upper.w * swept)[0], lower.cut_right(lower.w * swept)[0]):
        canvas.draw(sprites.hazard_stripes, stripe, ink, canvas.ground)

    box = box.inset(PAD, 0)
    who, box = box.cut_top(56 if canvas.upright else 34, 0)
    canvas.text(
        _who(alarm, view.spotlight),
        who,
        theme.TITLE._replace(size=22),
        BONE,
        "centre",
        may_cut=True,
    )
    long_effect = len(alarm.effect) > 130
    effect, box = box.cut_bottom(box.h * (0.42 if long_effect else 0.3) if alarm.effect else 0, 0)
    if alarm.working:
        working, box = box.cut_bottom(TOUCH, 0)
        _sum_and_dice(canvas, working, alarm.working, view.marks, on_die)
    name = theme.HEADLINE._replace(size=104)
    canvas.text(alarm.name or alarm.heading, box.inset(PAD, 4), name, ink, "centre")
    canvas.text(alarm.effect, effect, theme.LEAD, BONE, "centre")


def _sum_and_dice(
    canvas: Canvas, box: Box, text: str, marks: Sequence[Mark], on_die: dice_view.OnDie
) -> None:
    """Draw the sum beside the dice that decided it, so that they can be checked and corrected."""
    style = theme.LEAD._replace(size=32)
    room = TOUCH * len(marks) if len(marks) <= _MOST_DICE_SHOWN else 0
    wide = min(box.w, room + PAD + canvas.width_of(text, style))
    dice, words = Box.around(box.centre, wide, box.h).cut_left(room, PAD - 1)
    dice_view.dice(canvas, dice, dice_view.unlocked(marks) if room else (), on_die)
    canvas.text(text, words, style, theme.AMBER)


def _who(alarm: Alarm, spot: Spotlight) -> str:
    """Return who rolled and the roll's result, which the alarm would otherwise hide."""
    result = f"{spot.figure} {spot.caption}" if spot.figure else ""
    if spot.who not in ("", alarm.who) or spot.caption == alarm.heading:
        result = ""
    return "  ·  ".join(filter(None, [alarm.who, result]))


def heading(canvas: Canvas, box: Box, alarm: Alarm) -> None:
    canvas.plate(box, INK[tone_of(alarm)], None, 10)
    sign, words = box.inset(PAD + 4, 2).cut_left(30, PAD)
    canvas.icon(widgets.TONE_ICONS.get(alarm.tone, "alert"), sign.centre, VOID, 28)
    canvas.text(alarm.heading, words, theme.TITLE._replace(size=38), VOID)
