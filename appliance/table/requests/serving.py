"""Takes throws and inputs for one request, and writes its answer in the game's log."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from appliance.games.roles import Actor
from appliance.games.values import Kind
from appliance.games.views import Tone
from appliance.table import steps
from appliance.table.dice_request import DiceRequest, RequestState
from appliance.table.handlers.touch_input import expected_ask
from appliance.table.history.journal import Stored, Transaction
from appliance.table.history.roll_log import line_of
from appliance.table.history.roll_record import RollRecord
from appliance.table.inputs import Input
from appliance.table.requests.game import RequestGame, ask_id
from appliance.table.state import Moment, Table, TrayContents, screen_of
from appliance.table.steps import Step
from appliance.table.throws.interpret_throw import LATE_SECONDS
from vision import dice as seen
from vision.tracking.sightings import Movement, Rest

_DROPPED = "The throw before was never sure, so it does not count."


@dataclass(frozen=True, slots=True)
class Serving:
    """Holds a request and its own table. That borrows the tray and the lessons from the game's."""

    request: DiceRequest
    table: Table
    since: float
    """Dice that came to rest by this frame time were not thrown for the request."""

    @classmethod
    def begin(cls, request: DiceRequest, since: float) -> Self:
        table = steps.open_table(RequestGame(request), Stored(campaign=request.id))
        thrown = request.thrown
        used = [mark.id + 1 for mark in (*thrown.marks, *thrown.others)] if thrown else []
        table = replace(table, tray=TrayContents(first_id=max([0, *used])))
        return cls(request, table.with_expecting(ask_id(request)).with_waiting(thrown), since)

    @property
    def seen(self) -> str:
        """Name the request and its dice so far, so that a late or repeated tap can be told."""
        table = self.table
        state = f"{self.request.state} {table.waiting!r} {len(table.emblems)}"
        return f"{self.request.id}.{zlib.crc32(state.encode()):08x}"

    @property
    def line(self) -> RollRecord | None:
        """Return the answer as a line of the log, once there is one."""
        booked = self.table.history.bookings
        return line_of(self.table.history, booked[0].roll or 0) if booked else None

    def take_rest(self, game: Table, rest: Rest, moment: Moment) -> Self:
        def take(table: Table) -> Table:
            return steps.take_sighting(table, _in_one_colour(table, rest), moment).table

        return self._after(game, take)

    def take_input(self, game: Table, request: Input, actor: Actor, moment: Moment) -> Self:
        """Raises `Refusal`."""
        request = request.replace(seen=None)
        return self._after(game, lambda old: steps.take_input(old, request, actor, moment).table)

    def hand_back(self, game: Table) -> Table:
        """Give the game's table the dice in the tray, the notice and anything that was learnt."""
        return replace(game.carrying_on_from(self.table), lessons=self.table.lessons, preview=None)

    def _after(self, game: Table, take: Callable[[Table], Table]) -> Self:
        before = self.table.carrying_on_from(game)
        before = replace(before, lessons=game.lessons, stress=game.stress)
        table = take(before)
        # A game books a doubted throw as it looked once play moves on. An answer must be sure.
        if any(not booking.sight.sure for booking in table.history.bookings):
            table = take(replace(before.with_waiting(None), latest=None))
            if table.announced.notice is None:
                table = table.with_notice(_DROPPED)
        after = replace(self, table=table)
        if self.request.state is not RequestState.WAITING:
            return after
        request = self.request.replace(thrown=table.waiting)
        if line := after.line:
            request = request.replace(state=RequestState.DONE, faces=line.faces, origin=line.origin)
        return replace(after, request=request)


def is_throw(rest: Rest) -> bool:
    return any(each.movement is Movement.THROWN for each in rest.dice)


def is_late_for(table: Table, rest: Rest) -> bool:
    """Return whether dice came just after a table's latest throw, which still lies there."""
    thrown_at, latest = table.tray.thrown_at, table.latest
    if thrown_at is None or latest is None or rest.at - thrown_at > LATE_SECONDS:
        return False
    lying = {table.tray.first_id + each.id for each in rest.dice}
    earlier = {mark.id for mark in latest.throw.dice if mark.colour}
    return bool(earlier) and earlier <= lying


def as_tapped_push(game: Table, rest: Rest, moment: Moment) -> Step | None:
    """Return the game's step, if Push was tapped there and these are just its dice."""
    if not game.is_pushing():
        return None
    step = steps.take_sighting(game, rest, moment)
    if step.table.waiting or not step.added:
        return None
    said = f"That was the push. {step.added[-1].headline}"
    return replace(step, table=step.table.with_notice(said, Tone.PLAIN))


def with_tray(table: Table, rest: Rest) -> Table:
    """Note what lies in the tray, and take nothing for a throw."""
    lying = {table.tray.first_id + each.id: each.die for each in rest.dice}
    return replace(table, tray=replace(table.tray, dice=lying))


def logged(game: Table, line: RollRecord, moment: Moment) -> Step:
    """Add an answer to the log, in a transaction that books no move and is no step to undo."""
    undo_log = game.undo_log
    line = line.replace(id=max(undo_log.last_roll, game.play.last_roll) + 1)
    # A doubted throw of the game's has announced its id, and needs it when it is booked.
    holds_an_id = game.waiting is not None and undo_log.last_roll > game.play.last_roll
    if not holds_an_id:
        game = replace(game, play=replace(game.play, last_roll=line.id))
    transaction = Transaction(
        seq=undo_log.last_seq + 1,
        at=moment.at,
        game=game.history.game.key,
        input={"type": line.game},
        screen=screen_of(game).model_dump(mode="json", exclude_defaults=True),
        rolls=(line,),
    )
    # Rewinding the game's latest throw would give this line's id out again.
    game = replace(game, undo_log=undo_log.recorded(transaction, game.history), latest=None)
    return Step(game, transaction, added=(line,))


def _in_one_colour(table: Table, rest: Rest) -> Rest:
    """With no Stress colour, a throw is of Stress dice once they alone are lacking."""
    ask = expected_ask(table)
    if table.stress or table.lessons.sets or ask is None:
        return rest
    if any(lot.kind is not Kind.STRESS for lot in ask.dice):
        return rest
    dice = (replace(each, die=replace(each.die, kind=seen.Kind.STRESS)) for each in rest.dice)
    return replace(rest, dice=tuple(dice))
