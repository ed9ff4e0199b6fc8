"""What to show, as data. Kiosk and board draw these and know no rule."""

from enum import StrEnum
from typing import Annotated, Literal

import pydantic

from appliance.games.forms import Entries
from appliance.games.values import Value


class Tone(StrEnum):
    """A hint for colour and icon. The words always carry the meaning too."""

    PLAIN = "plain"
    GOOD = "good"
    WARNING = "warning"
    BAD = "bad"


class Light(StrEnum):
    """What the GM's light says."""

    OFF = "off"
    OWED = "owed"
    BAD = "bad"
    FAULT = "fault"


class Do(Value):
    """A button that performs an action at once."""

    type: Literal["do"] = "do"
    label: str
    action: str
    entries: Entries = {}
    tone: Tone = Tone.PLAIN


class Fill(Value):
    """A button that opens an action's form. `entries` preset it, and are always sent with it."""

    type: Literal["fill"] = "fill"
    label: str
    action: str
    entries: Entries = {}
    tone: Tone = Tone.PLAIN


class Go(Value):
    """A button that opens a page."""

    type: Literal["go"] = "go"
    label: str
    page: str
    tone: Tone = Tone.PLAIN
    to_act: bool = False
    """The page is of use only to a seat that may change things."""


Button = Annotated[Do | Fill | Go, pydantic.Field(discriminator="type")]


class Stat(Value):
    """A labelled figure; with `most`, a track such as Health 4 of 6."""

    label: str
    value: int | str
    most: int | None = None
    tone: Tone = Tone.PLAIN


class Term(Value):
    """One line of an itemised sum."""

    label: str
    amount: int


class Row(Value):
    title: str
    note: str = ""
    stats: tuple[Stat, ...] = ()
    tags: tuple[str, ...] = ()
    tap: Button | None = None
    """What a tap on the row itself does."""
    buttons: tuple[Button, ...] = ()
    tone: Tone = Tone.PLAIN


class Section(Value):
    """Drawn in this order: title, text, stats, buttons, rows."""

    title: str = ""
    text: str = ""
    stats: tuple[Stat, ...] = ()
    buttons: tuple[Button, ...] = ()
    rows: tuple[Row, ...] = ()


class Page(Value):
    title: str
    sections: tuple[Section, ...] = ()


class Alarm(Value):
    """A moment of crisis, which takes over the screen and alerts the GM."""

    heading: str
    who: str = ""
    working: str = ""
    """The sum behind it, such as "5 + Stress 3 = 8"."""
    name: str = ""
    effect: str = ""
    subject: str = ""
    """The `Outcome.subject` of the dice that are shown with it."""
    tone: Tone = Tone.BAD
    buttons: tuple[Button, ...] = ()


class Spotlight(Value):
    """The tray's main screen."""

    subject: str | None = None
    """The `Outcome.subject` of the dice that it tells of. It is empty if there are none."""
    figure: str = ""
    """The one large result, such as the number of successes."""
    caption: str = ""
    tone: Tone = Tone.PLAIN
    stats: tuple[Stat, ...] = ()
    """The roll's lesser figures, such as Banes."""
    who: str = ""
    who_stats: tuple[Stat, ...] = ()
    doing: str = ""
    terms: tuple[Term, ...] = ()
    """Where each die, or each point of the total, comes from."""
    consequences: tuple[str, ...] = ()
    odds: tuple[Stat, ...] = ()
    alarm: Alarm | None = None
    people: tuple[Button, ...] = ()
    """One button a character, always within one tap of the main screen."""
    buttons: tuple[Button, ...] = ()
    """The few actions that matter right now, the most likely first."""
    menu: tuple[Button, ...] = ()
    """The game's other pages and actions."""
    status: tuple[Row, ...] = ()
    """Every character's state, for the board."""
