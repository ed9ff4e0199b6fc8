"""Asks for owed follow-up dice, and applies them (§12, §16, §18)."""

from typing import assert_never

from appliance.games.game import Ask, Choice, Purpose, Query
from appliance.games.kit.wording import counted, joined
from appliance.games.kit.year_zero.rolling import row_for
from appliance.games.values import Dice
from appliance.games.zero_engine.rules import harm, npc_rolls, resistance
from appliance.games.zero_engine.rules.dice import SUCCESS
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.rules.panic import resolve_panic_check
from appliance.games.zero_engine.rules.table_rows import announce_no_effect, announce_row
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state import events as e
from appliance.games.zero_engine.state.sheets import CarriedWeapon, Injury
from appliance.games.zero_engine.state.waiting_rolls import (
    ArmourDue,
    Due,
    FailureDue,
    HarmDue,
    InjuryDue,
    InstabilityDue,
    MorphPanicDue,
    NpcDue,
    PanicDue,
    ResistDue,
    dice_for,
    name_of,
)
from appliance.games.zero_engine.tables import durations
from appliance.games.zero_engine.tables.schema import Critical
from appliance.games.zero_engine.tables.vocabulary import UNARMED, Reach, Track

RANGED_OR_MELEE = Query(
    prompt="Critical Failure: what kind of attack was it?",
    choices=tuple(Choice(key=reach, label=reach.label) for reach in Reach),
)


def ask_for(world: World, due: Due) -> Ask:
    count = dice_for(due)
    title = joined(name_of(due), world.name(due.who), by=": ")
    throw = "one die" if count == 1 else counted(count, "die", "dice")
    if isinstance(due, InjuryDue):
        throw = "d66, a base die for the tens and a Stress die for the units"
    elif isinstance(due, ArmourDue):
        throw += f" against {due.damage} damage"
    return Ask(
        id=due.id,
        purpose=Purpose.FOLLOW_UP,
        title=title,
        prompt="Panic: one die. Weapon attack: two dice"
        if due.group
        else f"{title}. Throw {throw}",
        who=world.name(due.who),
        dice=(Dice(count=count),),
        ordered=isinstance(due, InjuryDue),
        group=due.group,
    )


def settle(out: OutcomeBuilder, due: Due, answer: e.Answer) -> str:
    """Book a follow-up that is thrown or waived, and say what came of it."""
    for each in out.state.owed:
        if each.id == due.id or (due.group and each.group == due.group):
            out.add(e.Settled(id=each.id))
    if out.state.crisis is not None:
        out.add(e.Alarmed(crisis=None))
    out.cause = due.id
    counts = bool(answer.faces) or isinstance(due, ArmourDue | ResistDue)
    result = _result(out, due, answer) if counts else "waived"
    if not counts:
        out.note(f"{name_of(due)} is waived")
    out.owe_criticals()
    return joined(out.world.name(due.who), f"{name_of(due)}, {result}", by=": ")


def _result(out: OutcomeBuilder, due: Due, answer: e.Answer) -> str:
    faces = answer.faces
    match due:
        case PanicDue():
            return resolve_panic_check(out, due, faces[0])
        case FailureDue():
            return _failure(out, due, due.reach or Reach(answer.choice or Reach.RANGED), faces)
        case ArmourDue():
            return _armour(out, due, faces)
        case InjuryDue():
            return _injury(out, due, faces[0] * 10 + faces[1])
        case NpcDue():
            return npc_rolls.resolve(out, due, faces)
        case ResistDue():
            out.figure = (str(faces.count(SUCCESS)), f"of {due.needed} to resist")
            return resistance.resolve(out, due, faces.count(SUCCESS))
        case HarmDue():
            return _damage(out, due, durations.total(due.amount, faces))
        case InstabilityDue():
            return _instability(out, due, faces[0])
        case MorphPanicDue():
            row = out.world.rules.morph_panic[faces[0]]
            out.facts["morph_panic"] = {"die": faces[0], "result": row.name}
            out.figure = (str(faces[0]), name_of(due))
            announce_row(out, due, row, f"d6: {faces[0]}")
            out.owe(PanicDue(who=due.who))
            return row.name
        case _:
            assert_never(due)


def _failure(out: OutcomeBuilder, due: FailureDue, reach: Reach, faces: tuple[int, ...]) -> str:
    row = out.world.rules.failures(reach)[sum(faces)]
    out.figure = (str(sum(faces)), name_of(due))
    attacker = out.state.find(due.who)
    natural = attacker and due.weapon and not attacker.one(CarriedWeapon, due.weapon)
    # Claws can be neither dropped nor broken, but they do their own damage.
    if row.unarmed and natural and (due.weapon == UNARMED or not row.own_damage):
        row = row.unarmed
    out.facts |= {
        "panic_check": False,
        "critical_failure": True,
        "out_of_ammo": reach is Reach.RANGED,
        "failure": {"dice": list(faces), "total": sum(faces), "result": row.name},
    }
    working = f"{reach.label}: {faces[0]} + {faces[1]} = {sum(faces)}"
    announce_row(out, due, row, working, weapon=due.weapon)
    return row.name


def _armour(out: OutcomeBuilder, due: ArmourDue, faces: tuple[int, ...]) -> str:
    """Each 6 cancels 1 damage. Waived armour stops nothing."""
    stopped = min(faces.count(SUCCESS), due.damage)
    out.facts["armour"] = {"dice": list(faces), "stopped": stopped, "damage": due.damage - stopped}
    out.note(f"Armour stops {stopped} of {due.damage}")
    return _damage(out, due, due.damage - stopped)


def _damage(out: OutcomeBuilder, due: Due, amount: int) -> str:
    out.figure = (str(amount), "damage")
    harm.hurt(out, out.world.combatant(due.who).id, amount)
    return f"{amount} damage"


def _injury(out: OutcomeBuilder, due: InjuryDue, d66: int) -> str:
    row = out.world.rules.criticals(due.track)[d66]
    out.figure = (str(d66), f"on the {name_of(due)} table")
    operative = out.state.operatives.get(due.who or "")
    limit = row.fatal_at_stress
    fatal = row.fatal or (operative is not None and limit is not None and operative.stress >= limit)
    lethal = row.limit and f"Lethal: roll Stamina {durations.every(row.limit)} until treated."
    warning = "Instant death." if fatal else lethal
    conditions = ", ".join(row.conditions) + "." if row.conditions else ""
    text = joined(warning, conditions, row.text, by=" ")
    out.facts["injury"] = {"d66": d66, "result": row.name, "lethal": fatal or bool(row.limit)}
    announce_row(out, due, row, f"d66: {d66}", text=text, fatal=fatal)
    if operative is not None:
        out.put(operative.id, injury_from(out, due.track, row))
    return f"{d66}, {row.name}"


def injury_from(out: OutcomeBuilder, track: Track, row: Critical) -> Injury:
    """Make the sheet's record of a critical. Its healing time is rolled digitally."""
    return Injury(
        name=row.name,
        track=track,
        text="Fatal." if row.fatal else row.text,
        conditions=row.conditions,
        until=out.until(row.heals),
        limit=row.limit,
        due=out.until(row.limit or "never"),
        does=row.ongoing,
        trigger=row.trigger,
    )


def _instability(out: OutcomeBuilder, due: InstabilityDue, die: int) -> str:
    instability = out.world.operative(due.who).instability
    total = die + instability + due.penalty
    out.figure = (str(total), name_of(due))
    row = row_for(out.world.rules.instability, total)
    extra = f" + penalty {due.penalty}" if due.penalty else ""
    working = f"{die} + Instability {instability}{extra} = {total}"
    out.facts["instability"] = {"die": die, "total": total, "result": row.name if row else None}
    if row is None:
        return announce_no_effect(out, due, "The form holds", working)
    announce_row(out, due, row, working, heading="Instability")
    return f"{total}, {row.name}"
