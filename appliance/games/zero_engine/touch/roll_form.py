"""The fields that say what a roll is, and the preview of its pool."""

from appliance.games.forms import Option
from appliance.games.game import Refusal
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.wording import signed
from appliance.games.zero_engine import attacks, calls, combat, odds, pools, results, throws
from appliance.games.zero_engine.intents import (
    Attack,
    AttributeRoll,
    Casting,
    Initiative,
    Intent,
    Save,
    SkillRoll,
    Task,
)
from appliance.games.zero_engine.names import Ammo, Attribute, Mode, Range, Reach, Skill, Track
from appliance.games.zero_engine.rulebook import Lever
from appliance.games.zero_engine.sheets import Operative
from appliance.games.zero_engine.state import Habit
from appliance.games.zero_engine.touch.common import NOBODY, joined, names
from appliance.games.zero_engine.world import World

MOST_MODIFIER = 9
MOST_SHOWING_OFF = 20


def ask_intent(world: World, form: FormBuilder, operative: Operative) -> Intent:
    """What the button names. A weapon keeps the scope that it was last fired with."""
    task = _task(world, form, operative)
    last = calls.turn_of(world, operative.id)
    same_weapon = isinstance(task, Attack) and task == last.task
    return Intent(who=operative.id, task=task, levers=last.levers if same_weapon else ())


def _task(world: World, form: FormBuilder, operative: Operative) -> Task | None:
    def chosen(name: str, words: type[Skill | Attribute | Track]) -> str:
        return form.pick(name, name.title(), {word.value: word.label for word in words})

    if form.has("skill"):
        return SkillRoll(skill=Skill(chosen("skill", Skill)))
    if form.has("attribute"):
        return AttributeRoll(attribute=Attribute(chosen("attribute", Attribute)))
    if form.has("save"):
        return Save(track=Track(chosen("save", Track)))
    if form.has("initiative"):
        modes = {skill.value: skill.label for skill in combat.INITIATIVE_SKILLS}
        return Initiative(skill=Skill(form.pick("initiative", "Initiative", modes)))
    if form.has("weapon"):
        return _attack_with(world, operative, form.given("weapon"))
    if form.has("formula"):
        formula = form.given("formula")
        if formula not in operative.formulae or formula not in world.rules.formulae:
            raise Refusal(f"{operative.name} does not know {formula}.")
        return Casting(formula=formula, hostile=world.rules.formulae[formula].hostile)
    return None


def _attack_with(world: World, operative: Operative, weapon: str) -> Attack:
    """As they last fired it; or, with another weapon, only at the same range and target."""
    last = world.state.habits.get(operative.id, Habit()).attack
    calls.check(world, Intent(who=operative.id, task=Attack(weapon=weapon)))
    if last is None or not isinstance(last.task, Attack):
        return Attack(weapon=weapon)
    if last.task.weapon == weapon:
        return last.task
    return Attack(weapon=weapon, range=last.task.range, target=last.task.target)


def ask_aim(world: World, form: FormBuilder, intent: Intent) -> Intent:
    operative = world.operative(intent.who)
    if isinstance(intent.task, Attack):
        return intent.replace(task=_aimed_attack(world, form, operative, intent.task))
    if isinstance(intent.task, Casting):
        return intent.replace(task=_aimed_casting(world, form, operative, intent.task))
    return intent


def _aimed_attack(world: World, form: FormBuilder, operative: Operative, attack: Attack) -> Attack:
    weapon = world.weapons(operative)[attack.weapon].figures
    attack = attacks.fitted(world.rules, weapon, attack)
    if weapon.reach is Reach.RANGED:
        bands = {band.value: pools.range_label(band) for band in Range}
        attack = attack.replace(range=Range(form.pick("range", "Range", bands, attack.range)))
        if list(Range).index(attack.range) > list(Range).index(weapon.range):
            form.preview(f"Beyond this weapon's {weapon.range.label} range: the GM's call")
    if len(weapon.fire_modes) > 1 or form.has("mode"):
        modes = {mode.value: mode.label for mode in weapon.fire_modes}
        attack = attack.replace(mode=Mode(form.pick("mode", "Mode", modes, attack.mode)))
    if len(weapon.shots) > 1:
        shots = form.pick("shots", "Shots", map(str, weapon.shots), str(attack.shots))
        attack = attack.replace(shots=int(shots))
    if len(rounds := attacks.ammunition(world.rules, weapon)) > 1:
        kinds = {ammo.value: ammo.label for ammo in rounds}
        attack = attack.replace(ammo=Ammo(form.pick("ammo", "Rounds", kinds, attack.ammo)))
    targets = {NOBODY: "Nobody"} | _others(world, operative)
    target = form.pick("target", "Target", targets, attack.target)
    return attack.replace(target=None if target == NOBODY else target)


def _aimed_casting(world: World, form: FormBuilder, caster: Operative, casting: Casting) -> Casting:
    formula = world.rules.formulae[casting.formula]
    if formula.attribute_dice:
        choices = {each.value: each.short for each in Attribute}
        boosted = form.pick("boost", "Attribute", choices, casting.attribute)
        casting = casting.replace(attribute=Attribute(boosted))
    if formula.aim == "self":
        return casting
    if formula.aim == "foes":
        foes = casting.targets or names(world.foes())
        return casting.replace(
            targets=form.several("targets", "In range", _others(world, caster), foes)
        )
    friends = names(world.squad) | names(world.foes())
    choices = friends if formula.aim == "ally" else _others(world, caster)
    usual = next(iter(casting.targets), caster.id)
    target = form.pick("target", "Target", {NOBODY: "Nobody"} | choices, usual)
    return casting.replace(targets=() if target == NOBODY else (target,))


def _others(world: World, operative: Operative) -> dict[str, str]:
    return names((*world.foes(), *(each for each in world.squad if each.id != operative.id)))


def ask_modifiers(world: World, form: FormBuilder, intent: Intent) -> Intent:
    modifier = form.number("modifier", "Situation", intent.modifier, -MOST_MODIFIER, MOST_MODIFIER)
    if isinstance(intent.task, Save):
        return intent.replace(modifier=modifier)
    offered = (_option(name, lever) for name, lever in pools.open_levers(world, intent).items())
    return intent.replace(
        modifier=modifier,
        levers=form.several("levers", "Switches", offered, intent.levers),
        showing_off=form.number(
            "showing_off", "Showing Off", intent.showing_off, 0, MOST_SHOWING_OFF
        ),
    )


def _option(name: str, lever: Lever) -> Option:
    note = joined(
        f"{signed(lever.dice)} dice" if lever.dice else "",
        f"{signed(lever.damage)} damage" if lever.damage else "",
        f"uses {lever.attribute.short}" if lever.attribute else "",
        f"{lever.flux} Flux" if lever.flux else "",
        lever.text,
    )
    return Option(value=name, label=name, note=note)


def preview(world: World, intent: Intent) -> list[str]:
    plan = pools.plan(world, intent)
    if plan.base is None:
        return []
    chance = odds.at_least(results.needed(world, intent.task), plan.base + plan.stress)
    itemised = (f"{signed(term.amount)} {term.label}" for term in plan.terms)
    head = joined(throws.pool_in_words(plan), odds.percent(chance))
    return [head, *costs(world, intent), *itemised]


def costs(world: World, intent: Intent) -> list[str]:
    """What throwing these dice will cost."""
    lines = [f"{flux} Flux"] if (flux := calls.flux_cost(world, intent)) else []
    if isinstance(intent.task, Attack) and not intent.paid:
        weapon = world.weapons(world.operative(intent.who))[intent.task.weapon].figures
        if tax := attacks.bullet_tax(world.rules, weapon, intent.task):
            lines.append(f"Bullet Tax {tax}c")
    return lines
