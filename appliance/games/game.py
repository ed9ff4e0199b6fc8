"""Defines the interface between a game and the tray."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Generic, Protocol, Self, TypeVar

from pydantic import JsonValue

from appliance.games.forms import Entries, Form
from appliance.games.roles import Actor, Role, Roles
from appliance.games.values import Dice, Face, Origin, Value
from appliance.games.views import Button, Light, Page, Portrait, Spotlight


class Refusal(ValueError):
    """The game cannot take a move. The message is one line, in a player's words."""


class Forbidden(Refusal):
    """Whoever asked may not do or see this."""


def refuse_unless(actor: Actor, roles: Roles) -> None:
    """Raise `Forbidden` if the actor's role is not one of these."""
    if actor.role in roles:
        return
    if actor.role is Role.WATCHER:
        raise Forbidden("A table link can only watch.")
    if actor.role is Role.KIOSK and Role.TRAY in roles:
        raise Forbidden("Only the GM can do that: on their phone, or after holding their button.")
    if actor.role is Role.NEW_PLAYER and Role.PLAYER in roles:
        raise Forbidden("Finish your character first.")
    if Role.KIOSK in roles:
        raise Forbidden("That is done at the tray, or by the GM.")
    raise Forbidden("Only the GM can do that.")


class Purpose(StrEnum):
    ROLL = "roll"
    """It opens a new roll, with its own line in the log."""
    AGAIN = "again"
    """It throws part of the open roll again, as a push does, and has its own line."""
    FOLLOW_UP = "follow-up"
    """It is owed because of an earlier roll, and adds keys to that roll's line."""


class Ask(Value):
    id: str
    """It stays the same while the ask stands, even if its roll is corrected."""
    purpose: Purpose
    title: str
    prompt: str
    who: str = ""
    """A ROLL will be booked under this name. A FOLLOW_UP may name who owes it."""
    names_next: bool = False
    """The prompt of a ROLL says whose turn comes next, though a throw alone cannot begin it."""
    dice: tuple[Dice, ...] = ()
    """It is empty for a ROLL that takes whatever is thrown."""
    along: tuple[Dice, ...] = ()
    """These dice of its follow-ups, such as damage, may be thrown with `dice`."""
    exact: bool = True
    """False lets the game judge a ROLL that differs from `dice`."""
    ordered: bool = False
    """The order matters, as in a d66. Of two colours, the base die is the tens."""
    group: str = ""
    """FOLLOW_UPs or AGAINs of one group are alternatives, and the number of dice thrown chooses."""
    keep: tuple[int, ...] = ()
    """For AGAIN, these faces of the open roll stay. A move lists them before the thrown ones."""
    confirm_on: tuple[Face, ...] = ()
    """For AGAIN with no die left lying, a throw that shows one of these is asked about."""


class _Move(Value):
    seed: int = 0
    """Digital dice come from this, so that deciding stays pure."""
    choice: str | None = None
    """This answers the `Query` that the same move has already raised."""


class Threw(_Move):
    ask: str
    faces: tuple[Face, ...]
    origin: Origin = Origin.CAMERA
    picture: str | None = None
    """A game may keep this key, to show the throw's photograph in a `Document`."""
    owner: str | None = None
    """This is the `Character.id` of whoever owns these taught dice."""


class Waived(_Move):
    ask: str


class Acted(_Move):
    action: str
    entries: Entries = {}
    seat: Role = Role.TRAY
    player: str = ""
    character: str = ""

    @classmethod
    def by(cls, actor: Actor, action: str, entries: Entries, seed: int = 0) -> Self:
        who = {"seat": actor.role, "player": actor.player, "character": actor.character}
        return cls.model_validate({"action": action, "entries": entries, "seed": seed, **who})

    @property
    def actor(self) -> Actor:
        return Actor(self.seat, self.player, self.character)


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
    """This choice is taken if play moves on. By default it is `likeliest`."""

    @property
    def likeliest(self) -> str | None:
        """Return the first choice that wants no more dice."""
        return next((choice.key for choice in self.choices if not choice.more), None)


class Character(Value):
    id: str
    name: str
    page: str = ""
    """Their player's phone shows this page. With none, no phone can claim them."""
    portrait: Portrait | None = None
    blank_sheet: str = ""
    """A phone that has just made them fills in this page. With none, they are ready to play."""


JOIN = "join"
"""A game that has a page of this name lets a phone make a character there."""

State = TypeVar("State", bound=Value)
Event = TypeVar("Event", bound=Value)


class Outcome(Value, Generic[Event]):
    """Holds the events that a move caused, and what to log and show of it."""

    events: tuple[Event, ...]
    headline: str
    """This one line goes in the history, in the feed and on the undo button."""
    who: str = ""
    facts: dict[str, JsonValue] = {}
    """These keys, such as `successes` or `panic`, go on the roll's line in the log."""
    gm_facts: dict[str, JsonValue] | None = None
    """These further keys tell an NPC's figures, so only the GM sees them."""
    rolled: tuple[Face, ...] = ()
    """An action rolled these digital dice for itself. They get a line, marked digital."""
    amends_roll: bool = False
    """The action changed the open roll, as by giving it to someone, so `facts` go on its line."""
    subject: str = ""
    """A `Spotlight` or an `Alarm` refers to these dice by this name.

    An action that repeats a roll's subject amends that roll, even if it is closed.
    """
    closes_roll: bool = False
    """The action, such as a pick or a new turn, ends the open roll."""
    secret: bool = False
    """Only the GM is told of it."""
    sound: str = ""
    """The kiosk plays this cue: `good`, `bad`, `alarm`, or `fanfare:N` with N rising from 1."""


class Game(Protocol[State, Event]):
    """A game is a set of pure functions on frozen values.

    Events record outcomes, and `apply` only books them, so a later change of rule never rewrites
    a past game. An earlier event may be undone or corrected while later ones stand: events hold
    changes, not totals, and `apply` passes over one whose subject is gone.
    """

    key: str
    title: str

    def start(self) -> State:
        """Return the first state. Its type must round-trip through JSON, for snapshots."""

    def parse_event(self, stored: JsonValue) -> Event:
        """Read back what `event.model_dump(mode="json")` wrote."""

    def wants(self, state: State) -> Sequence[Ask]:
        """List owed follow-ups, oldest first; then any AGAIN; then the ROLL, if one is possible."""

    def decide(self, state: State, move: Move) -> Outcome[Event] | Query:
        """Return what a move causes. Raises `Refusal`."""

    def apply(self, state: State, event: Event) -> State: ...

    def offer(self, state: State, action: str, entries: Entries, actor: Actor) -> Form:
        """Return an action's form, given the entries so far. Raises `Refusal`."""

    def spotlight(self, state: State, actor: Actor) -> Spotlight: ...

    def page(self, state: State, path: str, actor: Actor) -> Page:
        """Return the page that a `Go` button names. Raises `Refusal`."""

    def allows(self, state: State, button: Button, actor: Actor) -> bool:
        """Return whether the button's action or page is open to this actor."""

    def characters(self, state: State) -> Sequence[Character]:
        """List those who can own a set of dice, or be claimed by a phone."""

    def light(self, state: State) -> Light:
        """Return OFF, OWED or BAD. The table keeps track of what the GM has acknowledged."""
