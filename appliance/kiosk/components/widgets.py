"""Draws buttons, steppers, figures, banners and other small parts of a screen."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from appliance.games.values import Kind
from appliance.games.views import Light, Stat, Tone
from appliance.kiosk.drawing import sprites, theme
from appliance.kiosk.drawing.box import Box, least_covering
from appliance.kiosk.drawing.canvas import Action, Canvas
from appliance.kiosk.drawing.die_colours import die_colours
from appliance.kiosk.drawing.theme import (
    AMBER,
    BONE,
    EDGE,
    GAP,
    INK,
    MUTED,
    PAD,
    PANEL,
    TOUCH,
    VOID,
    mix,
)
from appliance.table import light_signals
from vision.dice import Rgb

TONE_ICONS = {Tone.GOOD: "tick", Tone.WARNING: "alert", Tone.BAD: "alert"}

_ICON_ROOM = 28
_MOST_GAUGE_CELLS = 12  # More cannot be counted at a glance, so a longer track gets a plain bar.
_BLINK_POLL_SECONDS = 0.05  # This is shorter than the shortest blink.

_LED_WORDS = {Light.OFF: "GM", Light.OWED: "Roll", Light.BAD: "Alarm", Light.FAULT: "Fault"}


class Key(NamedTuple):
    """Describes an on-screen button. With no `action` it is drawn disabled."""

    label: str
    action: Action | None
    icon: str = ""
    tone: Tone = Tone.PLAIN
    lit: bool = False
    """A lit key is filled in. It marks the likely next step, or the chosen option."""
    icon_only: bool = False
    shortcut: str = ""
    swatch: Rgb | None = None
    may_cut: bool = False

    def width(self, canvas: Canvas) -> float:
        if self.icon_only:
            return TOUCH + 8
        room = _ICON_ROOM if self.icon or self.swatch else 0
        return max(TOUCH + 8, canvas.width_of(self.label, theme.KEY) + room + 2 * PAD + 4)


def erase_key(erase: Action | None) -> Key:
    return Key("Erase", erase, "erase", icon_only=True, shortcut="backspace")


def done_key(done: Action | None) -> Key:
    return Key("Done", done, "tick", lit=True, shortcut="return")


def button(canvas: Canvas, box: Box, key: Key, style: theme.Style = theme.KEY) -> None:
    ink = key_plate(canvas, box, key)
    if key.icon_only:
        canvas.icon(key.icon, box.centre, ink)
        return
    inner = box.inset(GAP, 2)
    if not (key.icon or key.swatch):
        canvas.text(key.label, inner, style, ink, "centre", may_cut=key.may_cut)
        return
    wide = min(inner.w, canvas.width_of(key.label, style) + _ICON_ROOM + 1)
    sign, inner = Box.around(inner.centre, wide, inner.h).cut_left(_ICON_ROOM - GAP)
    if key.swatch:
        canvas.plate(Box.around(sign.centre, 22), key.swatch, BONE)
    else:
        canvas.icon(key.icon, sign.centre, ink, 20)
    canvas.text(key.label, inner, style, ink, may_cut=key.may_cut)


def key_plate(canvas: Canvas, box: Box, key: Key) -> Rgb:
    """Draw a button with no label, and return the colour in which to write on it."""
    if key.action is None:
        canvas.plate(box, PANEL, theme.RAISED, 8)
        return EDGE
    canvas.target(box, key.label, key.action, key.shortcut)
    plain, ink = key.tone is Tone.PLAIN, INK[key.tone]
    if key.lit:
        canvas.plate(box, AMBER if plain else ink, None, 8)
        return VOID
    if plain:
        canvas.plate(box, theme.RAISED, EDGE, 8)
    else:
        canvas.plate(box, mix(PANEL, ink, 0.1), mix(PANEL, ink, 0.7), 8)
    return ink


def key_row(canvas: Canvas, box: Box, keys: Sequence[Key]) -> None:
    """Draw buttons side by side, resized to fill the box. Icon-only ones keep their width."""
    widths = [key.width(canvas) for key in keys]
    spare = box.w - sum(widths) - GAP * (len(keys) - 1)
    shares = [_share_of_spare(key, wide, spare) for key, wide in zip(keys, widths, strict=True)]
    for key, wide, share in zip(keys, widths, shares, strict=True):
        cell, box = box.cut_left(wide + spare * share / (sum(shares) or 1))
        button(canvas, cell, key)


def _share_of_spare(key: Key, width: float, spare: float) -> float:
    if key.icon_only:
        return 0
    return width - TOUCH if spare < 0 else 1


def stepper(
    canvas: Canvas,
    box: Box,
    label: str,
    value: int,
    span: range,
    change: Callable[[int], object],
    type_in: Action | None = None,
) -> None:
    less, box = box.cut_left(TOUCH + 8)
    more, box = box.cut_right(TOUCH + 8)
    for cell, word, step in ((less, "minus", -1), (more, "plus", 1)):
        action = (lambda to=value + step: change(to)) if value + step in span else None
        button(canvas, cell, Key(f"{label} {word}", action, word, icon_only=True))
    canvas.plate(box, VOID, EDGE)
    canvas.text(signed(value), box.inset(4), theme.VALUE._replace(size=28), AMBER, "centre")
    if type_in:
        canvas.target(box, label, type_in)


def signed(number: int | str) -> str:
    return str(number).replace("-", "−") if isinstance(number, int) else number


def stat_text(stat: Stat) -> str:
    return signed(stat.value) + ("" if stat.most is None else f"/{stat.most}")


def stat_width(canvas: Canvas, stat: Stat) -> float:
    label = canvas.width_of(stat.label, theme.LABEL._replace(size=13))
    return max(62, label, canvas.width_of(stat_text(stat), _value_style(stat)))


def stat(canvas: Canvas, box: Box, shown: Stat) -> None:
    """Draw a label over its figure, and a gauge under a track's figure. It needs 42 units."""
    label, box = box.cut_top(16, 0)
    canvas.text(shown.label, label, theme.LABEL._replace(size=13), MUTED)
    if shown.most and isinstance(shown.value, int):
        bar, box = box.cut_bottom(4, 0)
        gauge(canvas, bar, shown.value, shown.most, INK[shown.tone])
    style = _value_style(shown)
    if style.font == theme.DISPLAY_FONT:
        style = style._replace(size=max(style.size, min(40, int(box.h) - 6)))
    canvas.text(stat_text(shown), box, style, INK[shown.tone])


def _value_style(shown: Stat) -> theme.Style:
    wordy = isinstance(shown.value, str) and len(shown.value) > 6
    return theme.KEY if wordy else theme.VALUE._replace(size=22)


def gauge(canvas: Canvas, box: Box, value: int, most: int, colour: Rgb) -> None:
    if 0 < most <= _MOST_GAUGE_CELLS:
        for index, cell in enumerate(box.columns(most, 2)):
            canvas.plate(cell, colour if index < value else EDGE)
    elif most > 0:
        canvas.plate(box, EDGE)
        canvas.plate(box._replace(w=box.w * max(0, min(1, value / most))), colour)


def tag(canvas: Canvas, frame: Box, text: str, avoiding: Sequence[Box] = ()) -> Box:
    """Draw a small label in the corner of `frame` where it covers least, and return its box."""
    if not text:
        return Box(frame.x, frame.y, 0, 0)
    style = theme.LABEL._replace(size=13)
    wide, high = canvas.width_of(text, style) + 14, 20
    xs, ys = (frame.x, frame.right - wide), (frame.y, frame.bottom - high)
    box = least_covering((Box(x, y, wide, high) for y in ys for x in xs), avoiding)
    canvas.plate(box, AMBER, None, 5)
    canvas.text(text, box, style, VOID, "centre")
    return box


def heading(canvas: Canvas, box: Box, title: str) -> None:
    """Draw a section's title, and a line to the end of the box."""
    words, line = box.cut_left(min(box.w, canvas.width_of(title, theme.LABEL) + 1), PAD)
    canvas.text(title, words, theme.LABEL, AMBER)
    canvas.plate(Box(line.x, line.centre[1], line.w, 1), EDGE)


def banner(canvas: Canvas, box: Box, text: str, tone: Tone, *, may_cut: bool = False) -> None:
    canvas.plate(box, mix(VOID, INK[tone], 0.16), INK[tone], 8, 2)
    sign, words = box.inset(PAD, 4).cut_left(24, PAD)
    canvas.icon(TONE_ICONS.get(tone, "right"), sign.centre, INK[tone])
    canvas.text(text, words, theme.BODY, may_cut=may_cut)


def banner_height(canvas: Canvas, text: str, width: float) -> float:
    return max(TOUCH, canvas.height_of(text, theme.BODY, width - 24 - 3 * PAD) + 12)


def nameplate(canvas: Canvas, box: Box, serial: str, small_print: str) -> None:
    code, words = box.cut_left(min(92, box.w * 0.3), PAD)
    canvas.draw(sprites.barcode, code, serial, EDGE, PANEL)
    canvas.text(small_print, words, theme.LABEL._replace(size=12, leading=1.05), MUTED)


def die(
    canvas: Canvas, box: Box, value: int | None, kind: Kind, sides: int = 6, *, faded: bool = False
) -> None:
    body, ink = die_colours(canvas.die_types, kind, sides, faded=faded)
    square = Box.around(box.centre, min(box.w, box.h))
    canvas.draw(sprites.die, square, value, sides, body, kind is Kind.STRESS, ink)


def face_label(value: int | None, kind: Kind) -> str:
    number = "?" if value is None else str(value)
    return number if kind is Kind.BASE else f"{kind.word.capitalize()} {number}"


def led_indicator(canvas: Canvas, box: Box, light: Light, seconds: float) -> None:
    """Draw the GM's light on the screen, for a tray that has none wired."""
    canvas.plate(box, theme.PANEL, theme.RAISED)
    word, lamp = box.inset(2).cut_bottom(17, 0)
    led_bulb(canvas, Box.around(lamp.centre, 22), light, seconds)
    canvas.text(_LED_WORDS[light], word, theme.SMALL._replace(size=14), MUTED, "centre")


def led_bulb(canvas: Canvas, box: Box, light: Light, seconds: float) -> None:
    colour = light_signals.COLOURS[light] if light_signals.lit(light, seconds) else theme.VOID
    canvas.draw(sprites.disc, box, theme.EDGE, 0)
    canvas.draw(sprites.disc, box.inset(2), colour, 0)
    if light in light_signals.RHYTHMS:
        canvas.refresh_in(_BLINK_POLL_SECONDS)
