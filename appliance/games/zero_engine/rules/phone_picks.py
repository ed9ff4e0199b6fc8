"""Keeps the rolls that players pick on their own phones, so that none replaces another's.

Outside a fight they wait in line. In a fight, each is kept for its operative's turn.
"""

from appliance.games.game import Refusal
from appliance.games.zero_engine.rules import calls
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state import events as e
from appliance.games.zero_engine.state.campaign import State
from appliance.games.zero_engine.state.waiting_rolls import (
    Initiative,
    Intent,
    Save,
    SkillRoll,
    Source,
)
from appliance.games.zero_engine.tables.vocabulary import Skill

_STAMINA = SkillRoll(skill=Skill.STAMINA)
"""As a turn's own roll, this is the one that lets a Broken operative act (§6)."""


def own_roll(world: World, who: str) -> Intent | None:
    """Return the operative's first waiting roll, or else the one kept for their turn."""
    call = next((call for call in world.state.calls if call.who == who), None)
    intent = call or plan_of(world.state, who)
    return intent and calls.still_possible(world, intent)


def plan_of(state: State, who: str) -> Intent | None:
    return state.fight.plans.get(who) if state.fight else None


def owes_initiative(state: State, who: str | None) -> bool:
    return _is_waiting(state, Intent(who=who, source=Source.INITIATIVE))


def call_for(out: OutcomeBuilder, intent: Intent) -> None:
    """Change a roll that is waiting, or add a new one behind the other players'."""
    calls.check(out.world, intent)
    who = out.world.operative(intent.who).id
    if intent.task != _STAMINA and any(_is_roll_to_act(call, who) for call in out.state.calls):
        raise Refusal("You are Broken. Roll Stamina first, to see whether you can act.")
    if isinstance(intent.task, Initiative):
        intent = intent.replace(source=Source.INITIATIVE)
    if _is_waiting(out.state, intent):
        out.add(e.Called(intent=intent))
    elif _is_asked_for(out.state, intent):
        raise Refusal("The GM has asked you for that roll already. Throw it when you are told.")
    elif (
        isinstance(intent.task, Save) or intent.task == _STAMINA or not _takes_turns(out.state, who)
    ):
        _join_line(out, who, intent.replace(source=Source.PHONE))
    elif _may_act_now(out.state, who):
        _join_line(out, who, intent.replace(source=Source.TURN, tapped=True))
    else:
        out.add(e.Planned(who=who, intent=intent.replace(source=Source.TURN, tapped=True)))


def cancel(out: OutcomeBuilder, who: str) -> Intent | None:
    """Drop the roll that was picked for the operative, and return it."""
    picks = (call for call in out.state.calls if call.source in (Source.PICK, Source.PHONE))
    if pick := next((call for call in picks if call.who == who), None):
        out.add(e.Dismissed(key=pick.key))
        return pick
    if plan := plan_of(out.state, who):
        out.add(e.Planned(who=who, intent=None))
    return plan


def close_own_roll(out: OutcomeBuilder, who: str) -> None:
    """Clear the screen, unless it holds another's result: they may still want to push."""
    roll, crisis = out.state.roll, out.state.crisis
    if (roll is None or roll.intent.who == who) and (crisis is None or crisis.who == who):
        out.add(e.Closed())


def _is_roll_to_act(call: Intent, who: str) -> bool:
    return (call.who, call.source, call.task) == (who, Source.TURN, _STAMINA)


def _is_waiting(state: State, intent: Intent) -> bool:
    return any((call.key, call.who) == (intent.key, intent.who) for call in state.calls)


def _is_asked_for(state: State, intent: Intent) -> bool:
    asked = (call for call in state.calls if call.source is Source.GM)
    return any((call.who, call.task) == (intent.who, intent.task) for call in asked)


def _takes_turns(state: State, who: str) -> bool:
    placed = state.fight is not None and any(place.who == who for place in state.fight.order)
    return placed or owes_initiative(state, who)


def _may_act_now(state: State, who: str) -> bool:
    """After their attack, a pick is for their next turn, though this one has not yet passed."""
    fight, roll = state.fight, state.roll
    if fight is None or fight.turn != who:
        return False
    return not (fight.acted and roll and calls.is_hostile(roll.intent))


def _join_line(out: OutcomeBuilder, who: str, intent: Intent) -> None:
    if all(call.who == who for call in out.state.calls):
        close_own_roll(out, who)
    calls.call_for(out, intent)
