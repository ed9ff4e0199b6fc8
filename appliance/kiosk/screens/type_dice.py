"""Lets a player enter faces by touch, on a pad that suits the die."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from appliance.games.die_types import kinds_of_shape
from appliance.games.game import Ask
from appliance.games.values import MOST_DICE, PERCENTILE, Dice, Face, Kind
from appliance.kiosk.components import dice_view, widgets
from appliance.kiosk.components.widgets import Key
from appliance.kiosk.drawing import sprites, theme
from appliance.kiosk.drawing.box import Box, count_fitting
from appliance.kiosk.drawing.canvas import Canvas
from appliance.kiosk.drawing.theme import GAP, PAD, TOUCH
from appliance.kiosk.navigator import Navigator
from appliance.kiosk.screens.paged import PagedScreen
from appliance.table.inputs import Enter, RollDigitally
from vision.dice import FACES, numeral

_ACROSS = {4: 2, 6: 3, 8: 4, 12: 4}
_NUMERAL = theme.VALUE._replace(size=28)


def wants_other_dice(ask: Ask | None) -> bool:
    """Return whether the ask includes a die that is no d6."""
    return ask is not None and any(dice.sides != 6 for dice in ask.dice)


def d6_keys(
    canvas: Canvas,
    box: Box,
    kind: Kind,
    choose: Callable[[int], object],
    across: int = 6,
    current: int | None = None,
) -> None:
    for value, cell in enumerate(box.grid(6, across, 160), 1):
        shortcut = str(value) if kind is Kind.BASE or across != 6 else ""
        key = Key(widgets.face_label(value, kind), partial(choose, value), shortcut=shortcut)
        widgets.key_plate(canvas, cell, key)
        widgets.die(canvas, cell.inset(min(cell.w, cell.h) * 0.13), value, kind)
        if value == current:
            canvas.plate(cell, None, theme.GREEN, 8, 3)


def shape_keys(
    canvas: Canvas,
    box: Box,
    shapes: Sequence[int],
    choose: Callable[[int], object],
    across: int,
    current: int | None = None,
) -> None:
    """Draw one key for each shape of die, with its name under it."""
    for sides, cell in zip(shapes, box.grid(len(shapes), across, 110), strict=True):
        widgets.key_plate(canvas, cell, Key(f"d{sides}", partial(choose, sides)))
        name, outline = cell.inset(4).cut_bottom(18, 0)
        widgets.die(canvas, outline.inset(outline.h * 0.08), sprites.BLANK, Kind.BASE, sides)
        canvas.text(f"d{sides}", name, theme.SMALL, theme.BONE, "centre")
        if sides == current:
            canvas.plate(cell, None, theme.GREEN, 8, 3)


class FaceKeys:
    """Draws one key for each face. A d100 takes two taps: the tens, then the units."""

    def __init__(self) -> None:
        self.tens: int | None = None

    def draw(
        self,
        canvas: Canvas,
        box: Box,
        sides: int,
        kind: Kind,
        choose: Callable[[int], object],
        current: int | None = None,
        *,
        tens_die: bool = False,
    ) -> None:
        if sides == 6:
            d6_keys(canvas, box, kind, choose, 3, current)
            return
        if sides != PERCENTILE or tens_die:
            faces = FACES.get(sides, range(1, sides + 1))
            keys = [Key(numeral(sides, n), partial(choose, n), lit=n == current) for n in faces]
        elif self.tens is None:
            keys = [Key(f"{n}0", partial(self._set_tens, n)) for n in range(10)]
        else:
            keys = [Key(str(n), partial(self._units, n, choose)) for n in range(10)]
        across = max(_ACROSS.get(sides, 5), math.ceil(len(keys) / count_fitting(box.h, TOUCH)))
        for cell, key in zip(box.grid(len(keys), across, 110), keys, strict=True):
            widgets.button(canvas, cell, key._replace(shortcut=key.label), _NUMERAL)

    def name(self, sides: int) -> str:
        if sides != PERCENTILE:
            return f"d{sides}"
        return "d100: the tens" if self.tens is None else f"d100: {self.tens}0 and…"

    def _set_tens(self, tens: int) -> None:
        self.tens = tens

    def _units(self, units: int, choose: Callable[[int], object]) -> None:
        value, self.tens = 10 * (self.tens or 0) + units, None
        choose(value or PERCENTILE)


class DicePad:
    """Collects an ask's dice one by one, and sends them after the last."""

    def __init__(
        self, navigator: Navigator, ask: Ask, then: Callable[[], object] | None = None
    ) -> None:
        self.ask = ask
        self._navigator = navigator
        self._then = then
        self._wanted = [dice for dice in ask.dice for _ in range(dice.count)]
        self._faces: list[Face] = []
        self._keys = FaceKeys()

    @property
    def begun(self) -> bool:
        return bool(self._faces) or self._keys.tens is not None

    def draw(self, canvas: Canvas, box: Box) -> Box:
        """Draw the pad, and return the box in which it shows the dice entered so far."""
        wanted = self._wanted[len(self._faces)]
        top, box = box.cut_top(TOUCH)
        if self._faces and not self.ask.exact:
            done, top = top.cut_right(TOUCH + 8)
            widgets.button(canvas, done, widgets.done_key(self._send)._replace(icon_only=True))
        if self.begun:
            erase, top = top.cut_right(TOUCH + 8)
            widgets.button(canvas, erase, widgets.erase_key(self._erase))
        canvas.plate(top, theme.PANEL)
        words, room = top.inset(PAD, 2).cut_left(124)
        name, count = words.cut_top(25, 0)
        canvas.text(self._keys.name(wanted.sides), name, theme.KEY, theme.AMBER)
        canvas.text(self._which(wanted), count, theme.SMALL, theme.MUTED)
        dice_view.dice(canvas, room, dice_view.marks_of(self._faces))
        kind = wanted.kind or Kind.BASE
        self._keys.draw(canvas, box, wanted.sides, kind, partial(self._add, wanted))
        return room

    def _which(self, wanted: Dice) -> str:
        number, count = len(self._faces) + 1, len(self._wanted)
        if self.ask.ordered and count == 2:
            return "The tens" if number == 1 else "The units"
        if count == 1:
            return "Tap what it shows"
        if wanted.kind in (None, Kind.BASE):
            return f"Die {number} of {count}"
        return f"{wanted.kind.word.capitalize()} die {number} of {count}"

    def _add(self, wanted: Dice, value: int) -> None:
        self._faces.append(Face(value=value, kind=wanted.kind or Kind.BASE, sides=wanted.sides))
        if len(self._faces) == len(self._wanted):
            self._send()

    def _send(self) -> None:
        faces, self._faces = tuple(self._faces), []
        self._navigator.send(Enter(faces=faces, ask=self.ask.id), self._then)

    def _erase(self) -> None:
        if self._keys.tens is None:
            del self._faces[-1:]
        self._keys.tens = None


def roll_for_me(navigator: Navigator, ask: Ask, then: Callable[[], object] | None = None) -> Key:
    return Key("Roll for me", navigator.sender(RollDigitally(ask=ask.id), then))


class TypeDice(PagedScreen):
    """Takes a throw by touch, when there is no camera or it missed the throw."""

    def __init__(self, navigator: Navigator, ask: Ask | None = None) -> None:
        super().__init__(navigator)
        self._ask = ask = ask or navigator.view.expected
        counted = ask is not None and any(dice.count for dice in ask.dice)
        exact = counted and ask is not None and (ask.exact or wants_other_dice(ask))
        self._pad = DicePad(navigator, ask, navigator.home) if ask and exact else None
        self._faces: list[Face] = []
        self._sides = 6
        """A throw of any dice is typed one shape at a time."""
        self._keys = FaceKeys()

    def draw(self, canvas: Canvas) -> None:
        ask = self._ask
        self.frame(canvas, f"Type dice: {ask.title}" if ask else "Type dice")
        foot, box = self.body(canvas).cut_bottom(TOUCH + 4)
        keys = [roll_for_me(self.navigator, ask, self.navigator.home)] if ask and ask.dice else []
        if ask and ask.dice:
            prompt, box = box.cut_top(46)
            canvas.text(ask.prompt, prompt.inset(GAP, 0), theme.BODY, may_cut=True)
        if self._pad:
            self._pad.draw(canvas, box)
        else:
            self._any_dice(canvas, box)
            enter = Enter(faces=tuple(self._faces), ask=ask.id if ask else None)
            done = self.navigator.sender(enter, self.navigator.home) if self._faces else None
            erase = self._faces.pop if self._faces else None
            keys += [widgets.erase_key(erase), widgets.done_key(done)]
        widgets.key_row(canvas, foot, keys)

    def _any_dice(self, canvas: Canvas, box: Box) -> None:
        shapes = sorted({each.sides for each in canvas.die_types})
        if len(shapes) > 1:
            row, box = box.cut_top(TOUCH + 6)
            shape_keys(canvas, row, shapes, self._choose_shape, len(shapes), self._sides)
        kinds = kinds_of_shape(canvas.die_types, self._sides) or [Kind.BASE]
        tallest = 92 if canvas.upright else 72
        if self._sides != 6:
            rows = math.ceil(min(self._sides, 20) / count_fitting(box.w, TOUCH))
            keys, box = box.cut_bottom(max(2, rows) * (TOUCH + GAP) - GAP)
            self._keys.draw(canvas, keys, self._sides, kinds[0], partial(self._add, kinds[0]))
        for kind in reversed(kinds) if self._sides == 6 else ():
            row, box = box.cut_bottom(tallest if len(kinds) < 3 else tallest - 20)
            label, row = row.cut_top(20) if canvas.upright else row.cut_left(80)
            canvas.text(kind.value, label, theme.LABEL._replace(size=17), theme.MUTED, "centre")
            d6_keys(canvas, row, kind, partial(self._add, kind))
        dice_view.blank(canvas, box)
        dice_view.dice(canvas, box.inset(GAP), dice_view.marks_of(self._faces), largest=72)
        if not self._faces:
            canvas.text("Tap each die as it fell", box, theme.BODY, theme.MUTED, "centre")

    def _choose_shape(self, sides: int) -> None:
        self._sides, self._keys = sides, FaceKeys()

    def _add(self, kind: Kind, value: int) -> None:
        if len(self._faces) == MOST_DICE:
            self.navigator.notify(f"A roll has at most {MOST_DICE} dice.")
        else:
            self._faces.append(Face(value=value, kind=kind, sides=self._sides))
