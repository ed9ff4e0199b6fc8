"""What is kept of a game: transactions, and what the table needs of the journal that holds them."""

from collections.abc import Sequence
from typing import Protocol

from pydantic import JsonValue

from appliance.games.game import Move, Outcome, Purpose
from appliance.games.values import Value
from appliance.table.history.roll_record import RollRecord
from appliance.table.marks import Mark

VERSION = 2
"""Raise this with any change to what is stored, and add a step to `store/migrations.py`."""


class Sight(Value):
    """How a move's dice were seen."""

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
    """One decided move."""

    slot: int
    """Its place in the game's history. A move that is decided again keeps its slot."""
    at: str | float
    move: Move
    events: tuple[JsonValue, ...]
    outcome: Outcome[Value]
    """The rest of what the game decided."""
    purpose: Purpose | None = None
    title: str = ""
    """The title of the ask that it answered."""
    roll: int | None = None
    """The line of the log that it opens, or adds to."""
    opens: bool = False
    raised: tuple[str, ...] = ()
    """The follow-ups that it made owed."""
    sight: Sight = Sight()


class Transaction(Value):
    """All that one input caused. It is never changed once written."""

    version: int = VERSION
    seq: int
    """Rises through the whole campaign, whatever the game."""
    at: str | float
    game: str
    input: dict[str, JsonValue]
    bookings: tuple[Booking, ...] = ()
    """Each takes its slot, in place of what stood there."""
    clears: tuple[int, ...] = ()
    """Slots that are emptied."""
    label: str = ""
    """What Undo calls it. With none, it is no step to undo."""
    secret: bool = False
    joins: int | None = None
    """The transaction with which this one is undone, as a late die goes with its roll."""
    voids: int | None = None
    """Undo: the transaction that no longer stands."""
    restores: int | None = None
    """Redo: the transaction that stands again."""
    screen: dict[str, JsonValue] = {}
    """What the table was waiting for afterwards, so that a restart shows the same screen."""
    rolls: tuple[RollRecord, ...] = ()
    """Lines of the log that are new or amended."""
    unrolled: tuple[int, ...] = ()
    """Lines of the log that are gone."""


class Snapshot(Value):
    """A game's state after every transaction up to `seq`. A cache: it can be thrown away."""

    version: int = VERSION
    """A snapshot of another version is not migrated, but rebuilt from the transactions."""
    game: str
    seq: int
    slot: int = 0
    """The last slot that it holds."""
    state: JsonValue


class Stored(Value):
    """What it takes to open one game of a campaign."""

    campaign: str = ""
    """The campaign's identity, which no rename changes and no other campaign shares."""
    snapshot: Snapshot | None = None
    transactions: tuple[Transaction, ...] = ()
    """That game's, after the snapshot, oldest first."""
    last_seq: int = 0
    last_roll: int = 0
    """The highest roll id that the campaign ever gave, even if that roll was undone."""


class Journal(Protocol):
    """One campaign. `rolls` and `fault` may be used from any thread."""

    @property
    def fault(self) -> str | None:
        """Why transactions are not reaching the disk, with the remedy."""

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
        """Every game's, newest first; the GM's secret ones only if asked."""
