"""Orders the rolls that players pick on their own phones, so that none replaces another's.

Outside a fight they wait in line. In a fight, an action is kept for its character's turn.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic

from appliance.games.kit.party.move_handler import MoveHandler
from appliance.games.kit.party.roll import Result, Roll
from appliance.games.kit.party.sheet import S, SavedForm
from appliance.games.kit.party.state import State
from appliance.games.kit.party.turn_attack import to_next_action


@dataclass(frozen=True, slots=True)
class PhonePick(Generic[S]):
    saved: SavedForm
    roll: Roll[S]
    is_due: bool
    """It is false while the pick waits for its character's turn."""
    passed: Result[S] | None = None
    """These turns end when it is thrown."""


def phone_picks(handler: MoveHandler[S], state: State[S]) -> Iterator[PhonePick[S]]:
    """Yield each pick that can still be rolled, as the sheets now stand."""
    if not state.picks:
        return
    passed = to_next_action(handler.definition, state)
    acting = (passed.party if passed else state.party).acting
    for who, saved in state.picks.items():
        roll = handler.prepared(state, saved)
        takes_turns = any(sheet.id == who for sheet in state.party.order)
        if not (takes_turns and handler.is_action(saved, roll)):
            pick = roll and PhonePick(saved, roll, is_due=True)
        elif acting is None or acting.id != who:
            pick = roll and PhonePick(saved, roll, is_due=False)
        else:
            roll = handler.prepared(state.replace(party=passed.party), saved) if passed else roll
            pick = roll and PhonePick(saved, roll, is_due=True, passed=passed)
        if pick:
            yield pick


def next_pick(
    handler: MoveHandler[S], state: State[S], owner: str | None = None
) -> PhonePick[S] | None:
    """Return the pick that the next throw answers. The dice's owner goes before the others.

    A roll that was set up at the kiosk or by the GM, even a plain one, goes before them all.
    """
    if not state.expects_attack or handler.readied(state):
        return None
    due = [pick for pick in phone_picks(handler, state) if pick.is_due]
    return next((pick for pick in due if pick.roll.who == owner), next(iter(due), None))
