"""The table as one seat sees it."""

from appliance.games.game import Ask, Purpose, Threw
from appliance.games.values import Origin, Seat
from appliance.games.views import Light, Spotlight, Tone
from appliance.table.journal import Booking
from appliance.table.questions import question
from appliance.table.requests import expected_ask
from appliance.table.retakes import retakes, taken_as
from appliance.table.seen import seen_by
from appliance.table.steps import foreseen
from appliance.table.table import Table
from appliance.table.throw import Throw
from appliance.table.verdicts import NO_ROLL, held_for, push_of
from appliance.table.view import Mark, TableView


def show(table: Table, seat: Seat, campaign: str = "", revision: int = 0) -> TableView:
    history = table.history
    asked = question(table, seat)
    plays = seat is not Seat.WATCHER
    undo, redo = table.ledger.to_undo(seat), table.ledger.to_redo(seat)
    view = TableView(
        revision=revision,
        seen=seen_by(table, seat),
        game=history.game.title,
        campaign=campaign,
        spotlight=history.game.spotlight(history.state, seat),
        next_throw=_next_throw(table),
        expected=expected_ask(table),
        again=history.again,
        owed=history.owed,
        question=asked,
        taken_as=taken_as(table),
        retakes=retakes(table) if plays else (),
        undo=undo.label if undo and plays else None,
        redo=redo.label if redo and plays else None,
        light=Light.OFF if table.acknowledged else history.game.light(history.state),
        acknowledged=table.acknowledged,
        notice=table.notice,
        cue=table.cue,
    )
    if table.waiting:
        return _with_waiting_throw(view, table, table.waiting, seat)
    booking = table.on_screen()
    if booking is None or (booking.outcome.secret and seat is not Seat.GM):
        return view
    return _with_booked_throw(view, booking)


def _next_throw(table: Table) -> str:
    history = table.history
    if tapped := history.ask(table.position.expecting):
        return tapped.prompt
    if history.being_asked:
        return " ".join(dict.fromkeys(ask.prompt for ask in history.being_asked))
    again, roll = history.again, history.roll
    if again and roll and roll.dice:
        return f"{again.prompt}. Next: {roll.title}"
    ask = again or roll
    return ask.prompt if ask else NO_ROLL


def _with_booked_throw(view: TableView, booking: Booking) -> TableView:
    marks = booking.sight.marks
    if view.again:
        pool = [mark.id for mark in marks if mark.value is not None]
        locked = {pool[index] for index in view.again.keep}
        marks = tuple(mark.model_copy(update={"stays": mark.id in locked}) for mark in marks)
    origin = booking.move.origin if isinstance(booking.move, Threw) else Origin.DIGITAL
    picture = booking.sight.picture
    return view.model_copy(
        update={"roll": booking.roll, "marks": marks, "origin": origin, "picture": picture}
    )


def _with_waiting_throw(view: TableView, table: Table, throw: Throw, seat: Seat) -> TableView:
    ask = held_for(table)
    push = push_of(table, throw) if ask and ask.purpose is Purpose.AGAIN else None
    kept: list[Mark] = [m.model_copy(update={"stays": True}) for m in push.kept] if push else []
    return view.model_copy(
        update={
            "spotlight": _provisional(table, view.spotlight, ask, seat),
            "next_throw": view.question.prompt if view.question else view.next_throw,
            "again": None,
            "marks": (*kept, *throw.marks),
            "origin": throw.origin,
            "picture": throw.picture,
            "undo": None if seat is Seat.WATCHER else "This throw",
            "redo": None,
        }
    )


def _provisional(table: Table, now: Spotlight, ask: Ask | None, seat: Seat) -> Spotlight:
    """No figure is shown as final, and no old one as new, while a throw waits."""
    if ask and ask.purpose is Purpose.FOLLOW_UP:
        return now
    history = foreseen(table)
    guess = history.game.spotlight(history.state, seat) if history is not table.history else None
    return now.model_copy(
        update={
            "figure": f"{guess.figure}?" if guess else "?",
            "caption": guess.caption if guess else "",
            "tone": Tone.PLAIN,
            "stats": (),
            "consequences": (),
            "odds": (),
            "buttons": (),
            "alarm": None,
        }
    )
