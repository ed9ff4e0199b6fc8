"""Lets a person say that the latest dice were something other than they were taken for."""

from dataclasses import replace
from typing import NamedTuple

from appliance.games.game import Ask, Purpose, Refusal
from appliance.games.values import Origin
from appliance.table.handlers.route_throw import join, settle, submit
from appliance.table.history.moves import History
from appliance.table.state import Landing, Table
from appliance.table.throws.classify_throw import Refused
from appliance.table.throws.counting import fills, has_extra, size
from appliance.table.throws.interpret_throw import status_of
from appliance.table.throws.throw import Throw
from appliance.table.view import Answer
from vision.dice import Doubt

_LATE, _NOTHING, _ASK = "late", "nothing", "ask:"


class _Landed(NamedTuple):
    """Holds the latest dice as they landed, and the table as they found it."""

    table: Table
    throw: Throw
    landing: Landing
    taken_for: Ask | None


def taken_as(table: Table) -> str:
    landed = _landed(table)
    if landed and landed.landing.joined:
        return "Added to the throw"
    return _name_of(landed.taken_for) if landed and landed.taken_for else ""


def retakes(table: Table) -> tuple[Answer, ...]:
    if (landed := _landed(table)) is None:
        return ()
    joined = bool(landed.landing.joined)
    answers = [
        Answer(key=_ASK + ask.id, label=f"Take that throw as: {_name_of(ask)}")
        for ask in _one_of_each(settle(landed.table).history, landed.throw)
        if (joined or ask != landed.taken_for) and _might_be(ask, landed.throw)
    ]
    if not joined and _as_late_dice(landed):
        answers.append(Answer(key=_LATE, label="Add those dice to the throw before"))
    if table.play != landed.table.play:
        answers.append(Answer(key=_NOTHING, label="Ignore that throw"))
    return tuple(answers)


def as_a_push(table: Table) -> Answer | None:
    """Offer a new roll as a push, if it has just the dice of one and nothing tells the two apart.

    A push that adds a die is offered only if no die was locked and nobody has said what it was.
    """
    table = _before_amendments(table)
    landed = _landed(table)
    if landed is None or landed.taken_for is None or landed.taken_for.purpose is not Purpose.ROLL:
        return None
    history = landed.table.history
    roll, again = history.last_roll, history.again
    if roll is None or again is None:
        return None
    adds_a_die = len(again.keep) + size(again.dice) > len(roll.sight.marks)
    if adds_a_die and (again.keep or (table.latest and table.latest.throw.meant)):
        return None
    again = history.alternative_to(again, lambda ask: fills(ask, landed.throw.dice))
    offered = any(each.key == _ASK + again.id for each in retakes(table))
    fits = offered and not table.waiting and fills(again, landed.throw.dice)
    return Answer(key=_ASK + again.id, label="It was a push") if fits else None


def retake(table: Table, key: str) -> Table:
    if (push := as_a_push(table)) and push.key == key:
        table = _before_amendments(table)
    landed = _landed(table)
    if landed is None or all(answer.key != key for answer in retakes(table)):
        raise Refusal("That throw can no longer be taken for something else. Undo it instead.")
    if key == _NOTHING:
        return landed.table
    landing = replace(landed.landing, joined=frozenset())
    if key == _LATE and (whole := _as_late_dice(landed)):
        return join(landed.table, whole, landing)
    return submit(settle(landed.table), landed.throw.replace(meant=key.removeprefix(_ASK)), landing)


def _before_amendments(table: Table) -> Table:
    """Someone may say whose the roll was before they say that it was a push."""
    if table.latest is None or table.waiting:
        return table
    then, now = table.latest.after.bookings, table.history.bookings
    since = now[len(then) :]
    only_amended = since and all(each.outcome.amends_roll for each in since)
    if only_amended and now[: len(then)] == then:
        return table.with_history(table.latest.after)
    return table


def _landed(table: Table) -> _Landed | None:
    latest = table.latest
    if latest is None or latest.landing is None or latest.after is not table.history:
        return None
    landing = latest.landing
    marks = tuple(m.without(Doubt.LATE) for m in latest.throw.marks if m.id not in landing.joined)
    throw = latest.throw.replace(marks=marks, meant=None, target=(), choice=None, tens=None)
    before = replace(table, play=landing.before, latest=landing.previous).without_notice()
    return _Landed(before, throw, landing, latest.ask) if marks else None


def _one_of_each(history: History, throw: Throw) -> list[Ask]:
    """A push that may add more dice is offered once, in the size that was thrown."""
    push = history.again and history.alternative_to(history.again, lambda a: fills(a, throw.dice))
    return [ask for ask in history.asks if ask.purpose is not Purpose.AGAIN or ask is push]


def _name_of(ask: Ask) -> str:
    return "New roll" if ask.purpose is Purpose.ROLL else ask.title


def _might_be(ask: Ask, throw: Throw) -> bool:
    if not (ask.exact and ask.dice):
        return True
    if throw.origin is not Origin.CAMERA or ask.purpose is Purpose.ROLL:
        return fills(ask, throw.dice)
    return not has_extra((*ask.dice, *ask.along), throw.dice)


def _as_late_dice(landed: _Landed) -> Throw | None:
    if (rewound := landed.table.rewound()) is None:
        return None
    earlier, first = rewound
    whole = first.joined_by(landed.throw).replace(choice=None)
    return None if isinstance(status_of(earlier.context, whole), Refused) else whole
