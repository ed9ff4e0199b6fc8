"""Works out how many dice a roll has, and where each comes from (§1, §4, §8, §13, §14, §26)."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from appliance.games.values import MOST_DICE
from appliance.games.views import Term
from appliance.games.zero_engine.rules.dice import RULE_SET
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state.campaign import Sheet
from appliance.games.zero_engine.state.sheets import CarriedWeapon, Dose, Effect, Operative, Stock
from appliance.games.zero_engine.state.waiting_rolls import (
    Attack,
    AttributeRoll,
    Casting,
    Initiative,
    Intent,
    Save,
    SkillRoll,
    Task,
)
from appliance.games.zero_engine.tables.schema import DiceBy, Lever, Weapon
from appliance.games.zero_engine.tables.vocabulary import (
    UNARMED,
    Ammo,
    Attribute,
    Mode,
    Range,
    Reach,
    Skill,
    Trait,
)

MODE_BONUS = {Mode.SINGLE: 0, Mode.BURST: 1, Mode.AUTO: 2}
"""It adds to both the dice and the damage."""
SHOT_DICE = {1: 0, 2: 1, 3: 2, 6: 3}
RANGE_DICE = {Range.ENGAGED: 1, Range.EXTREME: -2}
BLUNTED = -2

Tags = Collection[str]


@dataclass(frozen=True, slots=True)
class PoolPlan:
    stress: int
    base: int | None = None
    """It is None for a paper sheet, or a roll with no stated purpose."""
    terms: tuple[Term, ...] = ()
    attribute: Attribute | None = None
    tags: Tags = ()
    shown_off: int = 0
    """This many dice are really given up for Showing Off."""


def plan(world: World, intent: Intent) -> PoolPlan:
    operative, task = world.operative(intent.who), intent.task
    stress = 0 if intent.plain else operative.stress
    if task is None or operative.on_paper:
        return PoolPlan(stress, shown_off=intent.showing_off)
    if isinstance(task, Save):
        return _save(world, operative, task, intent)
    levers = pulled_levers(world, intent)
    attribute, skill = _ratings(world, operative, task)
    attribute = next((lever.attribute for lever in levers.values() if lever.attribute), attribute)
    tags = {*_traits(world, operative, task), attribute, *([skill] if skill else [])}
    terms = [Term(label=attribute.short, amount=operative.attributes.get(attribute, 0))]
    if skill:
        terms.append(Term(label=skill.label, amount=operative.skills.get(skill, 0)))
    terms += _nonzero_terms(_modifiers(world, operative, task, tags))
    terms += _nonzero_terms((name, lever.dice) for name, lever in levers.items())
    terms += _nonzero_terms([("Situation", intent.modifier)])
    total = sum(term.amount for term in terms)
    shown_off = min(intent.showing_off, max(total - 1, 0))
    base = min(max(total - shown_off, 1), MOST_DICE - stress - 1)
    limit = "Never below 1" if base > total - shown_off else "The tray's limit"
    terms += _nonzero_terms([("Showing Off", -shown_off), (limit, base - total + shown_off)])
    return PoolPlan(stress, base, tuple(terms), attribute, tags, shown_off)


def condition_terms(world: World, sheet: Sheet, tags: Tags) -> list[Term]:
    """List what conditions, effects and injuries do to a roll, for an operative or an NPC."""
    known = world.rules.conditions
    conditions = ((name, known[name].dice) for name in world.conditions(sheet) if name in known)
    effects = ((each.name, each.does.dice) for each in sheet.effects_and_injuries)
    return _nonzero_terms((name, dice_for(dice, tags)) for name, dice in (*conditions, *effects))


def target_terms(target: Sheet, *, melee: bool) -> list[Term]:
    """List the dice that a target's effects give an NPC's attack."""
    tags = (Trait.ATTACK, Trait.STRIKE if melee else Trait.RANGED)
    return _nonzero_terms(
        (f"{target.name} is {each.name}", dice_for(each.does.foes_dice, tags))
        for each in target.all(Effect)
    )


def forbids_push(operative: Operative, task: Task | None) -> bool:
    skill = task.skill if isinstance(task, SkillRoll) else None
    rules = (each.does for each in operative.effects_and_injuries)
    return any(does.no_push or skill in does.no_push_on for does in rules)


def stress_per_push(world: World, operative: Operative) -> int:
    usual = RULE_SET.costs["stress"].per_push
    if not world.uses_ebb(operative):
        return usual
    return usual + sum(each.does.ebb_push_stress for each in operative.effects_and_injuries)


def initiative_terms(world: World, operative: Operative, skill: Skill) -> list[Term]:
    """Itemise the score before any 6s. Specialties, gear and drugs add to it (§13)."""
    tags = (Trait.ALL, Trait.SKILLS, Trait.INITIATIVE, skill, skill.attribute)
    armour = world.armour(operative)
    weapons = [each for each in world.weapons(operative).values() if each.equipped]
    return _nonzero_terms(
        [
            (skill.attribute.short, operative.attributes.get(skill.attribute, 0)),
            (skill.label, operative.skills.get(skill, 0)),
            *((name, talent.initiative) for name, talent in world.talents(operative).items()),
            (operative.worn or "", armour.initiative if armour else 0),
            *((weapon.name, weapon.figures.initiative) for weapon in weapons),
            *_doses(operative, tags),
        ]
    )


def levers_of(world: World, operative: Operative) -> dict[str, Lever]:
    """List their switches: those of talents, effects and injuries, and the common ones."""
    own = {name: talent.lever for name, talent in world.talents(operative).items()}
    own |= {each.name: each.does.lever for each in operative.effects_and_injuries}
    return {name: lever for name, lever in own.items() if lever} | world.rules.levers


def open_levers(world: World, intent: Intent) -> dict[str, Lever]:
    """List the switches that bear on this roll."""
    operative, task = world.operative(intent.who), intent.task
    if task is None or intent.plain or operative.on_paper:
        return {}
    attribute, skill = _ratings(world, operative, task)
    tags = {*_traits(world, operative, task), attribute, skill}
    levers = levers_of(world, operative).items()
    return {name: lever for name, lever in levers if tags.intersection(lever.on)}


def pulled_levers(world: World, intent: Intent) -> dict[str, Lever]:
    if not intent.levers:
        return {}
    levers = open_levers(world, intent)
    return {name: lever for name, lever in levers.items() if name in intent.levers}


def dice_for(dice: DiceBy, tags: Tags) -> int:
    return sum(amount for tag, amount in dice.items() if tag in tags)


def _save(world: World, operative: Operative, save: Save, intent: Intent) -> PoolPlan:
    """A save is the track's current value, less "all dice" penalties, with no floor (§6)."""
    tags = (Trait.ALL,)
    modifiers = (
        *_nonzero_terms(_dependency(world, operative, tags)),
        *condition_terms(world, operative, tags),
    )
    terms = (
        Term(label=save.track.label, amount=world.current(operative, save.track)),
        *(term for term in modifiers if term.amount < 0),
        *_nonzero_terms([("Situation", intent.modifier)]),
    )
    return PoolPlan(0, min(max(sum(term.amount for term in terms), 0), MOST_DICE), terms, tags=tags)


def _ratings(world: World, operative: Operative, task: Task) -> tuple[Attribute, Skill | None]:
    match task:
        case SkillRoll(skill=skill) | Initiative(skill=skill):
            return skill.attribute, skill
        case AttributeRoll(attribute=attribute):
            return attribute, None
        case Attack() if world.weapons(operative)[task.weapon].figures.reach is Reach.RANGED:
            return Attribute.AGILITY, Skill.MARKSMANSHIP
        case Attack():
            return Attribute.STRENGTH, Skill.MELEE
        case _:
            return Attribute.EMPATHY, Skill.EBB


def _traits(world: World, operative: Operative, task: Task) -> Iterator[Trait]:
    yield from (Trait.ALL, Trait.SKILLS)
    match task:
        case Initiative():
            yield Trait.INITIATIVE
        case Attack():
            yield from _attack_traits(task, world.weapons(operative)[task.weapon].figures)
        case Casting():
            formula = world.rules.formulae[task.formula]
            if formula.ranged_attack or formula.damage:
                yield Trait.ATTACK
            if formula.ranged_attack:
                yield Trait.RANGED


def _attack_traits(attack: Attack, weapon: Weapon) -> Iterator[Trait]:
    ranged = weapon.reach is Reach.RANGED
    holds = {
        Trait.ATTACK: True,
        Trait.RANGED: ranged,
        Trait.CLOSE: ranged and attack.range in (Range.ENGAGED, Range.SHORT),
        Trait.FAR: ranged and attack.range in (Range.LONG, Range.EXTREME),
        Trait.STRIKE: not ranged,
        Trait.ARMED: not ranged and attack.weapon != UNARMED,
        Trait.BLADED: not ranged and weapon.bladed,
    }
    return (trait for trait, held in holds.items() if held)


def _modifiers(
    world: World, operative: Operative, task: Task, tags: Tags
) -> Iterator[tuple[str, int]]:
    if isinstance(task, Attack):
        yield from _weapon(task, world.weapons(operative)[task.weapon])
    if isinstance(task, SkillRoll) and task.patient is not None:
        carried = (stock.name for stock in operative.all(Stock) if stock.name in world.rules.gear)
        yield from ((name, world.rules.gear[name].first_aid_dice) for name in carried)
    if not isinstance(task, Initiative):
        yield from _talents_and_form(world, operative, tags)
        yield from _doses(operative, tags)
    yield from _dependency(world, operative, tags)
    yield from ((term.label, term.amount) for term in condition_terms(world, operative, tags))


def _weapon(attack: Attack, carried: CarriedWeapon) -> Iterator[tuple[str, int]]:
    yield "Gear", carried.figures.gear
    yield "Damaged weapon", BLUNTED * carried.blunted
    if carried.figures.reach is Reach.RANGED:
        yield attack.mode.label, MODE_BONUS[attack.mode]
        yield f"Firing {attack.shots} shots", SHOT_DICE[attack.shots]
        yield "AP rounds", attack.ammo is Ammo.AP
        yield range_label(attack.range), RANGE_DICE.get(attack.range, 0)


def range_label(band: Range) -> str:
    return "Point blank" if band is Range.ENGAGED else band.label


def _talents_and_form(world: World, operative: Operative, tags: Tags) -> Iterator[tuple[str, int]]:
    active = [dose.name for dose in operative.all(Dose) if not dose.withdrawing]
    for name, talent in world.talents(operative).items():
        dosed = (dice for drug, dice in talent.dosed.items() if drug in active)
        yield name, sum(dice_for(dice, tags) for dice in (talent.dice, *dosed))
    bled = sum(effect.does.form_dice for effect in operative.all(Effect))
    yield f"{operative.form} form", max(0, dice_for(world.morph(operative).dice, tags) + bled)


def _doses(operative: Operative, tags: Tags) -> Iterator[tuple[str, int]]:
    return ((dose.name, dice_for(dose.phase.dice, tags)) for dose in operative.all(Dose))


def _dependency(world: World, operative: Operative, tags: Tags) -> Iterator[tuple[str, int]]:
    if all(dose.withdrawing for dose in operative.all(Dose)):
        for name, talent in world.talents(operative).items():
            yield name, dice_for(talent.undosed, tags)


def _nonzero_terms(amounts: Iterable[tuple[str, int]]) -> list[Term]:
    return [Term(label=label, amount=amount) for label, amount in amounts if amount]
