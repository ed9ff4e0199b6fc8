"""Saves what the table is waiting for with each transaction, and resumes from it."""

from pydantic import ValidationError

from appliance.games.values import Value
from appliance.table.ledger import Ledger
from appliance.table.table import Position, Table
from appliance.table.throw import Throw


class SavedScreen(Value):
    """What a restart needs, besides the bookings, to show the same screen."""

    waiting: Throw | None = None
    last_roll: int | None = None
    """While a throw waits, its line's id is in use but not yet booked."""
    expecting: str | None = None
    acknowledged: bool = True


def screen_of(table: Table) -> SavedScreen:
    return SavedScreen(
        waiting=table.waiting,
        last_roll=table.position.last_roll if table.waiting else None,
        expecting=table.position.expecting,
        acknowledged=table.acknowledged,
    )


def table_of(ledger: Ledger) -> Table:
    """The table as the ledger's last transaction left it."""
    try:
        screen = SavedScreen.model_validate(
            ledger.transactions[-1].screen if ledger.transactions else {}
        )
    except ValidationError:
        screen = SavedScreen()
    last_roll = ledger.last_roll if screen.last_roll is None else screen.last_roll
    marks = [mark for booking in ledger.history.bookings for mark in booking.sight.marks]
    marks += (*screen.waiting.marks, *screen.waiting.others) if screen.waiting else ()
    return Table(
        ledger,
        Position(ledger.history, last_roll, screen.expecting, screen.waiting),
        acknowledged=screen.acknowledged,
        first_id=max([0, *(mark.id + 1 for mark in marks)]),
    )
