"""Provides the demo tray's controls, which choose dice and throw them."""

from collections.abc import Iterable
from dataclasses import dataclass

from appliance.games.game import Ask, Purpose
from appliance.games.values import MOST_DICE, Kind
from appliance.kiosk.components import dice_view, widgets
from appliance.kiosk.components.widgets import Key
from appliance.kiosk.drawing import theme
from appliance.kiosk.drawing.canvas import Canvas
from appliance.kiosk.drawing.theme import TOUCH
from appliance.kiosk.navigator import Navigator
from appliance.kiosk.screens.paged import PagedScreen
from appliance.kiosk.screens.type_dice import wants_other_dice
from appliance.kiosk.services import Demo
from appliance.table.marks import Mark

_MOST_STRESS = 10  # Play seldom calls for more Stress dice.


@dataclass(slots=True)
class DemoControls:
    """Throws the dice that the table asks for, or else the chosen ones."""

    navigator: Navigator
    tray: Demo
    base: int = 5
    stress: int = 2

    def keys(self) -> list[Key]:
        if wants_other_dice(self.navigator.view.expected):
            return []
        base, stress, _ = self._next()
        label = f"Throw {base} + {stress}" if base and stress else f"Throw {base + stress}"
        return [
            Key(label, self.throw, "die", lit=True, shortcut="space"),
            Key("Choose dice", self.navigator.opener(ChooseDice, self), "sliders", icon_only=True),
        ]

    def set_base(self, count: int) -> None:
        self.base = count

    def set_stress(self, count: int) -> None:
        self.stress = count

    def throw(self) -> None:
        base, stress, left = self._next()
        self.tray.throw(base, stress, _places(left))

    def _next(self) -> tuple[int, int, list[Mark]]:
        """Return how many base and Stress dice to throw, and the dice to leave lying."""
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
    def __init__(self, navigator: Navigator, demo: DemoControls) -> None:
        super().__init__(navigator)
        self._demo = demo

    def draw(self, canvas: Canvas) -> None:
        demo = self._demo
        self.frame(canvas, "Demo tray: choose the dice")
        shown, controls = self.halves(canvas)
        kinds = [Kind.BASE] * demo.base + [Kind.STRESS] * demo.stress
        marks = [Mark(id=number, value=6, kind=kind) for number, kind in enumerate(kinds)]
        dice_view.blank(canvas, shown)
        dice_view.dice(canvas, shown.inset(theme.PAD), marks, largest=80)
        throw, controls = controls.cut_bottom(TOUCH + 12)
        widgets.button(canvas, throw, Key("Throw", self._throw, "die", lit=True, shortcut="space"))
        most_stress = min(_MOST_STRESS, MOST_DICE - demo.base)
        base_span = range(0 if demo.stress else 1, MOST_DICE - demo.stress + 1)
        stress_span = range(0 if demo.base else 1, most_stress + 1)
        for label, count, span, change in (
            ("Base dice", demo.base, base_span, demo.set_base),
            ("Stress dice", demo.stress, stress_span, demo.set_stress),
        ):
            title, controls = controls.cut_top(24)
            row, controls = controls.cut_top(TOUCH + 8)
            widgets.heading(canvas, title, label)
            widgets.stepper(canvas, row, label, count, span, change)
        about = (
            "These dice are drawn, but their picture goes through the real reader."
            " Space throws, and P pushes."
        )
        canvas.text(about, controls.inset(theme.GAP), theme.BODY, theme.MUTED)

    def _throw(self) -> None:
        self.navigator.home()
        self._demo.tray.throw(self._demo.base, self._demo.stress)
