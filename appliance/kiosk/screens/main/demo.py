"""The demo tray's controls: choosing dice, and throwing what the table is waiting for."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from appliance.games.game import Ask, Purpose
from appliance.games.values import MOST_DICE, Kind
from appliance.kiosk.components import dice_view, widgets
from appliance.kiosk.components.widgets import Key
from appliance.kiosk.drawing import theme
from appliance.kiosk.drawing.canvas import Canvas
from appliance.kiosk.drawing.theme import TOUCH
from appliance.kiosk.navigator import Navigator
from appliance.kiosk.screens.paged import PagedScreen
from appliance.kiosk.screens.type_dice import needs_pad
from appliance.kiosk.services import Demo
from appliance.table.marks import Mark

_MOST_STRESS = 10


@dataclass(slots=True)
class Hand:
    """Stands in for a player. It holds the chosen dice, unless the table asks for others."""

    navigator: Navigator
    tray: Demo
    base: int = 5
    stress: int = 2

    def keys(self) -> list[Key]:
        if needs_pad(self.navigator.view.expected):
            return []
        base, stress, _ = self._next()
        label = f"Throw {base} + {stress}" if base and stress else f"Throw {base + stress}"
        return [
            Key(label, self.throw, "die", lit=True, shortcut="space"),
            Key("Choose dice", self.navigator.opener(ChooseDice, self), "sliders", bare=True),
        ]

    def throw(self) -> None:
        base, stress, left = self._next()
        self.tray.throw(base, stress, _places(left))

    def _next(self) -> tuple[int, int, list[Mark]]:
        view = self.navigator.view
        if view.question and view.question.die is not None:
            ringed = [mark for mark in view.marks if mark.id == view.question.die]
            stress = sum(mark.kind is Kind.STRESS for mark in ringed)
            return 1 - stress, stress, [mark for mark in view.marks if mark not in ringed]
        if view.expected is None or not any(dice.count for dice in view.expected.dice):
            return self.base, self.stress, []
        again = view.expected.purpose is Purpose.AGAIN
        return *_counts(view.expected), [mark for mark in view.marks if again and mark.stays]


def _counts(ask: Ask) -> tuple[int, int]:
    total = sum(dice.count for dice in ask.dice)
    stress = sum(dice.count for dice in ask.dice if dice.kind is Kind.STRESS)
    return total - stress, stress


def _places(marks: Iterable[Mark]) -> list[tuple[float, float]]:
    return [(mark.place.x, mark.place.y) for mark in marks if mark.place]


class ChooseDice(PagedScreen):
    def __init__(self, navigator: Navigator, hand: Hand) -> None:
        super().__init__(navigator)
        self._hand = hand

    def draw(self, canvas: Canvas) -> None:
        hand = self._hand
        self.frame(canvas, "Demo tray: choose the dice")
        shown, controls = self.halves(canvas)
        kinds = [Kind.BASE] * hand.base + [Kind.STRESS] * hand.stress
        marks = [Mark(id=number, value=6, kind=kind) for number, kind in enumerate(kinds)]
        dice_view.blank(canvas, shown)
        dice_view.dice(canvas, shown.inset(theme.PAD), marks, largest=80)
        throw, controls = controls.cut_bottom(TOUCH + 12)
        widgets.button(canvas, throw, Key("Throw", self._throw, "die", lit=True, shortcut="space"))
        most_stress = min(_MOST_STRESS, MOST_DICE - hand.base)
        for name, label, span in (
            ("base", "Base dice", range(0 if hand.stress else 1, MOST_DICE - hand.stress + 1)),
            ("stress", "Stress dice", range(0 if hand.base else 1, most_stress + 1)),
        ):
            title, controls = controls.cut_top(24)
            row, controls = controls.cut_top(TOUCH + 8)
            widgets.rule(canvas, title, label)
            change = partial(setattr, hand, name)
            widgets.stepper(canvas, row, label, getattr(hand, name), span, change)
        about = (
            "These dice are drawn, but their picture goes through the real reader."
            " Space throws, and P pushes."
        )
        canvas.text(about, controls.inset(theme.GAP), theme.BODY, theme.MUTED)

    def _throw(self) -> None:
        self.navigator.home()
        self._hand.tray.throw(self._hand.base, self._hand.stress)
