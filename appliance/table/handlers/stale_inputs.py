"""Checks an input against the view that its sender was looking at.

A view's `seen` names a point in the journal. The table as it stood there is rebuilt, and an input
that would have meant something else there is refused.
"""

import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from appliance.games.forms import Form
from appliance.games.game import Acted, Ask, Outcome, Refusal
from appliance.games.roles import Actor
from appliance.table import inputs
from appliance.table.handlers.questions import question
from appliance.table.handlers.touch_input import expected_ask, moves_on
from appliance.table.history.journal import Transaction
from appliance.table.history.moves import is_new_alarm
from appliance.table.players.own_moves import step_to_undo
from appliance.table.state import Table, table_of

_CHANGED = "The table has changed since you looked, so nothing was done. Look again."
_DONE = "That has just been done, so it was not done again."
_NOT_WHAT_WAS_ASKED = {"seen", "seat", "shown", "preset"}


class _Seen(NamedTuple):
    campaign: str
    game: str
    step: str
    """This names the latest transaction, in a way that is not repeated after a restore."""
    question: str
    """This is a checksum, because not every question is in the journal."""

    @classmethod
    def parse(cls, text: str) -> Self:
        parts = text.rsplit("/", len(cls._fields) - 1)
        if len(parts) != len(cls._fields):
            raise Refusal("“seen” must be that of a state which the tray sent.")
        return cls(*parts)


def seen_by(table: Table, actor: Actor) -> str:
    return "/".join(_seen(table, actor))


def refuse_if_other_campaign(table: Table, seen: str | None) -> None:
    if seen is not None and _Seen.parse(seen).campaign != table.undo_log.campaign:
        raise Refusal("Another campaign has been opened since you looked, so nothing was done.")


def refuse_if_outdated(table: Table, request: inputs.Input, actor: Actor, seed: int) -> None:
    """Refuse an input that repeats one made since its view, or that means something else now."""
    if request.seen is None:
        return
    refuse_if_other_campaign(table, request.seen)
    seen, now = _Seen.parse(request.seen), _seen(table, actor)
    if seen.game != now.game:
        raise Refusal("Another game has been opened since you looked, so nothing was done.")
    if isinstance(request, inputs.Choose) and seen.question != now.question:
        raise Refusal("That question has already been answered.")
    if seen.step == now.step:
        return
    then, since = _split_at(table, seen.step)
    if any(_repeats(request, actor, each) for each in since if table.undo_log.stands(each)):
        raise Refusal(_DONE)
    if not _means_the_same(request, actor, seed, then, table):
        raise Refusal(_CHANGED)


def _seen(table: Table, actor: Actor) -> _Seen:
    undo_log, asked = table.undo_log, question(table, actor)
    return _Seen(
        campaign=undo_log.campaign,
        game=table.history.game.key,
        step=_step_name(undo_log.transactions[-1]) if undo_log.transactions else "",
        question=_checksum(asked.model_dump_json()) if asked else "",
    )


def _step_name(transaction: Transaction) -> str:
    return f"{transaction.seq}-{_checksum(str(transaction.at))}"


def _checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"


def _split_at(table: Table, step: str) -> tuple[Table, Sequence[Transaction]]:
    """Return the table as it stood after a step, and the transactions since."""
    transactions = table.undo_log.transactions
    names = ["" if table.history.base_slot == 0 else None, *map(_step_name, transactions)]
    if step not in names:
        raise Refusal(_CHANGED)
    count = names.index(step)
    return table_of(table.undo_log.first(count)), transactions[count:]


def _repeats(request: inputs.Input, actor: Actor, earlier: Transaction) -> bool:
    if isinstance(request, inputs.Acknowledge | inputs.Expect):
        return False  # Twice does the same as once.
    if earlier.input.get("player", "") != actor.player:
        return False  # Two players may well choose the same race at once.
    asked = request.model_dump(mode="json", exclude=_NOT_WHAT_WAS_ASKED)
    return all(earlier.input.get(key) == value for key, value in asked.items())


def _means_the_same(
    request: inputs.Input, actor: Actor, seed: int, then: Table, now: Table
) -> bool:
    same_waiting = _waiting_throw(then) == _waiting_throw(now)
    match request:
        case inputs.Act(action=action, entries=entries):
            move = Acted.by(actor, action=action, entries=entries, seed=seed)
            return _same_action(move, then, now)
        case inputs.Undo():
            return same_waiting and step_to_undo(then, actor) is step_to_undo(now, actor)
        case inputs.Redo():
            return then.undo_log.to_redo(actor) is now.undo_log.to_redo(actor)
        case inputs.Acknowledge():
            return not is_new_alarm(then.history, now.history)
        case inputs.Correct(roll=int(roll)):
            return then.history.opener(roll) is now.history.opener(roll)
        case inputs.Correct():
            return same_waiting and then.on_screen() is now.on_screen()
        case inputs.Choose() | inputs.Retake():
            return same_waiting and _latest_dice(then) == _latest_dice(now)
        case inputs.Expect() | inputs.Enter() | inputs.RollDigitally() | inputs.Waive():
            return same_waiting and _ask(then, request.ask) == _ask(now, request.ask)


def _waiting_throw(table: Table) -> tuple[str | float, int] | None:
    return (table.waiting.at, table.waiting.seed) if table.waiting else None


def _latest_dice(table: Table) -> object:
    return next((each for each in table.history.bookings[::-1] if each.sight.marks), None)


def _ask(table: Table, named: str | None) -> Ask | None:
    return expected_ask(table) if named is None else table.history.ask(named)


def _same_action(move: Acted, then: Table, now: Table) -> bool:
    """Compare the action's form and outcome. If the game refuses it now, its reason is raised."""
    form, outcome = _tried(move, now)
    try:
        old_form, old_outcome = _tried(move, then)
    except Refusal:
        return False
    if moves_on(outcome) and now.waiting and _waiting_throw(then) != _waiting_throw(now):
        return False
    if form.edits:
        return outcome.who == old_outcome.who
    return _summary(form, outcome) == _summary(old_form, old_outcome)


def _tried(move: Acted, table: Table) -> tuple[Form, Outcome[Any]]:
    game, state = table.history.game, table.history.state
    outcome = game.decide(state, move)
    if not isinstance(outcome, Outcome):
        raise Refusal(outcome.prompt)
    return game.offer(state, move.action, move.entries, move.actor), outcome


def _summary(form: Form, outcome: Outcome[Any]) -> object:
    values = {field.name: field.value for field in form.fields}
    return form.title, values, outcome.who, outcome.headline
