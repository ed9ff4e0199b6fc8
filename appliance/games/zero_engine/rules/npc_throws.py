"""Takes a throw on an NPC's turn for its attack, or asks what it is."""

from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Any

from appliance.games.game import Choice, Outcome, Query, Threw
from appliance.games.kit.wording import counted, listed
from appliance.games.zero_engine.rules import npc_turns, rolls, targets
from appliance.games.zero_engine.rules.dice import Pool
from appliance.games.zero_engine.rules.npc_turns import NpcTurn
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.rules.targets import AS_THROWN, SOMEONE_ELSE, SPREAD
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state import events as e
from appliance.games.zero_engine.state.campaign import Sheet


def decide(
    out: OutcomeBuilder, turn: NpcTurn, move: Threw, target: str | None, others: Iterable[Choice]
) -> Outcome[Any] | Query:
    """`others` offers the throw to the operatives whose pools it fits."""
    world, thrown = out.world, Pool.of(move.faces)
    count = _members_with(turn, len(move.faces))
    if move.choice != AS_THROWN and not _fits(turn, thrown, count):
        return Query(
            prompt=_mismatch_prompt(turn, thrown),
            choices=(
                *_mismatch_choices(turn, thrown, count),
                *others,
                Choice(key=SOMEONE_ELSE, label="Someone else"),
            ),
            unanswered=SOMEONE_ELSE,
        )
    count = count or len(move.faces)
    asked_for = turn.first(count).dice
    if not turn.is_aimed:
        among = _opponents(world)
        chosen = [each.id for each in among if target in (each.id, SPREAD)]
        if not chosen:
            several = len(turn.attackers) > 1
            return targets.question(turn.name, among, move.choice, several=several)
        turn = turn.aimed_at(world, chosen)
    npc_turns.begin(out, turn)
    out.add(e.Closed())
    npc_turns.remember(out, turn)
    turn = turn.first(count)
    # A target that was named after the throw may be Exposed, which gives dice that nobody threw.
    bonus = out.dice.faces(max(turn.dice - asked_for, 0))
    if bonus:
        out.note(f"The tray rolls the target's extra dice: {listed(face.value for face in bonus)}")
    headline = npc_turns.attack(out, turn, tuple(face.value for face in (*move.faces, *bonus)))
    return out.outcome(headline, who=turn.attackers[0].npc.id, subject=out.new_id())


def _opponents(world: World) -> list[Sheet]:
    """List the squad, less the Broken while any other is left."""
    upright: list[Sheet] = [each for each in world.squad if not world.empty_tracks(each)]
    return upright or list(world.squad)


def _members_with(turn: NpcTurn, dice: int) -> int | None:
    """Return how many members, from the first on, have just this many dice between them."""
    totals = list(accumulate(each.dice for each in turn.attackers))
    return totals.index(dice) + 1 if dice in totals else None


def _fits(turn: NpcTurn, thrown: Pool, count: int | None) -> bool:
    """A few dice more or fewer are the GM's modifier only for one NPC that was just aimed."""
    if thrown.stress:
        return False
    if len(turn.attackers) > 1:
        return thrown.base == turn.dice or (turn.under_way and count is not None)
    leeway = rolls.SPOKEN_MODIFIER if turn.attackers[0].tapped else 0
    return abs(thrown.base - turn.dice) <= leeway


def _mismatch_prompt(turn: NpcTurn, thrown: Pool) -> str:
    together = " together" if len(turn.attackers) > 1 else ""
    verb = "attack" if together else "attacks"
    landed = str(thrown) if thrown.stress else thrown.base
    dice = counted(turn.dice, "die", "dice")
    return f"{turn.name} {verb} with {dice}{together}, but this throw has {landed}."


def _as_thrown_label(turn: NpcTurn, thrown: Pool, count: int | None) -> str:
    """Say how many of a mob use up their turn on this throw."""
    members, dice = len(turn.attackers), thrown.base + thrown.stress
    if members == 1:
        return "As thrown"
    if (attacking := count or dice) < members:
        return f"Just {attacking} of them"
    return f"{'Both' if members == 2 else f'All {members}'} attack with {dice} dice"


def _mismatch_choices(turn: NpcTurn, thrown: Pool, count: int | None) -> Iterator[Choice]:
    yield Choice(key=AS_THROWN, label=_as_thrown_label(turn, thrown, count))
    if (short := turn.dice - thrown.base) > 0 and not thrown.stress:
        yield Choice(key="add", label=f"Add {Pool(short)}", more=rolls.dice_of(Pool(short)))
