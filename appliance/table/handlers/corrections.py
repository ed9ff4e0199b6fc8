"""Changes a die, and decides again all that depended on it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from appliance.games.game import Acted, Ask, Outcome, Purpose, Query, Refusal, Threw
from appliance.games.roles import Actor
from appliance.games.values import MOST_DICE
from appliance.table.handlers.route_throw import submit
from appliance.table.history.journal import Booking
from appliance.table.history.moves import History, stored_events, without_events
from appliance.table.history.roll_log import changed_lines
from appliance.table.inputs import Correct
from appliance.table.marks import Mark, corrected, faces_of
from appliance.table.state import Emblem, Preview, Table
from appliance.table.throws.as_asked import as_asked
from appliance.table.throws.classify_throw import Refused
from appliance.table.throws.counting import fills, in_words
from appliance.table.throws.interpret_throw import status_of
from appliance.table.throws.percentile import faces_for
from appliance.table.throws.throw import TOO_MANY, Throw
from vision.dice import Die, Doubt

_MAY_BE_EMBLEM = (None, Doubt.UNKNOWN_FACE, Doubt.UNCLEAR_FACE, Doubt.LESSONS_DISAGREE)


def correct(table: Table, change: Correct, actor: Actor, *, confirmed: bool = False) -> Table:
    """Raises `Refusal`. A change that might surprise is previewed until it is `confirmed`."""
    change = change.replace(sides=change.sides or _sides_shown(table, change))
    table = _offer_emblem(replace(table, preview=None), change)
    if latest := _latest_throw(table, change):
        return _correct_latest(*latest, change, booked=table.waiting is None)
    booking = _booking_to_correct(table, change, actor)
    marks = _changed(booking.sight.marks, change)
    history = decided_again(table.history, booking, marks)
    warnings = [] if confirmed else [*_warnings(table.history, booking)]
    if not warnings:
        return table.with_history(history)
    text = " ".join([*warnings, _differences(table.history, history)])
    return replace(table, preview=Preview(change, text, booking.outcome.secret))


def _changed(marks: Sequence[Mark], change: Correct) -> tuple[Mark, ...]:
    return corrected(marks, change.die, change.value, change.kind, change.sides)


def _sides_shown(table: Table, change: Correct) -> int | None:
    """What was asked for may have settled the shape of a die in the latest throw."""
    if (latest := _latest_throw(table, change)) is None:
        return None
    context, throw = latest[0].context, latest[1]
    shown = as_asked(context, status_of(context, throw).ask, throw).marks
    return next((mark.sides for mark in shown if mark.id == change.die), None)


def _warnings(history: History, booking: Booking) -> Iterator[str]:
    """Yield the reasons why a correction of this booking must be confirmed first."""
    if not history.is_open(booking):
        yield "That roll is closed."
    if not _decides_as_before(history, booking):
        yield "The rules or a sheet have changed since, so more than that die will change."


def _decides_as_before(history: History, booking: Booking) -> bool:
    """Return whether the same dice, decided again today, would leave the game and the log as they
    are.
    """
    try:
        again = decided_again(history, booking, booking.sight.marks)
    except Refusal:
        return False
    old, new = ([each.outcome.headline for each in h.bookings] for h in (history, again))
    return old == new and again.state == history.state


def _latest_throw(table: Table, change: Correct) -> tuple[Table, Throw] | None:
    """Rewind the latest throw, if the correction is of that. Its meaning may then change too."""
    rewound = table.rewound()
    if rewound is None:
        return None
    if table.waiting:
        return rewound if change.roll is None else None
    shown = table.on_screen() if change.roll is None else table.history.opener(change.roll)
    booked = rewound[0].history is not table.history
    return rewound if booked and shown is table.history.bookings[-1] else None


def _correct_latest(table: Table, throw: Throw, change: Correct, *, booked: bool) -> Table:
    roll, again = table.history.last_roll, table.history.again
    if change.die in (None, *throw.ids) or not (roll and again):
        marks = _changed(throw.marks, change)
        throw = throw.replace(marks=marks)
    else:
        # A locked die was misread, so the roll before changes, and with it what the push needs.
        marks = _changed(roll.sight.marks, change)
        table = table.with_history(decided_again(table.history, roll, marks))
        throw = throw.replace(meant=again.id)
    status = status_of(table.context, throw)
    if isinstance(status, Refused) and booked:
        raise Refusal(status.reason)
    return submit(table, throw) if throw.marks else table


def _booking_to_correct(table: Table, change: Correct, actor: Actor) -> Booking:
    history = table.history
    booking = table.on_screen() if change.roll is None else history.opener(change.roll)
    if booking is None or (booking.outcome.secret and not actor.is_gm):
        if change.roll is None:
            raise Refusal("There is no throw on screen to correct.")
        raise Refusal("That roll is gone, or too far back to decide again. Edit the sheet instead.")
    if not isinstance(booking.move, Threw):
        raise Refusal("The tray rolled those dice for an action. Undo the action instead.")
    while any(mark.id == change.die for mark in booking.sight.marks[: booking.sight.kept]):
        locked_by = history.before(booking).last_roll
        if locked_by is None:
            break
        booking = locked_by
    return booking


def decided_again(history: History, first: Booking, marks: Sequence[Mark]) -> History:
    """Put other dice in one booking, and decide afresh all that followed from it.

    Later throws stand. A follow-up that is no longer owed goes.
    """
    if len(marks) > max(MOST_DICE, len(first.sight.marks)):
        raise Refusal(TOO_MANY)
    if not faces_of(marks):
        raise Refusal("A roll needs at least one die. Undo it instead.")
    sight = first.sight.replace(marks=tuple(marks), guessed=False)
    new = _rebooked(history.before(first), first.replace(sight=sight))
    affected, raised, same_roll = {first.roll}, set(first.raised), True
    for booking in history.bookings[len(new.bookings) :]:
        same_roll = same_roll and booking.purpose is not Purpose.ROLL
        pushed = same_roll and booking.purpose is Purpose.AGAIN
        caused = not isinstance(booking.move, Acted) and booking.move.ask in raised
        if not (pushed or caused or (booking.roll is not None and booking.roll in affected)):
            raised.difference_update(booking.raised)
            new = new.rebuilt((*new.bookings, booking))
            continue
        affected.add(booking.roll)
        raised.update(booking.raised)
        try:
            new = _rebooked(new, _with_locked_dice(new, booking) if pushed else booking)
        except Refusal:
            if pushed:
                new = new.rebuilt((*new.bookings, booking))
    return new


def _with_locked_dice(history: History, push: Booking) -> Booking:
    """Return a push with the dice that the roll before it now locks."""
    roll, again = history.last_roll, history.again
    if roll is None or again is None:
        raise Refusal("That roll cannot be pushed.")
    pool = [mark for mark in roll.sight.marks if mark.value is not None]
    places = {mark.id: mark.place for mark in push.sight.marks}
    kept = [pool[i].replace(place=places.get(pool[i].id)) for i in again.keep]
    marks = (*kept, *push.sight.marks[push.sight.kept :])
    sight = push.sight.replace(marks=marks, kept=len(kept))
    return push.replace(sight=sight)


def _rebooked(history: History, booking: Booking) -> History:
    """Decide an old booking's move afresh from its marks, and append it. Raises `Refusal`."""
    move = booking.move
    if not isinstance(move, Acted):
        ask = history.ask(move.ask)
        if ask is None:
            raise Refusal("Those dice are no longer called for.")
        if isinstance(move, Threw):
            _check_count(ask, booking.sight.marks[booking.sight.kept :])
            move = move.replace(faces=faces_for(ask, booking.sight.marks))
    decided = history.game.decide(history.state, move)
    if isinstance(decided, Query):
        move = move.replace(choice=decided.likeliest)
        decided = history.game.decide(history.state, move)
    if not isinstance(decided, Outcome):
        raise Refusal(decided.prompt)
    events, outcome = stored_events(decided), without_events(decided)
    return history.extended(booking.replace(move=move, events=events, outcome=outcome))


def _check_count(ask: Ask, marks: Sequence[Mark]) -> None:
    if ask.exact and ask.dice and not fills(ask, marks):
        raise Refusal(f"{ask.title}: expected {in_words(ask.dice)}.")


def _differences(old: History, new: History) -> str:
    added, amended, gone = changed_lines(old, new)
    changes = [f"#{line.id} becomes: {line.headline}." for line in (*amended, *added)]
    changes += [f"#{roll} goes." for roll in gone]
    changes += [f"{ask.title} must now be thrown." for ask in new.owed if not old.ask(ask.id)]
    changes += [f"{ask.title} is no longer needed." for ask in old.owed if not new.ask(ask.id)]
    return " ".join([*changes, "Later throws stand."])


def _offer_emblem(table: Table, change: Correct) -> Table:
    """Only a face that can be taught has a `look`, so no lesson can override clean pips."""
    die = table.tray.dice.get(change.die) if change.die is not None else None
    if die is None or not die.look or die.doubt not in _MAY_BE_EMBLEM:
        return table
    others = tuple(emblem for emblem in table.emblems if emblem.die.look != die.look)
    sides = change.sides or die.sides
    was_right = die.sure and die.face == (sides, change.value)
    if change.value is None or was_right or _is_bare_6_or_9(die, sides, change.value):
        return replace(table, emblems=others)
    return replace(table, emblems=(*others, Emblem(replace(die, sides=sides), change.value)))


def _is_bare_6_or_9(die: Die, sides: int, value: int) -> bool:
    """A taught face is matched at any rotation, so a lesson for one would take the other too."""
    twins = {(sides, 6), (sides, 9)}
    return twins <= {die.face, *die.readings, (sides, value)} and (sides, value) in twins
