"""Defines what is stored of a game, and the interface of the journal that stores it."""

from collections.abc import Sequence
from typing import Protocol

from pydantic import JsonValue

from appliance.games.game import Move, Outcome, Purpose
from appliance.games.values import Value
from appliance.table.history.roll_record import RollRecord
from appliance.table.marks import Mark

VERSION = 2
"""Raise this with any change to what is stored, and add a step to `store/migrations.py`."""


class SeenDice(Value):
    marks: tuple[Mark, ...] = ()
    picture: str | None = None
    dice_set: str | None = None
    kept: int = 0
    guessed: bool = False
    """A question about the throw went unanswered, and the tray took the likeliest meaning."""

    @property
    def sure(self) -> bool:
        return not self.guessed and not any(mark.doubt for mark in self.marks)


class Booking(Value):
    slot: int
    """This is its place in the game's history. A move that is decided again keeps its slot."""
    at: str | float
    move: Move
    events: tuple[JsonValue, ...]
    outcome: Outcome[Value]
    """This is all that the game decided besides the events."""
    purpose: Purpose | None = None
    title: str = ""
    """This is the title of the ask that it answered."""
    roll: int | None = None
    """This is the line of the log that it opens, or adds to."""
    opens: bool = False
    raised: tuple[str, ...] = ()
    sight: SeenDice = SeenDice()


class Transaction(Value):
    """Records all that one input caused. It is never changed once written."""

    version: int = VERSION
    seq: int
    """It rises through the whole campaign, whatever the game."""
    at: str | float
    game: str
    input: dict[str, JsonValue]
    bookings: tuple[Booking, ...] = ()
    """Each takes its slot, in place of what stood there."""
    clears: tuple[int, ...] = ()
    label: str = ""
    """Undo calls it this. With no label, it is no step to undo."""
    secret: bool = False
    joins: int | None = None
    """It is undone together with this transaction, as a late die is with its roll."""
    voids: int | None = None
    """An Undo names here the transaction that no longer stands."""
    restores: int | None = None
    """A Redo names here the transaction that stands again."""
    screen: dict[str, JsonValue] = {}
    """This is a `SavedScreen`, so that a restart shows the same screen."""
    rolls: tuple[RollRecord, ...] = ()
    unrolled: tuple[int, ...] = ()
    """These lines of the log are gone."""


class Snapshot(Value):
    """Caches a game's state after every transaction up to `seq`. It can be thrown away."""

    version: int = VERSION
    """A snapshot of another version is not migrated, but rebuilt from the transactions."""
    game: str
    seq: int
    slot: int = 0
    state: JsonValue


class Stored(Value):
    """Holds what it takes to open one game of a campaign."""

    campaign: str = ""
    """This is the campaign's identity, which no rename changes and no other campaign shares."""
    snapshot: Snapshot | None = None
    transactions: tuple[Transaction, ...] = ()
    """These are that game's transactions after the snapshot, oldest first."""
    last_seq: int = 0
    last_roll: int = 0
    """This is the highest roll id that the campaign ever gave, even if that roll was undone."""


class Journal(Protocol):
    """Stores one campaign. Any thread may use `rolls` and `fault`."""

    @property
    def fault(self) -> str | None:
        """Return why transactions are not reaching the disk, with the remedy."""

    def load(self, game: str, *, from_start: bool = False) -> Stored:
        """`from_start` passes over the snapshot."""

    def append(self, transaction: Transaction) -> None:
        """Store it, with its lines of the log, before returning.

        A disk that refuses is a `fault`, not an error: the transaction waits for the next append.
        """

    def keep(self, snapshot: Snapshot) -> None:
        """Replace the game's snapshot."""

    def rolls(
        self, limit: int, before: int | None = None, *, secret: bool = False
    ) -> Sequence[RollRecord]:
        """Return every game's rolls, newest first, with the GM's secret ones only if asked."""
