"""Limits a player's phone to its own character's moves, and finds the one that it may undo."""

from collections.abc import Iterator

from pydantic import JsonValue

from appliance.games.game import Acted, Ask, Forbidden, Refusal
from appliance.games.roles import Actor, Role
from appliance.table import inputs
from appliance.table.handlers.touch_input import expected_ask
from appliance.table.history.journal import Booking, Transaction
from appliance.table.history.roll_log import last_roller
from appliance.table.players.roster import claimable
from appliance.table.state import Table

UNDO_REACH = 60
"""A player's move can be undone while it is among this many latest ones. Each view looks for it."""

_WAIT = "The tray is still asking about a throw. Try again once that is answered."


def refuse_unless_own(table: Table, request: inputs.Input, actor: Actor) -> None:
    """A phone acts, undoes, and says what its own next throw is. It never enters or rolls dice."""
    if isinstance(request, inputs.Expect) and actor.role is Role.PLAYER:
        named = request.ask or table.play.expecting
        if named not in [ask.id for ask in own_asks(table, actor)]:
            raise Forbidden("Those dice are not yours to throw.")
        tapped = expected_ask(table) if table.play.expecting else None
        if tapped and tapped not in own_asks(table, actor):
            raise Refusal(f"Another throw comes first: {tapped.title}.")
    elif not isinstance(request, inputs.Act | inputs.Undo):
        raise Forbidden("That is done at the tray, or by the GM.")
    if table.waiting and not isinstance(request, inputs.Act):
        raise Refusal(_WAIT)


def own_asks(table: Table, actor: Actor) -> list[Ask]:
    """List the follow-ups that the player owes, and the push of their open roll."""
    history = table.history
    character = claimable(history).get(actor.character)
    if character is None:
        return []
    owed = [ask for ask in history.owed if ask.who == character.name]
    again = history.again
    return [*owed, again] if again and last_roller(history) == character.name else owed


def refuse_side_effects(before: Table, after: Table, actor: Actor) -> None:
    """Refuse an action that would book a waiting throw unanswered, or hide something."""
    if before.waiting and not after.waiting:
        raise Refusal(_WAIT)
    if after.history.bookings[-1].outcome.secret:
        raise Forbidden("Only the GM does things out of sight.")
    added = claimable(after.history).keys() - claimable(before.history).keys()
    if len(added) > (0 if actor.character else 1):
        raise Forbidden("A phone makes one character.")


def step_to_undo(table: Table, actor: Actor) -> Transaction | None:
    return own_last_move(table, actor) if actor.is_player else table.undo_log.to_undo(actor)


def own_last_move(table: Table, actor: Actor) -> Transaction | None:
    """Return the player's latest move that stands, unless play has built on it since."""
    log = table.undo_log
    recent = log.transactions[-UNDO_REACH:]
    own = (each for each in reversed(recent) if each.input.get("player") == actor.player)
    step = next((each for each in own if each.label and log.stands(each)), None)
    if step is None or step.input["seat"] != actor.role or table.waiting:
        return None
    made = step.bookings[-1]
    since = [each for each in table.history.bookings[-UNDO_REACH:] if each.slot >= made.slot]
    # A correction may have decided it again. Dice that were rolled for it are never taken back.
    if since[:1] != [made] or made.outcome.rolled:
        return None
    involved = {*_texts(made), actor.character} & claimable(table.history).keys()
    for later in reversed(since[1:]):
        if not later.outcome.secret:
            is_throw = not isinstance(later.move, Acted) or later.outcome.rolled
            if (is_throw and made.outcome.closes_roll) or not involved.isdisjoint(_texts(later)):
                return None
    return step


def _texts(booking: Booking) -> Iterator[str]:
    """Yield every text in a booking's events, among them the id of anyone whom they concern."""
    values: list[JsonValue] = [*booking.events]
    while values:
        value = values.pop()
        if isinstance(value, str):
            yield value
        elif isinstance(value, dict | list):
            values.extend(value.values() if isinstance(value, dict) else value)
