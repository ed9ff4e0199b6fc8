"""The one interface between a game and the tray."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Generic, Protocol, TypeVar

from pydantic import JsonValue

from appliance.games.forms import Entries, Form
from appliance.games.values import Dice, Face, Origin, Seat, Value
from appliance.games.views import Light, Page, Spotlight


class Refusal(ValueError):
    """A move that the game cannot take. The message is one line, in a player's words."""


class Purpose(StrEnum):
    ROLL = "roll"
    """Opens a new roll, with its own line in the log."""
    AGAIN = "again"
    """Throws part of the open roll again, as a push does. Also a line of its own."""
    FOLLOW_UP = "follow-up"
    """Owed because of something earlier; adds keys to that roll's line."""


class Ask(Value):
    """Dice that the game would take next."""

    id: str
    """Stays the same while the ask stands, and when its roll is corrected and decided again."""
    purpose: Purpose
    title: str
    prompt: str
    dice: tuple[Dice, ...] = ()
    """Empty for a ROLL that takes whatever is thrown."""
    exact: bool = True
    """False lets the game judge a ROLL that differs from `dice`."""
    ordered: bool = False
    """A d66: the tens come first. Of two colours, the base die is the tens."""
    group: str = ""
    """FOLLOW_UPs of one group are alternatives, and the number of dice thrown chooses."""
    keep: tuple[int, ...] = ()
    """AGAIN: which of the open roll's faces stay. The move's faces are those, then the thrown."""
    confirm_on: tuple[Face, ...] = ()
    """AGAIN: where no die stayed to prove it, a throw that shows one of these is asked about."""


class _Move(Value):
    seed: int = 0
    """The source of any digital dice, so that deciding stays pure."""
    choice: str | None = None
    """The answer, when the same move has already raised a `Query`."""


class Threw(_Move):
    """Dice in answer to an ask."""

    ask: str
    faces: tuple[Face, ...]
    origin: Origin = Origin.CAMERA
    owner: str | None = None
    """The character whose taught dice these are, by `Character.id`."""


class Waived(_Move):
    ask: str


class Acted(_Move):
    action: str
    entries: Entries = {}
    seat: Seat = Seat.TRAY


Move = Threw | Waived | Acted


class Choice(Value):
    key: str
    label: str
    more: tuple[Dice, ...] = ()
    """Instead of answering, the table waits for these dice and adds them to the throw."""


class Query(Value):
    """The game needs one answer before it can decide a throw. Nothing is booked meanwhile.

    An action asks in its form, so its query counts as a refusal.
    """

    prompt: str
    choices: tuple[Choice, ...]
    unanswered: str | None = None
    """The choice to take if play moves on. By default it is `likeliest`."""

    @property
    def likeliest(self) -> str | None:
        """The first choice that wants no more dice."""
        return next((choice.key for choice in self.choices if not choice.more), None)


class Character(Value):
    id: str
    name: str


State = TypeVar("State", bound=Value)
Event = TypeVar("Event", bound=Value)


class Outcome(Value, Generic[Event]):
    """What a move caused."""

    events: tuple[Event, ...]
    headline: str
    """One line for the history, the feed and the undo button."""
    who: str = ""
    facts: dict[str, JsonValue] = {}
    """Keys for the roll's line in the log, such as `successes` or `panic`."""
    gm_facts: dict[str, JsonValue] | None = None
    """More such keys, which tell an NPC's figures and so are for the GM alone."""
    rolled: tuple[Face, ...] = ()
    """Digital dice that an action rolled for itself. They get a line, marked digital."""
    amends_roll: bool = False
    """An action that changed the open roll, as by giving it to someone: `facts` go on its line."""
    subject: str = ""
    """The game's name for these dice, by which a `Spotlight` or an `Alarm` has them shown.

    An action that repeats a roll's subject amends that roll, even if it is closed.
    """
    closes_roll: bool = False
    """An action, such as a pick or a new turn, that ends the open roll."""
    secret: bool = False
    """For the GM's eyes alone."""
    sound: str = ""
    """A cue for the kiosk: `good`, `bad`, `alarm`, or `fanfare:N` with N rising from 1."""


class Game(Protocol[State, Event]):
    """Pure functions on frozen values.

    Events record outcomes, and `apply` only books them, so a later change of rule never rewrites
    a past game. An earlier event may be undone or corrected while later ones stand: events hold
    changes, not totals, and `apply` passes over one whose subject is gone.
    """

    key: str
    title: str

    def start(self) -> State:
        """An empty table. Its type must round-trip through JSON, for snapshots."""

    def parse_event(self, stored: JsonValue) -> Event:
        """The inverse of `event.model_dump(mode="json")`."""

    def wants(self, state: State) -> Sequence[Ask]:
        """Owed follow-ups, oldest first; then any AGAIN; then the ROLL, if one is possible."""

    def decide(self, state: State, move: Move) -> Outcome[Event] | Query:
        """What a move causes. Raises `Refusal`."""

    def apply(self, state: State, event: Event) -> State: ...

    def offer(self, state: State, action: str, entries: Entries, seat: Seat) -> Form:
        """An action's form, given the entries so far. Raises `Refusal`."""

    def spotlight(self, state: State, seat: Seat) -> Spotlight: ...

    def page(self, state: State, path: str, seat: Seat) -> Page:
        """A page named by a `Go` button. Raises `Refusal`."""

    def characters(self, state: State) -> Sequence[Character]:
        """Those who can own a set of dice."""

    def light(self, state: State) -> Light:
        """OFF, OWED or BAD. The table keeps track of what the GM has acknowledged."""
