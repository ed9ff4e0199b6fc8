"""Provides the on-screen keyboard and number pad. A real keyboard types into them too."""

import unicodedata
from collections.abc import Callable
from functools import partial

from appliance.games.forms import Entry, Number, Words
from appliance.kiosk.components import widgets
from appliance.kiosk.components.widgets import Key
from appliance.kiosk.drawing import theme
from appliance.kiosk.drawing.box import Box
from appliance.kiosk.drawing.canvas import Canvas
from appliance.kiosk.drawing.theme import GAP, PAD, TOUCH
from appliance.kiosk.navigator import Navigator
from appliance.kiosk.screens.paged import PagedScreen

_LAYOUTS = {
    "abc": ("1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm,.-"),
    "àéñ": ("àáâãäåąæçćčď", "èéêëęěğìíîïı", "łñńňòóôõöøőœ", "řśšşßťùúûüůý", "źżžþðșțűāēīō"),
    "#?!": ("!?@#&%*+=/", '()[]:;_"~\\', "<>{}|^$£€¢"),
}
_LETTER = theme.KEY._replace(size=26)
_KEYS_ACROSS_UPRIGHT = 8


class Keyboard(PagedScreen):
    def __init__(self, navigator: Navigator, field: Words, change: Callable[[Entry], None]) -> None:
        super().__init__(navigator)
        self._field, self._change = field, change
        self._text = field.value
        self._layout = "abc"
        self._shifted = not field.value

    def draw(self, canvas: Canvas) -> None:
        self.frame(canvas, self._field.label)
        line, box = self.body(canvas).cut_top(TOUCH + 4)
        clear, line = line.cut_right(TOUCH + 16)
        erase, line = line.cut_right(TOUCH + 16)
        _display(canvas, line, self._text)
        widgets.button(canvas, erase, widgets.erase_key(self._erase))
        widgets.button(canvas, clear, Key("Clear", partial(self._set, ""), "cross", icon_only=True))
        foot, box = box.cut_bottom(TOUCH + 4)
        rows = self._rows(canvas)
        box = box.cut_bottom(min(box.h, len(rows) * 72))[0]
        for row, letters in zip(box.rows(len(rows), 4), rows, strict=True):
            for cell, letter in zip(row.columns(len(rows[0]), 4), letters, strict=False):
                # A capital ß is two letters.
                shown = letter.upper() if self._shifted and letter != "ß" else letter
                widgets.button(canvas, cell, Key(shown, partial(self.write, shown)), _LETTER)
        widgets.key_row(canvas, foot, self._foot())

    def _rows(self, canvas: Canvas) -> tuple[str, ...]:
        """Return the rows of letters. An upright screen is too narrow for QWERTY, so sort them."""
        rows = _LAYOUTS[self._layout]
        if not canvas.upright:
            return rows
        letters = "".join(rows)
        if self._layout == "abc":
            letters = "".join(sorted(letters, key=lambda c: (not c.isalpha(), c.isdigit(), c)))
        starts = range(0, len(letters), _KEYS_ACROSS_UPRIGHT)
        return tuple(letters[start : start + _KEYS_ACROSS_UPRIGHT] for start in starts)

    def _foot(self) -> list[Key]:
        others = [name for name in _LAYOUTS if name != self._layout]
        return [
            Key("Shift", self._toggle_shift, "shift", lit=self._shifted, icon_only=True),
            *(Key(name, partial(self._use_layout, name)) for name in others),
            Key("Space", partial(self.write, " ")),
            widgets.done_key(self._done),
        ]

    def _toggle_shift(self) -> None:
        self._shifted = not self._shifted

    def _use_layout(self, name: str) -> None:
        self._layout = name

    def write(self, text: str) -> None:
        typed = unicodedata.normalize("NFC", self._text + "".join(filter(str.isprintable, text)))
        if len(typed) > self._field.longest:
            self.navigator.notify(
                f"{self._field.label} takes at most {self._field.longest} letters."
            )
        self._set(typed[: self._field.longest])
        if self._layout == "àéñ":
            self._layout = "abc"

    def _erase(self) -> None:
        self._set(self._text[:-1])

    def _set(self, text: str) -> None:
        self._text, self._shifted = text, not text

    def _done(self) -> None:
        self.navigator.leave(self)
        self._change(self._text.strip())


class NumberPad(PagedScreen):
    def __init__(
        self, navigator: Navigator, field: Number, change: Callable[[Entry], None]
    ) -> None:
        super().__init__(navigator)
        self._field, self._change = field, change
        self._digits = ""
        self._negative = False

    @property
    def _value(self) -> int:
        if not self._digits:
            return self._field.value
        return -int(self._digits) if self._negative else int(self._digits)

    def draw(self, canvas: Canvas) -> None:
        field, value = self._field, self._value
        self.frame(canvas, field.label)
        shown, pad = self.halves(canvas, 0.42)
        done, shown = shown.cut_bottom(TOUCH + 12)
        span, shown = shown.cut_bottom(TOUCH)
        allowed = field.least <= value <= field.most
        text = "−" if self._negative and not self._digits else widgets.signed(value)
        canvas.plate(shown, theme.PANEL, theme.EDGE, 12)
        colour = theme.AMBER if self._digits else theme.MUTED
        canvas.text(text, shown.inset(PAD), theme.HEADLINE, colour, "centre")
        limits = f"{widgets.signed(field.least)} to {widgets.signed(field.most)}"
        words, ink = (limits, theme.MUTED) if allowed else (f"It must be {limits}", theme.RED)
        canvas.text(words, span, theme.BODY, ink, "centre")
        finish = self._done if allowed else None
        widgets.button(canvas, done, widgets.done_key(finish))
        digits = [Key(digit, partial(self.write, digit)) for digit in "1234567890"]
        sign = Key("±", partial(self.write, "-") if field.least < 0 else None)
        keys = [*digits[:9], sign, digits[9], widgets.erase_key(self._erase)]
        for cell, key in zip(pad.grid(len(keys), 3), keys, strict=True):
            widgets.button(canvas, cell, key, theme.VALUE._replace(size=32))

    def write(self, text: str) -> None:
        longest = len(str(max(-self._field.least, self._field.most)))
        for letter in text:
            if letter == "-" and self._field.least < 0:
                self._negative = not self._negative
            elif letter in "0123456789" and len(self._digits.lstrip("0")) < longest:
                self._digits = self._digits.lstrip("0") + letter

    def _erase(self) -> None:
        self._digits = self._digits[:-1]

    def _done(self) -> None:
        self.navigator.leave(self)
        self._change(self._value)


def _display(canvas: Canvas, box: Box, text: str) -> None:
    """Draw the end of the text, and a cursor."""
    canvas.plate(box, theme.PANEL, theme.AMBER)
    box, style = box.inset(PAD, GAP), theme.LEAD
    while canvas.width_of(f"{text}|", style) > box.w:
        text = f"…{text[2:]}"
    canvas.text(text, box, style)
    end = canvas.width_of(f"{text}|", style) - canvas.width_of("|", style)
    canvas.plate(Box(box.x + end + 1, box.y + 4, 3, box.h - 8), theme.AMBER)
