"""Describes screens as data. Kiosk and board draw these and know no rule."""

from enum import StrEnum
from typing import Annotated, Literal

import pydantic

from appliance.games.forms import Entries
from appliance.games.values import Dice, Value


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


class Place(StrEnum):
    """A key of the main screen is always in its own place. The first to ask for a place gets it.

    A key with no place takes one that is free. The others go behind More.
    """

    DICE = "dice"
    """Push and the other keys of the tray's own come first here."""
    ACT = "act"
    """This is the likeliest thing to do, such as Attack."""
    OPTION = "option"
    """This changes the roll, such as Show off."""
    NEXT = "next"
    """This moves on, such as Next turn or Cancel."""
    MORE = "more"
    """This key is always behind More."""


class Grade(StrEnum):
    """The grade says how much of the screen an alarm takes."""

    MINOR = "minor"
    """It passes by itself, like a Flicker. It takes only the result's place."""
    SERIOUS = "serious"
    """It changes what someone may do. It fills the screen, in amber."""
    DEADLY = "deadly"
    """Someone is out of the fight or may die. It fills the screen, in red."""


class Do(Value):
    type: Literal["do"] = "do"
    label: str
    action: str
    entries: Entries = {}
    tone: Tone = Tone.PLAIN
    place: Place | None = None
    to_table: bool = False
    """It ends a search through pages, such as for a target, so the board then shows the table."""


class Fill(Value):
    """This button opens an action's form. `entries` preset it, and are always sent with it."""

    type: Literal["fill"] = "fill"
    label: str
    action: str
    entries: Entries = {}
    tone: Tone = Tone.PLAIN
    place: Place | None = None


class Go(Value):
    type: Literal["go"] = "go"
    label: str
    page: str
    tone: Tone = Tone.PLAIN
    to_act: bool = False
    """The page is of use only to an actor that may change things."""
    place: Place | None = None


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
    rolled: bool = False
    """The amount is what the dice in `label` show, and not a bonus."""


class Portrait(Value):
    """The same seed and species always give the same face."""

    seed: str
    species: str = ""
    """Any word will do. One that has no look of its own is drawn as a human."""


class Person(Value):
    """Describes a character at a glance, on a name key or in the turn order."""

    name: str
    portrait: Portrait | None = None
    stats: tuple[Stat, ...] = ()
    """A first stat that is a track, such as Health, is drawn as a bar, and one more in words."""
    condition: str = ""
    """This is a word or two for the wound or danger that anyone can see, such as "Bloodied"."""
    tone: Tone = Tone.PLAIN
    """This is the tone of `condition`."""
    enemy: bool = False
    out: bool = False
    """They are down, dead or gone, and take no turn."""
    acting: bool = False
    """It is their turn, or the tray waits for their dice."""
    targeted: bool = False
    """The next attack is aimed at them."""
    tap: Button | None = None
    """In the turn order, a tap on an opponent should target them."""


class Row(Value):
    title: str
    note: str = ""
    stats: tuple[Stat, ...] = ()
    tags: tuple[str, ...] = ()
    tap: Button | None = None
    buttons: tuple[Button, ...] = ()
    tone: Tone = Tone.PLAIN
    portrait: Portrait | None = None


class Section(Value):
    """The parts are drawn in the order of these fields."""

    title: str = ""
    text: str = ""
    stats: tuple[Stat, ...] = ()
    buttons: tuple[Button, ...] = ()
    rows: tuple[Row, ...] = ()


class Item(Value):
    label: str
    amount: str = ""


class Itemised(Value):
    title: str
    items: tuple[Item, ...]


class Photo(Value):
    picture: str
    """This is the `Threw.picture` of a roll."""
    caption: str


class Document(Value):
    """A document, such as an invoice or a handout, is for the whole table to read."""

    id: str
    issuer: str
    kind: str
    title: str
    figure: str = ""
    caption: str = ""
    text: str = ""
    parts: tuple[Itemised, ...] = ()
    photos: tuple[Photo, ...] = ()
    stamp: str = ""
    small_print: str = ""
    is_recap: bool = False
    """The tray keeps a new recap as a web page, and posts its text to Discord."""


class Page(Value):
    title: str
    sections: tuple[Section, ...] = ()
    document: Document | None = None
    """A phone draws this under the sections."""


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
    grade: Grade = Grade.SERIOUS
    buttons: tuple[Button, ...] = ()


class Headline(Value):
    """Says what happened in a word or two, such as "7 damage" or "Rust Dot down"."""

    text: str
    detail: str = ""
    """This short line goes under it, such as "Rust Dot takes 7 damage"."""
    small_print: str = ""
    """This is what it cost, such as "Bullet Tax 32c"."""
    tone: Tone = Tone.PLAIN


class WaitingRoll(Value):
    """Describes a roll that is picked or asked for, and not yet thrown."""

    character: str
    name: str
    doing: str
    dice: tuple[Dice, ...] = ()
    on_their_turn: bool = False
    """It is kept until their turn in the fight, wherever it stands in the line."""


class Spotlight(Value):
    subject: str | None = None
    """It tells of the dice with this `Outcome.subject`, which is empty if there are none."""
    figure: str = ""
    """This is the one large result, such as the number of successes."""
    caption: str = ""
    tone: Tone = Tone.PLAIN
    headline: Headline | None = None
    """This is what the roll did. It is drawn large, and `figure` is then drawn small."""
    stats: tuple[Stat, ...] = ()
    who: str = ""
    who_stats: tuple[Stat, ...] = ()
    doing: str = ""
    terms: tuple[Term, ...] = ()
    """These say where each die, or each point of the total, comes from."""
    consequences: tuple[str, ...] = ()
    is_pool: bool = False
    """It tells of a roll that is not yet thrown, so dice that are owed first take its place."""
    news: tuple[str, ...] = ()
    """These are the `consequences` that stay when owed dice take its place."""
    odds: tuple[Stat, ...] = ()
    alarm: Alarm | None = None
    document: Document | None = None
    """It takes the kiosk's screen whenever it changes, until it is put away or dice land."""
    people: tuple[Button, ...] = ()
    """Each character has a button, always within one tap of the main screen."""
    squad: tuple[Person, ...] = ()
    """A button of `people` that is the `tap` of one of these is drawn with their stats."""
    order: tuple[Person, ...] = ()
    """This is the turn order of a fight. It takes the picture's place while no roll is open."""
    order_first: bool = False
    """No roll is set up, so the turn order also takes the place of the pad for dice like a d20."""
    order_title: str = ""
    """This heads the turn order, such as "Round 2"."""
    line: tuple[WaitingRoll, ...] = ()
    """These rolls wait for their dice, the next first. Only phones draw them."""
    buttons: tuple[Button, ...] = ()
    """These few actions matter right now, the most likely first."""
    menu: tuple[Button, ...] = ()
    status: tuple[Row, ...] = ()
    """The board shows one row for each character."""
