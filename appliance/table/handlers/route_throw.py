"""Acts on what a throw is taken for: books it, holds it, or adds it to the throw before."""

from dataclasses import replace

from appliance.games.game import Ask, Purpose
from appliance.table.marks import faces_of
from appliance.table.state import Landing, LatestThrow, Table
from appliance.table.throws.as_asked import shapes_for, wrong_die
from appliance.table.throws.classify_throw import (
    Doubted,
    Queried,
    Ready,
    Refused,
    Short,
    Status,
    UnprovenPush,
    WrongPush,
)
from appliance.table.throws.colours import as_dice_of
from appliance.table.throws.counting import fills
from appliance.table.throws.interpret_throw import (
    Answers,
    Arrival,
    Previous,
    Replaces,
    interpret,
    status_of,
)
from appliance.table.throws.pushes import Likeness
from appliance.table.throws.throw import Throw

_MOST_FOLLOW_UP_DICE = 2
"""A Panic check takes one die and a d66 two, so a larger throw is no follow-up of a push."""


def land(table: Table, throw: Throw) -> Table:
    if stray := _stray_die(table, throw):
        return table.with_notice(stray)
    table = replace(table, emblems=(), preview=None)
    landing = Landing(table.play, replace(table.latest, landing=None) if table.latest else None)
    same_players = _as_same_players(table, throw)
    match interpret(Arrival(table.context, same_players, _previous(table))):
        case Replaces(whole, keeps_dice=True):
            return join(table, whole, landing)
        case Replaces(second_try):
            return submit(table.with_waiting(None), second_try, landing)
        case Answers() | None:
            # Settling may change what is asked for, so `submit` reads the dice once more.
            table = settle(table, throw)
            is_push = _is_surely_a_push(table, same_players)
            return submit(table, same_players if is_push else throw, landing)


def join(table: Table, whole: Throw, landing: Landing) -> Table:
    """Decide the latest throw afresh, now that it has grown into `whole`."""
    earlier, first = table.rewound() or (table, whole)
    if earlier.history is not table.history:
        earlier = earlier.with_notice("A late die was added to the throw.")
    return submit(earlier, whole, replace(landing, joined=first.ids))


def submit(table: Table, throw: Throw, landing: Landing | None = None) -> Table:
    """Book a throw if it can be booked, and otherwise hold it or say why not.

    With no `landing`, this is the latest throw being decided afresh.
    """
    match status := status_of(table.context, throw):
        case Ready(ask, move, outcome, sight):
            free_roll = table.play.last_roll + 1
            history = table.history.booked(move, outcome, throw.at, free_roll, ask, sight)
            after = _with_push_hint(table, throw, ask).with_history(history).with_expecting(None)
            if outcome.sound and not outcome.secret:
                after = after.with_sound(outcome.sound)
        case Refused(reason=reason):
            after = table.with_notice(reason)
        case Short(ask, certain=True):
            after = table.with_waiting(throw.replace(meant=ask.id))
        case _:
            after = table.with_waiting(throw)
    landing = landing or (table.latest.landing if table.latest else None)
    return replace(after, latest=LatestThrow(throw, status.ask, table.play, after.history, landing))


def settle(table: Table, next_throw: Throw | None = None) -> Table:
    """Book a waiting throw as its likeliest meaning, marked as not sure, as play has moved on."""
    throw, status = table.waiting, table.waits_for
    if throw is None or status is None:
        return table
    table = table.with_waiting(None)
    if isinstance(status, Short) and status.certain and status.ask.exact:
        return table.with_notice(f"{status.ask.title} was left unfinished, so nothing is booked.")
    if isinstance(status, WrongPush) and table.context.was_chosen(status.ask, throw):
        return table.with_notice("That push was left unfinished, so nothing is booked.")
    ask = table.history.roll if _is_likelier_a_roll(status, throw, next_throw) else status.ask
    guess = throw.replace(meant=ask.id if ask else None, guessed=True, target=())
    if isinstance(queried := status_of(table.context, guess), Queried):
        guess = guess.replace(choice=queried.query.unanswered or queried.query.likeliest)
    table = table.with_notice("A question went unanswered: that throw is booked as it looked.")
    return submit(table, guess).with_waiting(None).past_announced_ids()


def _stray_die(table: Table, throw: Throw) -> str | None:
    """Name dice that nothing asks for, so that they do not end a throw that is waiting."""
    context, ask = table.context, table.waiting_ask
    if ask is None:
        return None
    taken = {sides for each in table.history.asks for sides in shapes_for(context, each)}
    is_stray = all(taken.isdisjoint(mark.shapes) for mark in throw.dice)
    return wrong_die(context, ask, throw) if is_stray else None


def _previous(table: Table) -> Previous | None:
    if rewound := table.rewound():
        earlier, throw = rewound
        return Previous(throw, earlier.context, table.waits_for)
    return None


def _as_same_players(table: Table, throw: Throw) -> Throw:
    """Return the throw as it would be if it belonged to the roll that is under way.

    Nobody is asked twice in one roll whose dice they are, and in a push a die may come back
    showing its old face.
    """
    if table.waiting:
        return as_dice_of(table.context, throw, table.waiting.dice_set)
    roll = table.history.last_roll
    throw = as_dice_of(table.context, throw, roll.sight.dice_set if roll else None)
    push = table.context.as_push(throw)
    return push.with_lookalikes() if push else throw


def _is_surely_a_push(table: Table, throw: Throw) -> bool:
    push = table.context.as_push(throw)
    return push is not None and (
        table.is_pushing() or push.likeness() in (Likeness.WHOLE, Likeness.PART)
    )


def _is_likelier_a_roll(status: Status, throw: Throw, next_throw: Throw | None) -> bool:
    """Return whether an unanswered throw was a new roll, and not what it was held as."""
    match status:
        case Short() | WrongPush():
            return True
        case UnprovenPush():
            return next_throw is not None and len(next_throw.dice) > _MOST_FOLLOW_UP_DICE
        case Doubted(ask):
            return not fills(ask, [die for die in throw.dice if die.value is not None])
        case _:
            return False


def _with_push_hint(table: Table, throw: Throw, ask: Ask) -> Table:
    """The whole pool and one more Stress die may be a new roll, or a push of locked dice too."""
    push = table.context.as_push(throw)
    if ask.purpose is not Purpose.ROLL or throw.meant or not (push and push.recent):
        return table
    whole_pool = len(faces_of(throw.dice)) > len(push.locked) + len(push.loose)
    if push.locked and push.threw_locked_dice and whole_pool:
        return table.with_notice(
            "Taken as a new roll. If it was a push, the locked dice had to stay: undo, tap Push"
            " and throw only the others."
        )
    return table
