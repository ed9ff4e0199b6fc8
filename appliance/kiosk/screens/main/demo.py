"""Provides the demo tray's controls, which choose dice and throw them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial

from appliance.games.die_types import DieType, kinds_of_shape
from appliance.games.game import Purpose
from appliance.games.values import MOST_DICE, Dice, Kind
from appliance.kiosk.components import dice_view, widgets
from appliance.kiosk.components.widgets import Key
from appliance.kiosk.drawing import theme
from appliance.kiosk.drawing.canvas import Canvas
from appliance.kiosk.drawing.theme import TOUCH
from appliance.kiosk.navigator import Navigator
from appliance.kiosk.screens.paged import PagedScreen
from appliance.kiosk.services import Demo
from appliance.table.marks import Mark
from vision import dice as seen

Hand = Counter[tuple[Kind, int]]
"""It counts dice by their kind and sides."""

_BASE, _STRESS = (Kind.BASE, 6), (Kind.STRESS, 6)
_USUAL_BASE, _USUAL_OTHERS = 5, 2  # These d6 make a typical pool.
_USUAL_SHAPES = (8, 10, 20)  # A game of several shapes starts with one each of these.
_MOST_OTHERS = 10  # Play seldom calls for more of any die but the base d6.


@dataclass(slots=True)
class DemoControls:
    """Throws the dice that the table asks for, or else the chosen ones."""

    navigator: Navigator
    tray: Demo
    _chosen: dict[tuple[DieType, ...], Hand] = field(default_factory=dict)

    @property
    def chosen(self) -> Hand:
        types = self.navigator.view.die_types
        return self._chosen.setdefault(types, _usual_hand(types))

    def keys(self) -> list[Key]:
        hand, _ = self._next()
        if not all(sides in seen.FACES for _, sides in hand):
            return []
        return [
            Key(f"Throw {_in_short(hand)}", self.throw, "die", lit=True, shortcut="space"),
            Key("Choose dice", self.navigator.opener(ChooseDice, self), "sliders", icon_only=True),
        ]

    def throw(self) -> None:
        self.throw_hand(*self._next())

    def throw_hand(self, hand: Hand, left: Iterable[Mark] = ()) -> None:
        others = [
            (seen.Kind(kind), sides)
            for kind, sides in hand.elements()
            if (kind, sides) not in (_BASE, _STRESS) and sides in seen.FACES
        ]
        places = [(mark.place.x, mark.place.y) for mark in left if mark.place]
        self.tray.throw(hand[_BASE], hand[_STRESS], places, others)

    def _next(self) -> tuple[Hand, list[Mark]]:
        """Return the dice to throw, and the dice to leave lying."""
        view = self.navigator.view
        if view.question and view.question.die is not None:
            ringed = [mark for mark in view.marks if mark.id == view.question.die]
            hand = Hand((mark.kind, mark.sides) for mark in ringed)
            return hand or Hand([_BASE]), [mark for mark in view.marks if mark not in ringed]
        if view.expected is None or not any(dice.count for dice in view.expected.dice):
            return +self.chosen, []
        again = view.expected.purpose is Purpose.AGAIN
        hand = _hand_of(dice_view.asked(view.expected), view.die_types)
        return hand, [mark for mark in view.marks if again and mark.stays]


def _hand_of(dice: Iterable[Dice], types: Sequence[DieType]) -> Hand:
    return Hand(
        (lot.kind or next(iter(kinds_of_shape(types, lot.sides)), Kind.BASE), lot.sides)
        for lot in dice
        for _ in range(lot.count)
    )


def _usual_hand(types: Sequence[DieType]) -> Hand:
    if shapes := [t.sides for t in types if t.kind is Kind.BASE and t.sides in _USUAL_SHAPES]:
        return Hand((Kind.BASE, sides) for sides in shapes)
    d6 = kinds_of_shape(types, 6)
    return Hand({(kind, 6): _USUAL_BASE if kind is Kind.BASE else _USUAL_OTHERS for kind in d6})


def _in_short(hand: Hand) -> str:
    """Return text such as "5 + 2", "d20" or "3"."""
    if hand.keys() == {_BASE, _STRESS}:
        return f"{hand[_BASE]} + {hand[_STRESS]}"
    sides = next(iter(hand))[1]
    return f"d{sides}" if hand.total() == 1 and sides != 6 else str(hand.total())


class ChooseDice(PagedScreen):
    def __init__(self, navigator: Navigator, demo: DemoControls) -> None:
        super().__init__(navigator)
        self._demo = demo

    def draw(self, canvas: Canvas) -> None:
        hand = self._demo.chosen
        self.frame(canvas, "Demo tray: choose the dice")
        shown, controls = self.halves(canvas)
        marks = [
            Mark(id=number, value=seen.FACES[sides][-1], kind=kind, sides=sides)
            for number, (kind, sides) in enumerate(hand.elements())
        ]
        dice_view.blank(canvas, shown)
        note, shown = shown.inset(theme.PAD).cut_bottom(44)
        about = (
            "These dice are drawn, but their picture goes through the real reader."
            " Space throws, and P pushes."
        )
        canvas.text(about, note, theme.SMALL, theme.MUTED)
        dice_view.dice(canvas, shown, marks, largest=80)
        throw, controls = controls.cut_bottom(TOUCH)
        widgets.button(canvas, throw, Key("Throw", self._throw, "die", lit=True, shortcut="space"))
        types = [each for each in self.navigator.view.die_types if each.sides in seen.FACES]
        cells = controls.grid(len(types), 1 if len(types) < 4 else 2, TOUCH + 32)
        for each, cell in zip(types, cells, strict=True):
            die = each.kind, each.sides
            label = f"{each.kind.word.capitalize()} dice" if each.sides == 6 else f"d{each.sides}"
            if each.sides == 6 and len(kinds_of_shape(types, 6)) == 1 < len(types):
                label = "d6"
            others = hand.total() - hand[die]
            most = min(MOST_DICE - others, MOST_DICE if die == _BASE else _MOST_OTHERS)
            row, title = cell.cut_bottom(TOUCH, 2)
            widgets.heading(canvas, title, label)
            span = range(0 if others else 1, most + 1)
            widgets.stepper(canvas, row, label, hand[die], span, partial(self._set, die))

    def _set(self, die: tuple[Kind, int], count: int) -> None:
        self._demo.chosen[die] = count

    def _throw(self) -> None:
        self.navigator.home()
        self._demo.throw_hand(self._demo.chosen)
