"""Carries out what people ask by touch: actions, Push, waiving, and typed or digital dice."""

import random
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from appliance.games.forms import Entries, Form
from appliance.games.game import Acted, Ask, Move, Outcome, Purpose, Query, Refusal, Waived
from appliance.games.roles import Actor
from appliance.games.values import Dice, Face, Kind, Origin
from appliance.table.handlers.route_throw import land, settle
from appliance.table.history.journal import SeenDice
from appliance.table.history.moves import History
from appliance.table.inputs import Act
from appliance.table.marks import marks_of, unused_ids
from appliance.table.state import Moment, Table
from appliance.table.throws.classify_throw import Refused, Short
from appliance.table.throws.counting import in_words, is_exactly, size
from appliance.table.throws.interpret_throw import status_of
from appliance.table.throws.throw import TOO_MANY, Throw

_MOST_SIDES = 100
"""No game has a larger die than the d100."""


def act(table: Table, request: Act, actor: Actor, moment: Moment) -> Table:
    history = table.history
    refuse_if_stale(
        request, lambda entries: history.game.offer(history.state, request.action, entries, actor)
    )
    move = Acted.by(actor, action=request.action, entries=request.entries, seed=moment.seed)
    if table.waiting is None:
        return _play(table, move, moment)
    # The GM may edit a sheet while a throw waits, but a pick or a new turn comes after it.
    with suppress(Refusal):
        aside = _play(table, move, moment)
        outcome = aside.history.bookings[-1].outcome
        if not moves_on(outcome) and _rolls(aside.history) == _rolls(history):
            return aside
    return _play(settle(table), move, moment)


def moves_on(outcome: Outcome[Any]) -> bool:
    """Return whether an action's outcome must come after a throw that is still waiting."""
    return outcome.closes_roll or outcome.amends_roll or bool(outcome.rolled)


def refuse_if_stale(request: Act, offer: Callable[[Entries], Form]) -> None:
    """Refuse a form that would overwrite what someone else has changed since it was opened."""
    shown, sent = request.shown, request.entries
    if not shown:
        return
    preset = request.preset
    if preset is None:
        preset = {name: entry for name, entry in sent.items() if name not in shown}
    for field in offer(preset).fields:
        name = field.name
        if name in shown and name in sent and field.value not in (shown[name], sent[name]):
            raise Refusal(f"{field.label} was changed by someone else meanwhile. Open it again.")


def expect(table: Table, named: str | None) -> Table:
    if named is None:
        return table.with_expecting(None)
    if table.waiting_ask != table.history.ask(named):
        table = settle(table)
    return table.with_expecting(_ask(table, named).id)


def waive(table: Table, named: str, moment: Moment) -> Table:
    ask = _ask(table, named)
    if ask.purpose is not Purpose.FOLLOW_UP:
        raise Refusal("Only a follow-up roll that is waiting can be skipped.")
    if table.waiting_ask is ask:
        table = table.with_waiting(None)
    return _play(table, Waived(ask=ask.id, seed=moment.seed), moment, ask)


def roll_digitally(table: Table, named: str, dice: Sequence[Dice], moment: Moment) -> Table:
    ask = _ask(table, named)
    batch = awaited_batch(table)
    dice = dice or (batch.need if batch and batch.ask is ask else ask.dice)
    if size(dice) > table.context.most_dice:
        raise Refusal(TOO_MANY)
    if not size(dice) or not all(lot.count >= 0 and 2 <= lot.sides <= _MOST_SIDES for lot in dice):
        raise Refusal("Say how many dice to roll, or pick who is rolling.")
    # The game draws on the same seed, and its dice must not repeat these.
    chance = random.Random(f"table {moment.seed}")
    faces = [
        Face(value=chance.randint(1, lot.sides), kind=lot.kind or Kind.BASE, sides=lot.sides)
        for lot in dice
        for _ in range(lot.count)
    ]
    return enter(table, faces, named, moment, Origin.DIGITAL)


def enter(
    table: Table,
    faces: Sequence[Face],
    named: str | None,
    moment: Moment,
    origin: Origin = Origin.TYPED,
) -> Table:
    """Take faces that no camera saw. Unlike thrown dice, they must be right the first time."""
    if not faces:
        raise Refusal("Enter at least one die.")
    if len(faces) > table.context.most_dice:
        raise Refusal(TOO_MANY)
    meant = None if named is None else _ask(table, named).id
    roll = table.history.last_roll
    ids = unused_ids(roll.sight.marks if roll else ())
    marks = tuple(mark.replace(id=next(ids)) for mark in marks_of(faces))
    throw = Throw(at=moment.at, seed=moment.seed, marks=marks, origin=origin, meant=meant)
    batch = awaited_batch(table)
    if batch and meant in (None, batch.ask.id):
        if not is_exactly(batch.need, marks):
            raise Refusal(f"{batch.ask.title}: expected {in_words(batch.need, more=True)}.")
    elif isinstance(status := status_of(table.context, throw), Refused):
        raise Refusal(status.reason)
    elif table.waiting_ask is status.ask:
        table = table.with_waiting(None)  # Typed in place of dice that the camera could not read.
    return land(table.without_notice(), throw)


def awaited_batch(table: Table) -> Short | None:
    status = table.waits_for
    return status if isinstance(status, Short) else None


def expected_ask(table: Table) -> Ask | None:
    """Return the ask that typed or digital dice would answer, less any batch already thrown."""
    if batch := awaited_batch(table):
        return batch.ask.replace(dice=batch.need, exact=True)
    if table.waiting:
        return table.waiting_ask
    history = table.history
    return history.ask(table.play.expecting) or next(iter(history.being_asked), history.roll)


def _ask(table: Table, named: str) -> Ask:
    ask = table.history.ask(named)
    if ask is None:
        raise Refusal("Those dice are no longer called for.")
    return ask


def _rolls(history: History) -> list[Ask]:
    return [ask for ask in history.asks if ask.purpose is not Purpose.FOLLOW_UP]


def _play(table: Table, move: Move, moment: Moment, ask: Ask | None = None) -> Table:
    history = table.history
    outcome = history.game.decide(history.state, move)
    if isinstance(outcome, Query):
        raise Refusal(outcome.prompt)
    sight = SeenDice(marks=marks_of(outcome.rolled))
    free_roll = table.play.last_roll + 1
    table = table.with_history(history.booked(move, outcome, moment.at, free_roll, ask, sight))
    return table.with_sound(outcome.sound) if outcome.sound and not outcome.secret else table
