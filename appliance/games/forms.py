"""Describes an action's form as data, which both kiosk and board draw."""

from typing import Annotated, Literal

import pydantic

from appliance.games.values import Value

Entry = bool | int | str | tuple[str, ...]
Entries = dict[str, Entry]


class Option(Value):
    value: str
    label: str
    note: str = ""


class _Field(Value):
    name: str
    label: str


class Pick(_Field):
    type: Literal["pick"] = "pick"
    options: tuple[Option, ...]
    value: str


class PickSeveral(_Field):
    type: Literal["several"] = "several"
    options: tuple[Option, ...]
    value: tuple[str, ...] = ()


class Number(_Field):
    type: Literal["number"] = "number"
    value: int
    least: int
    most: int


class Switch(_Field):
    type: Literal["switch"] = "switch"
    value: bool = False


class Words(_Field):
    type: Literal["words"] = "words"
    value: str = ""
    longest: int = 40


Field = Annotated[
    Pick | PickSeveral | Number | Switch | Words, pydantic.Field(discriminator="type")
]


class Form(Value):
    """Holds an action's fields. It is offered afresh whenever an entry changes."""

    action: str
    title: str
    fields: tuple[Field, ...] = ()
    preview: tuple[str, ...] = ()
    """These lines say what submitting would do, such as an itemised pool or a price."""
    problem: str | None = None
    submit: str = "Done"
    edits: bool = False
    """The fields show stored values, and one that is left out keeps its latest value."""
