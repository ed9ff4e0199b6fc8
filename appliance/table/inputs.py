"""Defines what people can ask of the table, from the kiosk, the board or a button."""

from typing import Annotated, Literal

import pydantic

from appliance.games.forms import Entries
from appliance.games.values import Dice, Face, Kind, Value


class _Input(Value):
    seen: str | None = None
    """This is `TableView.seen` of the view that the person was looking at."""


class Act(_Input):
    """Perform an action of the game, or of the appliance if it starts with `tray/`."""

    type: Literal["act"] = "act"
    action: str
    entries: Entries = {}
    shown: Entries | None = None
    """These were the form's values on opening, so that another person's edit is never overwritten.
    """
    preset: Entries | None = None
    """The form was opened with these entries. By default they are those that are not in `shown`."""


class Choose(_Input):
    type: Literal["choose"] = "choose"
    key: str


class Expect(_Input):
    """Make this ask the one that the next throw answers: Push, or an owed follow-up."""

    type: Literal["expect"] = "expect"
    ask: str | None


class Enter(_Input):
    """Take typed faces for an ask, or else for what the next throw would answer."""

    type: Literal["enter"] = "enter"
    faces: tuple[Face, ...]
    ask: str | None = None


class RollDigitally(_Input):
    """The tray rolls for an ask. One that takes any throw must be told which `dice`."""

    type: Literal["roll"] = "roll"
    ask: str
    dice: tuple[Dice, ...] = ()


class Waive(_Input):
    type: Literal["waive"] = "waive"
    ask: str


class Correct(_Input):
    """Change a die of the throw on screen, or of an earlier `roll`.

    With no `value` the die is removed, and with no `die` one is added. With no `sides` it keeps
    the shape that it is shown in.
    """

    type: Literal["correct"] = "correct"
    die: int | None
    value: int | None
    kind: Kind = Kind.BASE
    sides: int | None = None
    roll: int | None = None


class Retake(_Input):
    """Say that the last throw was something else, by a key of `TableView.retakes`."""

    type: Literal["retake"] = "retake"
    key: str


class Undo(_Input):
    type: Literal["undo"] = "undo"


class Redo(_Input):
    type: Literal["redo"] = "redo"


class Acknowledge(_Input):
    """Put the light out, as the GM has seen the alarm."""

    type: Literal["acknowledge"] = "acknowledge"


Input = Annotated[
    Act
    | Choose
    | Expect
    | Enter
    | RollDigitally
    | Waive
    | Correct
    | Retake
    | Undo
    | Redo
    | Acknowledge,
    pydantic.Field(discriminator="type"),
]
