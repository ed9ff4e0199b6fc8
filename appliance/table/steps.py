"""Takes one input or sighting, and returns the next table with at most one transaction."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import assert_never

from pydantic import JsonValue

from appliance.games.game import Refusal, refuse_unless
from appliance.games.roles import GM, GM_OR_KIOSK, KIOSK, Actor
from appliance.games.views import Tone
from appliance.table import inputs
from appliance.table.handlers import camera_input, corrections, questions, retakes, touch_input
from appliance.table.handlers.route_throw import settle, submit
from appliance.table.handlers.stale_inputs import refuse_if_outdated
from appliance.table.history.journal import Booking, Snapshot, Stored, Transaction
from appliance.table.history.moves import AnyGame, History, is_new_alarm, is_quiet
from appliance.table.history.roll_log import changed_lines
from appliance.table.history.roll_record import RollRecord
from appliance.table.history.undo import UndoLog, label_for
from appliance.table.players.own_moves import refuse_side_effects, refuse_unless_own, step_to_undo
from appliance.table.state import Moment, Table, screen_of, table_of
from appliance.table.throws.classify_throw import Doubted, Ready, Refused
from vision.tracking.sightings import Sighting


@dataclass(frozen=True, slots=True)
class Step:
    table: Table
    transaction: Transaction | None = None
    """It must be stored before `table` is shown."""
    added: Sequence[RollRecord] = ()
    amended: Sequence[RollRecord] = ()
    gone: Sequence[int] = ()


def open_table(game: AnyGame, stored: Stored) -> Table:
    """Raises `ValueError` if the game cannot read what was stored."""
    return table_of(UndoLog.open(game, stored))


def take_sighting(table: Table, sighting: Sighting, moment: Moment) -> Step:
    after = camera_input.take_sighting(table, sighting, moment)
    return _recorded(table, after, _draft(table, {"type": "sighting"}, moment), by_hand=False)


def finish(table: Table, moment: Moment) -> Step:
    """Book any throw that still waits: the recording has ended, or the game is being left."""
    return _recorded(table, settle(table), _draft(table, {"type": "finish"}, moment))


def take_input(table: Table, request: inputs.Input, actor: Actor, moment: Moment) -> Step:
    """Raises `Refusal`, and then nothing has changed."""
    if actor.is_player:
        refuse_unless_own(table, request, actor)
    else:
        refuse_unless(actor, GM_OR_KIOSK)
    refuse_if_outdated(table, request, actor, moment.seed)
    asked = request.model_dump(mode="json", exclude={"seen"})
    asked |= {"player": actor.player} if actor.is_player else {}
    draft = _draft(table, {**asked, "seat": actor.role}, moment)
    match request:
        case inputs.Act():
            after = touch_input.act(table, request, actor, moment)
            if actor.is_player:
                refuse_side_effects(table, after, actor)
        case inputs.Choose(key=key):
            after = questions.choose(table, key, actor)
        case inputs.Expect(ask=ask):
            after = touch_input.expect(table, ask)
        case inputs.Enter(faces=faces, ask=ask):
            after = touch_input.enter(table, faces, ask, moment)
        case inputs.RollDigitally(ask=ask, dice=dice):
            after = touch_input.roll_digitally(table, ask, dice, moment)
        case inputs.Waive(ask=ask):
            after = touch_input.waive(table, ask, moment)
        case inputs.Correct():
            after = corrections.correct(table, request, actor)
        case inputs.Retake(key=key):
            after = retakes.retake(table, key)
        case inputs.Acknowledge():
            after = replace(table, acknowledged=True)
        case inputs.Undo() if table.waiting:
            after = replace(table.with_waiting(None), latest=None)
        case inputs.Undo() | inputs.Redo():
            after, draft = _undone_or_redone(table, isinstance(request, inputs.Undo), actor, draft)
        case _:
            assert_never(request)
    return _recorded(table, after, draft)


def trim(table: Table) -> tuple[Table, Snapshot] | None:
    """Fold the oldest transactions into a snapshot, if there are enough of them.

    The latest throw can no longer be taken for something else, so do this just before a new one.
    """
    # A waiting follow-up is already on its roll's line, so that roll has to stay within reach.
    folded = None if table.waiting_ask in table.history.owed else table.undo_log.trimmed()
    if folded is None:
        return None
    undo_log, snapshot = folded
    return replace(table, undo_log=undo_log, latest=None).with_history(undo_log.history), snapshot


def provisional_history(table: Table) -> History:
    """Return the history as it would stand if a doubted throw were taken as it looks."""
    return settle(table).history if isinstance(table.waits_for, Doubted) else table.history


def _draft(table: Table, asked: dict[str, JsonValue], moment: Moment) -> Transaction:
    game = table.history.game.key
    return Transaction(seq=table.undo_log.last_seq + 1, at=moment.at, game=game, input=asked)


def _undone_or_redone(
    table: Table, undo: bool, actor: Actor, draft: Transaction
) -> tuple[Table, Transaction]:
    step = step_to_undo(table, actor) if undo else table.undo_log.to_redo(actor)
    if step is None or table.waiting:
        raise Refusal(f"There is nothing to {'undo' if undo else 'redo'}.")
    draft = draft.replace(voids=step.seq) if undo else draft.replace(restores=step.seq)
    table = replace(table, latest=None, emblems=()).with_history(table.undo_log.history_with(draft))
    said = f"{'Undone' if undo else 'Redone'}: {label_for(step, KIOSK)}"
    return table if step.secret else table.with_notice(said, Tone.PLAIN), draft


def _recorded(before: Table, after: Table, draft: Transaction, *, by_hand: bool = True) -> Step:
    after = _tidied(before, after)
    if after.history is before.history and screen_of(after) == screen_of(before):
        return Step(after)
    added, amended, gone = changed_lines(provisional_history(before), provisional_history(after))
    if not (draft.voids or draft.restores):
        draft = _with_changes(draft, before, after.history, by_hand)
    transaction = draft.replace(
        screen=screen_of(after).model_dump(mode="json", exclude_defaults=True),
        rolls=(*added, *amended),
        unrolled=tuple(gone),
    )
    after = replace(after, undo_log=after.undo_log.recorded(transaction, after.history))
    if after.waiting is None:
        after = after.past_announced_ids()
    return Step(after, transaction, added, amended, gone)


def _tidied(before: Table, after: Table) -> Table:
    """Decide a waiting throw again, drop a stale tap or preview, and note any new alarm."""
    if after.history is before.history:
        return after
    if after.waiting and isinstance(after.waits_for, Ready | Refused):
        after = submit(after.with_waiting(None), after.waiting)
    if after.history.ask(after.play.expecting) is None:
        after = after.with_expecting(None)
    acknowledged = is_quiet(after.history) or (
        before.acknowledged and not is_new_alarm(before.history, after.history)
    )
    return replace(after, preview=None, acknowledged=acknowledged)


def _with_changes(draft: Transaction, before: Table, new: History, by_hand: bool) -> Transaction:
    """Add the bookings that an input made or unmade, and what Undo should call that."""
    old = {booking.slot: booking for booking in before.history.bookings}
    changed = (each for each in new.bookings if old.get(each.slot) is not each)
    made = tuple(each for each in changed if old.get(each.slot) != each)
    clears = tuple(sorted(old.keys() - {booking.slot for booking in new.bookings}))
    draft = draft.replace(bookings=made, clears=clears)
    replaced = [old[slot] for slot in (*(each.slot for each in made), *clears) if slot in old]
    step = before.undo_log.to_undo(GM)
    if replaced and not by_hand and step:
        return draft.replace(joins=step.seq)
    if not made and not clears:
        return draft
    secret = any(booking.outcome.secret for booking in (*made, *replaced))
    return draft.replace(label=_label(made, replaced), secret=secret)


def _label(made: Sequence[Booking], replaced: Sequence[Booking]) -> str:
    if not replaced:
        return made[-1].outcome.headline or "The last move"
    if made:
        return f"Correction to {made[0].outcome.headline}"
    return f"Removal of {replaced[0].outcome.headline}"
