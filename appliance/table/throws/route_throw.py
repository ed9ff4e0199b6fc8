"""Taking a throw: booking it, holding it for an answer, or adding it to the throw before."""

import math
from dataclasses import replace

from appliance.games.game import Ask, Purpose
from appliance.games.values import Origin
from appliance.table.state import LATE_SECONDS, Landing, Table, Taken
from appliance.table.throws.classify_throw import (
    Doubted,
    Queried,
    Ready,
    Refused,
    Short,
    UnprovenPush,
    WrongPush,
    judge,
    meaning,
    push_of,
)
from appliance.table.throws.colours import taken_for
from appliance.table.throws.counting import missing
from appliance.table.throws.pushes import Likeness
from appliance.table.throws.throw import Throw, faces_of
from appliance.table.view.models import Mark
from vision.dice import Doubt

_FOLLOW_UP_SIZE = 2


def land(table: Table, handful: Throw) -> Table:
    """Take dice that have just landed.

    They are tried as a ringed die thrown again, the rest of a batch, the follow-up being asked
    for, a push, a late die and a new roll, in that order.
    """
    table = replace(table, landing=Landing(table.position, table.taken), emblems=(), preview=None)
    if handful.origin is not Origin.CAMERA and table.waiting is None:
        return submit(table, handful)
    # Nobody is asked twice in one roll whose dice they are.
    more = taken_for(table, handful, _set_in_play(table))
    if table.waiting is None and (push := push_of(table, more)):
        more = push.with_lookalikes()
    if joined := _thrown_again(table, more) or _next_batch(table, more) or _late(table, more):
        return join(table, joined)
    if again := _mended_push(table, more):
        return submit(table.with_waiting(None), more.but(meant=again.id))
    table = settle(table, more)
    return submit(table, more if _is_surely_a_push(table, more) else handful)


def join(table: Table, whole: Throw) -> Table:
    """Decide the latest throw afresh, now that it has grown into `whole`."""
    earlier, throw = table.reopened() or (table, whole)
    earlier = replace(earlier, landing=Landing(table.position, table.taken, throw.ids))
    if earlier.history is not table.history:
        earlier = earlier.with_notice("A late die was added to the throw.")
    return submit(earlier, whole)


def submit(table: Table, throw: Throw) -> Table:
    """Book a throw if it can be, and otherwise hold it or say why not."""
    verdict = judge(table, throw)
    match verdict:
        case Ready(ask, move, outcome, sight):
            free_roll = table.position.last_roll + 1
            history = table.history.booked(move, outcome, throw.at, free_roll, ask, sight)
            after = _hint_at_push(table, throw, verdict).with_history(history).with_expecting(None)
            if outcome.sound and not outcome.secret:
                after = after.with_sound(outcome.sound)
        case Refused(reason=reason):
            after = table.with_notice(reason)
        case Short(ask, certain=True):
            after = table.with_waiting(throw.but(meant=ask.id))
        case _:
            after = table.with_waiting(throw)
    return replace(after, taken=Taken(throw, verdict.ask, table.position, after.history))


def settle(table: Table, next_throw: Throw | None = None) -> Table:
    """Play has moved on: book a waiting throw as its likeliest meaning, marked as not sure."""
    throw = table.waiting
    if throw is None:
        return table
    table = table.with_waiting(None)
    verdict = judge(table, throw)
    roll = table.history.roll
    meant = verdict.ask
    match verdict:
        case Short(certain=True) if verdict.ask.exact:
            return table.with_notice(
                f"{verdict.ask.title} was left unfinished, so nothing is booked."
            )
        case WrongPush() if verdict.ask.id in (throw.meant, table.position.expecting):
            return table.with_notice("That push was left unfinished, so nothing is booked.")
        case Short() | WrongPush():
            meant = roll
        case UnprovenPush() if next_throw and len(next_throw.dice) > _FOLLOW_UP_SIZE:
            meant = roll
        case Doubted() if missing(verdict.ask.dice, _counted(throw)) != ():
            meant = roll
    guess = throw.but(meant=meant.id if meant else None, guessed=True, target=())
    if isinstance(query := judge(table, guess), Queried):
        guess = guess.but(choice=query.query.unanswered or query.query.likeliest)
    table = table.with_notice("A question went unanswered: that throw is booked as it looked.")
    return submit(table, guess).with_waiting(None).past_announced_ids()


def _set_in_play(table: Table) -> str | None:
    if table.waiting:
        return table.waiting.dice_set
    roll = table.history.last_roll
    return roll.sight.dice_set if roll else None


def _is_surely_a_push(table: Table, throw: Throw) -> bool:
    push = push_of(table, throw)
    return push is not None and (
        table.position.expecting == push.ask.id
        or push.likeness() in (Likeness.WHOLE, Likeness.PART)
    )


def _counted(throw: Throw) -> list[Mark]:
    return [mark for mark in throw.dice if mark.value is not None]


def _thrown_again(table: Table, handful: Throw) -> Throw | None:
    """The waiting throw, with these dice in place of ringed ones that were picked up."""
    throw = table.waiting
    if throw is None or handful.origin is not Origin.CAMERA:
        return None
    verdict = judge(table, throw)
    if not isinstance(verdict, Doubted):
        return None
    in_tray = {mark.id for mark in handful.others}
    lifted = [mark for mark in verdict.ringed if mark.id not in in_tray]
    clear = [mark for mark in throw.dice if not mark.doubt]
    scooped = clear and not any(mark.id in in_tray for mark in clear)
    new = [die for die in handful.dice if not any(_lay_under(mark, die) for mark in lifted)]
    if scooped or not lifted or len(new) > len(lifted):
        return None
    replaced = set()
    for die in new:
        old = min(lifted, key=lambda mark: (mark.spot, mark.kind is not die.kind))
        lifted.remove(old)
        replaced.add(old.id)
    return throw.but(marks=tuple(m for m in throw.marks if m.id not in replaced)).joined_by(handful)


def _lay_under(top: Mark, die: Mark) -> bool:
    """A die that comes to light where a stacked one was lifted belongs to the same throw."""
    if top.doubt != Doubt.STACKED.reason or top.place is None or die.place is None:
        return False
    return math.dist((top.place.x, top.place.y), (die.place.x, die.place.y)) < top.place.width


def _next_batch(table: Table, handful: Throw) -> Throw | None:
    throw = table.waiting
    if throw is None:
        return None
    verdict = judge(table, throw)
    if not isinstance(verdict, Short | Doubted) or handful.meant not in (None, verdict.ask.id):
        return None
    whole = throw.joined_by(handful).but(meant=verdict.ask.id)
    wanted = throw.target or verdict.ask.dice
    if not wanted or missing(wanted, whole.dice) is None:
        return None
    # A d66 that is thrown one die at a time has its tens first.
    return whole.but(tens=throw.dice[0].id) if len(throw.dice) == 1 else whole


def _mended_push(table: Table, handful: Throw) -> Ask | None:
    """The push that went wrong, if these are its dice thrown again, rightly."""
    again = table.history.again
    if table.waiting is None or again is None or missing(again.dice, handful.dice) != ():
        return None
    verdict = judge(table, table.waiting)
    went_wrong = isinstance(verdict, Short | WrongPush | Doubted) and verdict.ask is again
    return again if went_wrong else None


def _late(table: Table, handful: Throw) -> Throw | None:
    reopened = table.reopened()
    if reopened is None or handful.pause is None or handful.pause > LATE_SECONDS:
        return None
    earlier, throw = reopened
    if not {mark.id for mark in throw.dice if mark.place} <= {m.id for m in handful.others}:
        return None
    if throw.origin is not Origin.CAMERA or (not table.waiting and _is_called_for(table, handful)):
        return None
    whole = throw.joined_by(handful).but(choice=None)
    if earlier.history is table.history:
        return whole
    # A stray die must not unmake a push, a follow-up or a fixed roll that was complete.
    was, would_be = meaning(earlier, throw), judge(earlier, whole)
    if isinstance(would_be, Refused | WrongPush) or was is None:
        return None
    return whole if was.purpose in (Purpose.ROLL, would_be.ask.purpose) else None


def _is_called_for(table: Table, handful: Throw) -> bool:
    push = push_of(table, handful)
    return (
        table.position.expecting is not None
        or any(missing(ask.dice, handful.dice) == () for ask in table.history.being_asked)
        or (push is not None and push.likeness() is Likeness.WHOLE)
    )


def _hint_at_push(table: Table, throw: Throw, ready: Ready) -> Table:
    """The whole pool and one more Stress die may be a new roll, or a push of locked dice too."""
    push = push_of(table, throw)
    if ready.ask.purpose is not Purpose.ROLL or throw.meant or not (push and push.recent):
        return table
    whole_pool = len(faces_of(throw.dice)) > len(push.locked) + len(push.loose)
    if push.locked and push.threw_locked_dice and whole_pool:
        return table.with_notice(
            "Taken as a new roll. If it was a push, the locked dice had to stay: undo, tap Push"
            " and throw only the others."
        )
    return table
