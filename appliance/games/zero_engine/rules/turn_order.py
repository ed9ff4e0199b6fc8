"""Starts a fight, and passes turns and rounds (§13)."""

from appliance.games.game import Refusal
from appliance.games.kit.digital_dice import Roller
from appliance.games.kit.wording import unused
from appliance.games.values import Face
from appliance.games.zero_engine.rules import calls, clock, mobs, phone_picks, pools
from appliance.games.zero_engine.rules.dice import successes
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.rules.results import TIE_BREAKS
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state import events as e
from appliance.games.zero_engine.state.campaign import Fight, LastRolls
from appliance.games.zero_engine.state.sheets import Effect, Npc, Operative
from appliance.games.zero_engine.state.waiting_rolls import (
    Initiative,
    Intent,
    SkillRoll,
    Source,
)
from appliance.games.zero_engine.tables.vocabulary import BROKEN, Attribute, Skill, Trait

INITIATIVE_SKILLS = (Skill.MOBILITY, Skill.OBSERVATION)
LEAST_NPC_AGILITY = 5


def start_fight(out: OutcomeBuilder) -> None:
    """Each operative is asked for initiative in turn. The NPCs in sight roll digitally."""
    if out.state.fight is not None:
        clock.end_fight(out)
    out.add(e.Closed())
    calls.dismiss_picks(out)
    out.add(e.FightChanged(on=True))
    for operative in out.world.squad:
        call_for_initiative(out, operative)
    for npc in out.world.foes():
        join_fight(out, npc)


def call_for_initiative(out: OutcomeBuilder, operative: Operative) -> None:
    """Ask for initiative in the mode that they last used, or else their better one."""

    def score(skill: Skill) -> int:
        return sum(term.amount for term in pools.initiative_terms(out.world, operative, skill))

    skill = out.state.habits.get(operative.id, LastRolls()).initiative
    task = Initiative(skill=skill or max(INITIATIVE_SKILLS, key=score))
    out.add(e.Called(intent=Intent(who=operative.id, task=task, source=Source.INITIATIVE)))


def npc_initiative_dice(world: World, npc: Npc) -> int:
    agility = max(LEAST_NPC_AGILITY, npc.attributes.get(Attribute.AGILITY, 0))
    condition_terms = pools.condition_terms(
        world, npc, (Trait.ALL, Trait.INITIATIVE, Attribute.AGILITY)
    )
    return max(1, agility + npc.threat + sum(term.amount for term in condition_terms))


def bring_into_view(out: OutcomeBuilder, npc: Npc) -> None:
    """An operative may have taken a hidden NPC's name, and the tray calls for dice by name."""
    squad = [each.name for each in out.state.operatives.values()]
    if npc.name in squad:
        npcs = [each.name for each in out.state.npcs.values()]
        out.edit(npc.id, name=unused(npc.name, squad + npcs))
    out.edit(npc.id, hidden=False)


def join_fight(out: OutcomeBuilder, npc: Npc) -> tuple[Face, ...]:
    """Roll an NPC's initiative, which is its 6s alone, and hand back the dice.

    It rolls none if its mob has a place already.
    """
    if out.state.fight is None:
        out.add(e.FightChanged(on=True))
    bring_into_view(out, npc)
    if shared := mobs.place_of_mob(out.world, npc):
        out.add(shared.replace(who=npc.id))
        return ()
    faces = out.dice.faces(npc_initiative_dice(out.world, npc))
    out.add(e.Placed(who=npc.id, score=successes(faces), tie_break=out.dice.between(1, TIE_BREAKS)))
    return faces


def in_order(world: World, fight: Fight) -> list[str]:
    """List those who still get a turn."""
    sheets = (world.state.find(place.who) for place in fight.order)
    return [sheet.id for sheet in sheets if sheet and not world.is_out(sheet)]


def following(world: World) -> str | None:
    """Return whose turn is next, once this turn is used and no roll is waiting."""
    fight = world.state.fight
    if fight is None or world.state.calls:
        return None
    standing = in_order(world, fight)
    if fight.turn in standing and not fight.acted:
        return None
    return next((who for who in standing if who not in fight.had_turn), next(iter(standing), None))


def next_turn(out: OutcomeBuilder) -> str:
    """Pass the turn on, and say to whom."""
    fight = out.state.fight
    if fight is None or not (standing := in_order(out.world, fight)):
        raise Refusal("Nobody is in the turn order. Roll initiative first.")
    out.add(e.Closed())
    for source in (Source.PICK, Source.TURN):
        out.add(e.Dismissed(key=source))
    if fight.turn is not None and out.state.find(fight.turn):
        out.end_conditions(fight.turn, "turn")
    who = next((who for who in standing if who not in fight.had_turn), None)
    if who is None:
        who = standing[0]
        clock.end_round(out)
    out.add(e.TurnBegan(who=who))
    clock.begin_turn(out, who)
    if who in out.state.operatives:
        opening = _opening(out.world, out.world.operative(who))
        if who in fight.plans:
            out.add(e.Planned(who=who, intent=None))
        out.add(e.Called(intent=opening))
    return who


def _opening(world: World, operative: Operative) -> Intent:
    """A turn starts on their plan or last attack or, if Broken, on the Stamina roll to act."""
    if any(effect.does.takes_turn for effect in operative.all(Effect)):
        return Intent(who=operative.id, source=Source.TURN)
    if BROKEN in world.conditions(operative):
        return Intent(who=operative.id, task=SkillRoll(skill=Skill.STAMINA), source=Source.TURN)
    return phone_picks.plan_of(world.state, operative.id) or calls.turn_of(world, operative.id)


def next_in_line(world: World) -> tuple[World, Intent] | None:
    """Return the next turn's world and opening roll, once this turn is used.

    Return None if it is an NPC's, or brings news that must be shown before any dice are thrown.
    """
    if following(world) not in world.state.operatives:
        return None
    out = OutcomeBuilder(world, Roller(0))
    who = next_turn(out)
    intent = calls.waiting(out.world)
    if intent is None or intent.source is not Source.TURN or any(out.emptied_tracks()):
        return None
    held_up = any(effect.does.takes_turn for effect in out.world.combatant(who).all(Effect))
    is_broken = isinstance(intent.task, SkillRoll) and not intent.tapped
    return None if held_up or is_broken else (out.world, intent)


def upcoming(world: World) -> tuple[World, Intent] | None:
    """Return the next turn if a throw alone can begin it, with nothing to pick first."""
    coming = next_in_line(world)
    if coming is None or world.operative(coming[1].who).on_paper:
        return coming
    return coming if calls.is_hostile(coming[1]) or coming[1].tapped else None


def round_of(world: World, fight: Fight) -> int:
    return world.state.round - fight.first_round + 1
