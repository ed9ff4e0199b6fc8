"""What a roll's successes and Banes cause. All of it is taken back if the roll is pushed."""

from appliance.games.kit.wording import counted, signed
from appliance.games.zero_engine import attacks, calls, clock, harm, pools
from appliance.games.zero_engine import events as e
from appliance.games.zero_engine.booking import Booking
from appliance.games.zero_engine.dice import Verdict, stress_shown, successes
from appliance.games.zero_engine.dues import FailureDue, PanicDue
from appliance.games.zero_engine.intents import Attack, Casting, Initiative, Save, SkillRoll, Source
from appliance.games.zero_engine.names import BROKEN, Skill, Track
from appliance.games.zero_engine.rulebook import Formula, Lasting, Weapon
from appliance.games.zero_engine.sheets import Injury, Operative
from appliance.games.zero_engine.world import World

STRONG = 3
"""The successes that set off a formula's rider (§21) or a Raptor's crit (§12)."""
TIE_BREAKS = 1_000_000


def verdict(roll: e.Roll) -> Verdict:
    return Verdict(roll.faces, roll.pushes > 0, roll.weapon.reach if roll.weapon else None)


def needed(world: World, task: object) -> int:
    """The successes that it takes to succeed."""
    formula = world.rules.formulae.get(task.formula) if isinstance(task, Casting) else None
    return formula.successes if formula else 1


def book_results(book: Booking, roll: e.Roll) -> None:
    book.facts |= verdict(roll).facts()
    if roll.intent.who is not None:
        _of_task(book, roll, book.world.operative(roll.intent.who), successes(roll.faces))
    if verdict(roll).backfires:
        _of_banes(book, roll)


def _of_task(book: Booking, roll: e.Roll, operative: Operative, hits: int) -> None:
    book.facts["action"] = calls.short_name(roll.intent) or None
    match roll.intent.task:
        case Attack() as attack if roll.weapon:
            _attack(book, roll, attack, roll.weapon, hits)
        case Casting() as casting if casting.formula in book.world.rules.formulae:
            _casting(book, operative, casting, hits)
        case SkillRoll(skill=Skill.STAMINA, against=injury):
            _stamina(book, operative, operative.one(Injury, injury or ""), hits)
            if hits and roll.intent.source is Source.TURN:
                book.add(e.Called(intent=calls.turn_of(book.world, operative.id)))
        case Save() if hits:
            book.note(f"{operative.name} holds")
        case Save():
            book.note("The save fails")
            book.stress(operative.id, 1)
        case Initiative(skill=skill):
            _initiative(book, operative, skill, roll)


def _of_banes(book: Booking, roll: e.Roll) -> None:
    """§5, §20."""
    who, task, judged = roll.intent.who, roll.intent.task, verdict(roll)
    weapon = task.weapon if isinstance(task, Attack) else None
    panic = PanicDue(who=who, stress=stress_shown(roll.faces))
    if judged.critical_failure:
        book.note("Critical Failure")
        book.owe(FailureDue(who=who, reach=judged.attack, weapon=weapon))
    elif task is None and not successes(roll.faces):
        book.note("Panic check, or Critical Failure")
        book.owe(panic.replace(group=roll.id))
        book.owe(FailureDue(who=who, group=roll.id))
    else:
        book.note("Panic check")
        book.owe(panic)
    if task is None:
        book.note("A gun runs dry")
    elif judged.out_of_ammo and who and weapon and roll.weapon and not roll.weapon.thrown:
        harm.set_dry(book, who, weapon, dry=True)
        book.note(f"{weapon} is out of ammo")
    elif isinstance(task, Casting):
        _catastrophe(book, book.world.operative(who), task)
    book.sound = "alarm"


def _attack(book: Booking, roll: e.Roll, attack: Attack, weapon: Weapon, hits: int) -> None:
    book.facts["damage"] = 0
    if not hits:
        book.note("Miss")
        return
    world = book.world
    operative = world.operative(roll.intent.who)
    levers = pools.levers_of(world, operative).items()
    damage = attacks.damage(weapon, attack, hits)
    damage += sum(lever.damage for name, lever in levers if name in roll.intent.levers)
    if hits >= STRONG:
        damage += world.morph(operative).crit_damage
    ap = attacks.piercing(world.rules, weapon, attack)
    book.facts |= {"damage": damage, "ap": ap}
    book.note(f"Hit: {damage} damage" + (f" at AP {ap}" if ap else ""))
    if attack.target is not None and world.state.find(attack.target):
        harm.strike(book, attack.target, damage, ap)


def _casting(book: Booking, caster: Operative, casting: Casting, hits: int) -> None:
    """§20, §21. An effect's "successes" are all of them, not those above the threshold."""
    formula = book.world.rules.formulae[casting.formula]
    if hits < formula.successes:
        needs = counted(formula.successes, "success", "successes")
        book.note(f"{casting.formula} fails: it needs {needs}")
        return
    if formula.damage:
        book.facts["damage"] = formula.damage.at(hits)
        book.note(f"{casting.formula}: {formula.damage.at(hits)} damage")
    elif formula.heals:
        book.note(f"{casting.formula}: up to {formula.heals.at(hits)} Health")
    elif formula.metres:
        book.note(f"{casting.formula}: thrown {formula.metres.at(hits)} m")
    else:
        book.note(formula.text)
    if formula.at_three and hits >= STRONG:
        book.note(formula.at_three.name)
    for target in (caster.id,) if formula.aim == "self" else casting.targets:
        if book.state.find(target):
            _touch(book, target, casting, formula, hits)


def _touch(book: Booking, who: str, casting: Casting, formula: Formula, hits: int) -> None:
    sheet = book.world.combatant(who)
    if formula.damage:
        harm.strike(book, who, formula.damage.at(hits), ebb=True)
    if formula.heals and not (isinstance(sheet, Operative) and sheet.on_paper):
        book.heal(who, Track.HEALTH, formula.heals.at(hits))
    if formula.calms and isinstance(sheet, Operative):
        book.stress(who, -formula.calms)
        if Track.RESOLVE in book.world.empty_tracks(sheet):
            book.heal(who, Track.RESOLVE, 1)
    if formula.effect:
        book.begin(who, casting.formula, formula.text, _effect(formula.effect, formula, casting))
    if hits >= STRONG and formula.at_three:
        harm.suffer(book, who, formula.at_three)
    if hits >= STRONG and formula.cures_at_three and (injuries := sheet.all(Injury)):
        harm.cure(book, who, max(reversed(injuries), key=lambda injury: injury.limit is not None))


def _effect(effect: Lasting, formula: Formula, casting: Casting) -> Lasting:
    if not formula.attribute_dice:
        return effect
    return effect.replace(
        name=f"{casting.formula[:34]} ({casting.attribute.short})",
        dice=effect.dice | {casting.attribute.value: formula.attribute_dice},
    )


def _catastrophe(book: Booking, caster: Operative, casting: Casting) -> None:
    race, formula = book.world.race(caster), book.world.rules.formulae.get(casting.formula)
    if race is None or not race.catastrophes or formula is None:
        return
    book.facts["catastrophe"] = True
    if formula.catastrophe is None:
        book.note("Catastrophe: the GM says what")
    else:
        book.note("Catastrophe")
        harm.suffer(book, caster.id, formula.catastrophe)


def _stamina(book: Booking, operative: Operative, injury: Injury | None, hits: int) -> None:
    """It shakes off Suppressed, lets the Broken act (§8), and holds off death (§18)."""
    if hits:
        book.end_conditions(operative.id, "stamina")
    if injury is None or injury.limit is None:
        if BROKEN in book.world.conditions(operative):
            book.note(f"{operative.name} is Broken, {'but can' if hits else 'and cannot'} act")
    elif hits:
        book.note(f"{operative.name} hangs on")
        clock.survive(book, operative.id, injury)
    else:
        text = "The Stamina roll failed. Unless it is pushed and passed, this is death."
        crisis = e.Crisis(
            heading="Dying", who=operative.id, name=injury.name, text=text, fatal=True
        )
        book.add(e.Alarmed(crisis=crisis))


def initiative_score(world: World, roll: e.Roll, skill: Skill) -> int:
    """§13. With a paper sheet, the dice thrown stand for attribute + skill."""
    operative = world.operative(roll.intent.who)
    terms = pools.initiative_terms(world, operative, skill)
    before = _on_paper(roll) if operative.on_paper else sum(term.amount for term in terms)
    return before + successes(roll.faces)


def _on_paper(roll: e.Roll) -> int:
    return len(roll.faces) + roll.intent.showing_off


def _initiative(book: Booking, operative: Operative, skill: Skill, roll: e.Roll) -> None:
    score = initiative_score(book.world, roll, skill)
    if book.state.fight is None:
        book.add(e.FightChanged(on=True))
    book.add(e.Placed(who=operative.id, score=score, tie_break=book.dice.between(1, TIE_BREAKS)))
    book.facts["initiative"] = score
    terms = pools.initiative_terms(book.world, operative, skill)
    parts = [f"{term.label} {signed(term.amount)}" for term in terms]
    book.note(", ".join((*(parts or [f"Pool {_on_paper(roll)}"]), f"6s +{successes(roll.faces)}")))
