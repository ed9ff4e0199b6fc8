"""Describes screens as data. Kiosk and board draw these and know no rule."""

from enum import StrEnum
from typing import Annotated, Literal

import pydantic

from appliance.games.forms import Entries
from appliance.games.values import Value


class Tone(StrEnum):
    """A tone suggests a colour and an icon. The words always carry the meaning too."""

    PLAIN = "plain"
    GOOD = "good"
    WARNING = "warning"
    BAD = "bad"


class Light(StrEnum):
    OFF = "off"
    OWED = "owed"
    BAD = "bad"
    FAULT = "fault"


class Do(Value):
    type: Literal["do"] = "do"
    label: str
    action: str
    entries: Entries = {}
    tone: Tone = Tone.PLAIN


class Fill(Value):
    """This button opens an action's form. `entries` preset it, and are always sent with it."""

    type: Literal["fill"] = "fill"
    label: str
    action: str
    entries: Entries = {}
    tone: Tone = Tone.PLAIN


class Go(Value):
    type: Literal["go"] = "go"
    label: str
    page: str
    tone: Tone = Tone.PLAIN
    to_act: bool = False
    """The page is of use only to a seat that may change things."""


Button = Annotated[Do | Fill | Go, pydantic.Field(discriminator="type")]


class Stat(Value):
    """A stat is a labelled figure. With `most`, it is a track such as Health 4 of 6."""

    label: str
    value: int | str
    most: int | None = None
    tone: Tone = Tone.PLAIN


class Term(Value):
    label: str
    amount: int


class Row(Value):
    title: str
    note: str = ""
    stats: tuple[Stat, ...] = ()
    tags: tuple[str, ...] = ()
    tap: Button | None = None
    buttons: tuple[Button, ...] = ()
    tone: Tone = Tone.PLAIN


class Section(Value):
    """The parts are drawn in the order of these fields."""

    title: str = ""
    text: str = ""
    stats: tuple[Stat, ...] = ()
    buttons: tuple[Button, ...] = ()
    rows: tuple[Row, ...] = ()


class Page(Value):
    title: str
    sections: tuple[Section, ...] = ()


class Alarm(Value):
    """An alarm takes over the screen and alerts the GM."""

    heading: str
    who: str = ""
    working: str = ""
    """This is the sum behind it, such as "5 + Stress 3 = 8"."""
    name: str = ""
    effect: str = ""
    subject: str = ""
    """The dice with this `Outcome.subject` are shown with it."""
    tone: Tone = Tone.BAD
    buttons: tuple[Button, ...] = ()


class Spotlight(Value):
    subject: str | None = None
    """It tells of the dice with this `Outcome.subject`, which is empty if there are none."""
    figure: str = ""
    """This is the one large result, such as the number of successes."""
    caption: str = ""
    tone: Tone = Tone.PLAIN
    stats: tuple[Stat, ...] = ()
    who: str = ""
    who_stats: tuple[Stat, ...] = ()
    doing: str = ""
    terms: tuple[Term, ...] = ()
    """These say where each die, or each point of the total, comes from."""
    consequences: tuple[str, ...] = ()
    odds: tuple[Stat, ...] = ()
    alarm: Alarm | None = None
    people: tuple[Button, ...] = ()
    """Each character has a button, always within one tap of the main screen."""
    buttons: tuple[Button, ...] = ()
    """These few actions matter right now, the most likely first."""
    menu: tuple[Button, ...] = ()
    status: tuple[Row, ...] = ()
    """The board shows one row for each character."""
