"""Lets a player correct one die, of the throw on screen or of an earlier roll."""

from collections.abc import Sequence
from functools import partial

from appliance.games.die_types import kinds_of_shape
from appliance.games.game import Refusal
from appliance.games.values import Kind
from appliance.kiosk.components import dice_view, widgets
from appliance.kiosk.components.widgets import Key
from appliance.kiosk.drawing import theme
from appliance.kiosk.drawing.box import Box
from appliance.kiosk.drawing.canvas import Canvas
from appliance.kiosk.drawing.theme import TOUCH
from appliance.kiosk.navigator import Navigator
from appliance.kiosk.screens.paged import PagedScreen
from appliance.kiosk.screens.type_dice import FaceKeys, shape_keys, wants_other_dice
from appliance.table.history.roll_record import RollRecord
from appliance.table.inputs import Correct
from appliance.table.marks import Mark
from vision.dice import FACES


class Correction(PagedScreen):
    def __init__(self, navigator: Navigator, mark: Mark, record: RollRecord | None = None) -> None:
        super().__init__(navigator)
        self._die: int | None = mark.id
        """This is None while a missed die is being added."""
        self._kind_to_add = Kind.BASE
        self._sides: int | None = None
        """This shape has been chosen in place of the die's own."""
        self._choosing_shape = False
        self._record = record
        self._keys = FaceKeys()

    def draw(self, canvas: Canvas) -> None:
        shown = self._record or self.navigator.view
        marks = dice_view.in_order(dice_view.unlocked(shown.marks))
        mark = next((mark for mark in marks if mark.id == self._die), None)
        if not marks or (mark is None and self._die is not None):
            raise Refusal("That die is no longer on the table.")
        self.frame(canvas, "What does this die show?" if mark else "Add a die that was missed")
        left, right = self.halves(canvas)
        steps, left = left.cut_bottom(TOUCH)
        photo = self.navigator.picture(shown.picture, canvas)
        dice_view.throw(canvas, left, photo, marks, self._select, self._die)
        self._steps(canvas, steps, marks, mark)
        sides = self._sides or (mark or marks[0]).sides
        if self._choosing_shape:
            shape_keys(canvas, right, [*FACES], self._choose_shape, 3, sides)
            return
        rows = self._other_keys(mark, sides)
        if self._has_other_shapes(marks):
            rows[-1].insert(0, Key(f"Not a d{sides}", self._offer_shapes))
        for keys in reversed([row for row in rows if row]):
            row, right = right.cut_bottom(TOUCH)
            widgets.key_row(canvas, row, keys)
        if mark and mark.doubt:
            doubt, right = right.cut_top(44)
            why = f"Ringed: {mark.doubt.reason}"
            canvas.text(why, doubt, theme.BODY, theme.RED, "centre", may_cut=True)
        kinds = kinds_of_shape(self.navigator.view.die_types, sides) or [Kind.BASE]
        kind = mark.kind if mark else self._kind_to_add
        kind = kind if kind in kinds or (mark and mark.sides == sides) else kinds[0]
        same_die = mark if mark and mark.sides == sides else None
        self._keys.draw(
            canvas,
            right,
            sides,
            kind,
            partial(self._send, kind=kind, sides=sides),
            same_die.value if same_die else None,
            tens_die=not (same_die and same_die.is_whole_d100),
        )

    def _has_other_shapes(self, marks: Sequence[Mark]) -> bool:
        view = self.navigator.view
        shapes = {mark.sides for mark in marks} | {each.sides for each in view.die_types}
        return shapes != {6} or wants_other_dice(view.expected)

    def _offer_shapes(self) -> None:
        self._choosing_shape = True

    def _choose_shape(self, sides: int) -> None:
        self._sides, self._choosing_shape, self._keys = sides, False, FaceKeys()

    def _steps(self, canvas: Canvas, box: Box, marks: Sequence[Mark], mark: Mark | None) -> None:
        at = marks.index(mark) if mark else 0
        before, after = marks[at - 1], marks[(at + 1) % len(marks)]
        keys = [
            Key("Previous die", partial(self._select, before), "left", icon_only=True),
            Key("Next die", partial(self._select, after), "right", icon_only=True),
            Key("Add a missed die", partial(self._select, None), "plus", lit=mark is None),
        ]
        widgets.key_row(canvas, box, keys)

    def _other_keys(self, mark: Mark | None, sides: int) -> list[list[Key]]:
        """Return the rows of keys that go under the faces."""
        kinds = kinds_of_shape(self.navigator.view.die_types, sides)
        if mark is None:
            chosen = self._kind_to_add
            keys = [
                Key(f"{k.word.capitalize()} die", partial(self._choose_kind, k), lit=k is chosen)
                for k in kinds
            ]
            return [keys if len(keys) > 1 else []]
        remove = Key("Not a die", partial(self._send, None, mark.kind), "cross")
        swaps = [
            Key(
                f"It is a {kind.word} die",
                None if mark.value is None else partial(self._send, mark.value, kind),
            )
            for kind in kinds
            if kind is not mark.kind and len(kinds) > 1 and sides == mark.sides
        ]
        return [swaps, [remove]] if len(swaps) > 1 else [[*swaps, remove]]

    def _choose_kind(self, kind: Kind) -> None:
        self._kind_to_add = kind

    def _select(self, mark: Mark | None) -> None:
        self._die, self._keys = mark.id if mark else None, FaceKeys()
        self._sides, self._choosing_shape = None, False

    def _send(self, value: int | None, kind: Kind, sides: int | None = None) -> None:
        roll = self._record.id if self._record else None
        self.navigator.leave(self)
        self.navigator.send(Correct(die=self._die, value=value, kind=kind, sides=sides, roll=roll))
