"""Applies a roll's successes and Banes. All of it is taken back if the roll is pushed."""

from appliance.games.kit.wording import counted, signed
from appliance.games.zero_engine.rules import (
    attacks,
    calls,
    clock,
    contests,
    first_aid,
    harm,
    pools,
    resistance,
    table_rows,
)
from appliance.games.zero_engine.rules.dice import RollResult, stress_shown, successes
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state import events as e
from appliance.games.zero_engine.state.sheets import Injury, Operative
from appliance.games.zero_engine.state.waiting_rolls import (
    Attack,
    Casting,
    FailureDue,
    Initiative,
    PanicDue,
    Save,
    SkillRoll,
    Source,
)
from appliance.games.zero_engine.tables.schema import EffectRule, Formula, Weapon
from appliance.games.zero_engine.tables.vocabulary import BROKEN, Skill, Track

STRONG = 3
"""This many successes set off a formula's rider (§21) or a Raptor's crit (§12)."""
TIE_BREAKS = 1_000_000


def result_of(roll: e.Roll) -> RollResult:
    return RollResult(roll.faces, roll.pushes > 0, roll.weapon.reach if roll.weapon else None)


def needed(world: World, task: object) -> int:
    """Return the number of successes that the task needs."""
    formula = world.rules.formulae.get(task.formula) if isinstance(task, Casting) else None
    return formula.successes if formula else 1


def apply_results(out: OutcomeBuilder, roll: e.Roll) -> None:
    out.facts |= result_of(roll).facts()
    if roll.intent.who is not None:
        _of_task(out, roll, out.world.operative(roll.intent.who), successes(roll.faces))
    contests.score(out, roll.intent, successes(roll.faces))
    if result_of(roll).backfires:
        _of_banes(out, roll)


def _of_task(out: OutcomeBuilder, roll: e.Roll, operative: Operative, hits: int) -> None:
    out.facts["action"] = calls.short_name(roll.intent) or None
    match roll.intent.task:
        case Attack() as attack if roll.weapon:
            _attack(out, roll, attack, roll.weapon, hits)
        case Casting() as casting if casting.formula in out.world.rules.formulae:
            _casting(out, operative, casting, hits)
        case SkillRoll(skill=Skill.STAMINA, against=injury):
            _stamina(out, operative, operative.one(Injury, injury or ""), hits)
            if hits and roll.intent.source is Source.TURN:
                out.add(e.Called(intent=calls.turn_of(out.world, operative.id)))
        case SkillRoll(patient=str(patient)):
            first_aid.apply_successes(out, patient, hits)
        case Save() if hits:
            out.note(f"{operative.name} holds")
        case Save():
            out.note("The save fails")
            out.stress(operative.id, 1)
        case Initiative(skill=skill):
            _initiative(out, operative, skill, roll)


def _of_banes(out: OutcomeBuilder, roll: e.Roll) -> None:
    """Owe the Panic check or Critical Failure that a pushed Bane brings (§5, §20)."""
    who, task, result = roll.intent.who, roll.intent.task, result_of(roll)
    weapon = task.weapon if isinstance(task, Attack) else None
    panic = PanicDue(who=who, stress=stress_shown(roll.faces))
    if result.critical_failure:
        out.note("Critical Failure")
        out.owe(FailureDue(who=who, reach=result.attack, weapon=weapon))
    elif task is None and not successes(roll.faces):
        out.note("Panic check, or Critical Failure")
        out.owe(panic.replace(group=roll.id))
        out.owe(FailureDue(who=who, group=roll.id))
    else:
        out.note("Panic check")
        out.owe(panic)
    if task is None:
        out.note("If that was a shot, it is out of ammo")
    elif result.out_of_ammo and who and weapon and roll.weapon and not roll.weapon.thrown:
        harm.set_dry(out, who, weapon, dry=True)
        out.note(f"{weapon} is out of ammo")
    elif isinstance(task, Casting):
        _catastrophe(out, out.world.operative(who), task)
    out.sound = "alarm"


def _attack(out: OutcomeBuilder, roll: e.Roll, attack: Attack, weapon: Weapon, hits: int) -> None:
    out.facts["damage"] = 0
    if not hits:
        out.note("Miss")
        return
    world = out.world
    victims = [who for who in (attack.target, *attack.caught) if who and world.state.find(who)]
    if weapon.inflicts:
        out.note(f"Hit: {weapon.inflicts}")
        for victim in victims:
            out.mark(victim, weapon.inflicts)
            out.note(f"{world.name(victim)} is {weapon.inflicts}")
        if not weapon.damage:
            return
    operative = world.operative(roll.intent.who)
    levers = pools.levers_of(world, operative).items()
    damage = attacks.damage(weapon, attack, hits)
    damage += sum(lever.damage for name, lever in levers if name in roll.intent.levers)
    if hits >= STRONG:
        damage += world.morph(operative).crit_damage
    ap = attacks.piercing(world.rules, weapon, attack)
    out.facts |= {"damage": damage, "ap": ap}
    out.note(f"Hit: {damage} damage" + (f" at AP {ap}" if ap else ""))
    for victim in victims:
        harm.strike(out, victim, damage, ap)


def _casting(out: OutcomeBuilder, caster: Operative, casting: Casting, hits: int) -> None:
    """An effect's "successes" are all of them, not those above the threshold (§20, §21)."""
    formula = out.world.rules.formulae[casting.formula]
    if hits < formula.successes:
        needs = counted(formula.successes, "success", "successes")
        out.note(f"{casting.formula} fails: it needs {needs}")
        return
    if formula.damage:
        out.facts["damage"] = formula.damage.at(hits)
        out.note(f"{casting.formula}: {formula.damage.at(hits)} damage")
    elif formula.heals:
        out.note(f"{casting.formula}: up to {formula.heals.at(hits)} Health")
    elif formula.metres:
        out.note(f"{casting.formula}: thrown {formula.metres.at(hits)} m")
    else:
        out.note(formula.text)
    if formula.at_three and hits >= STRONG:
        out.note(formula.at_three.name)
    for target in (caster.id,) if formula.aim == "self" else casting.targets:
        if out.state.find(target):
            _apply_formula(out, target, casting, formula, hits)


def _apply_formula(
    out: OutcomeBuilder, who: str, casting: Casting, formula: Formula, hits: int
) -> None:
    sheet = out.world.combatant(who)
    if formula.damage:
        harm.strike(out, who, formula.damage.at(hits), ebb=True)
    if formula.heals and not sheet.on_paper:
        out.heal(who, Track.HEALTH, formula.heals.at(hits))
    if formula.calms and isinstance(sheet, Operative):
        out.stress(who, -formula.calms)
        if Track.RESOLVE in out.world.empty_tracks(sheet):
            out.heal(who, Track.RESOLVE, 1)
    if formula.effect and formula.resisted_by:
        resistance.offer(out, who, casting.formula, hits)
    elif formula.effect:
        out.add_effect(
            who, casting.formula, formula.text, _effect(formula.effect, formula, casting)
        )
    if hits >= STRONG and formula.at_three:
        table_rows.apply_row(out, who, formula.at_three)
    if hits >= STRONG and formula.cures_at_three and (injuries := sheet.all(Injury)):
        harm.cure(out, who, max(reversed(injuries), key=lambda injury: injury.limit is not None))


def _effect(effect: EffectRule, formula: Formula, casting: Casting) -> EffectRule:
    if not formula.attribute_dice:
        return effect
    return effect.replace(
        name=f"{casting.formula[:34]} ({casting.attribute.short})",
        dice=effect.dice | {casting.attribute.value: formula.attribute_dice},
    )


def _catastrophe(out: OutcomeBuilder, caster: Operative, casting: Casting) -> None:
    race, formula = out.world.race(caster), out.world.rules.formulae.get(casting.formula)
    if race is None or not race.catastrophes or formula is None:
        return
    out.facts["catastrophe"] = True
    if formula.catastrophe is None:
        out.note("Catastrophe: the GM says what")
    else:
        out.note("Catastrophe")
        table_rows.apply_row(out, caster.id, formula.catastrophe)


def _stamina(out: OutcomeBuilder, operative: Operative, injury: Injury | None, hits: int) -> None:
    """Stamina ends Suppressed, lets the Broken act (§8), and holds off death (§18)."""
    if hits:
        out.end_conditions(operative.id, "stamina")
    if injury is None or injury.limit is None:
        if BROKEN in out.world.conditions(operative):
            out.note(f"{operative.name} is Broken, {'but can' if hits else 'and cannot'} act")
    elif hits:
        out.note(f"{operative.name} hangs on")
        clock.survive(out, operative.id, injury)
    else:
        text = "The Stamina roll failed. Unless it is pushed and passed, this is death."
        crisis = e.Crisis(
            heading="Dying", who=operative.id, name=injury.name, text=text, fatal=True
        )
        out.add(e.Alarmed(crisis=crisis))


def initiative_score(world: World, roll: e.Roll, skill: Skill) -> int:
    """With a paper sheet, the dice thrown stand for attribute + skill (§13)."""
    operative = world.operative(roll.intent.who)
    terms = pools.initiative_terms(world, operative, skill)
    before = _on_paper(roll) if operative.on_paper else sum(term.amount for term in terms)
    return before + successes(roll.faces)


def _on_paper(roll: e.Roll) -> int:
    return len(roll.faces) + roll.intent.showing_off


def _initiative(out: OutcomeBuilder, operative: Operative, skill: Skill, roll: e.Roll) -> None:
    score = initiative_score(out.world, roll, skill)
    if out.state.fight is None:
        out.add(e.FightChanged(on=True))
    out.add(e.Placed(who=operative.id, score=score, tie_break=out.dice.between(1, TIE_BREAKS)))
    out.facts["initiative"] = score
    terms = pools.initiative_terms(out.world, operative, skill)
    parts = [f"{term.label} {signed(term.amount)}" for term in terms]
    out.note(", ".join((*(parts or [f"Pool {_on_paper(roll)}"]), f"6s +{successes(roll.faces)}")))
