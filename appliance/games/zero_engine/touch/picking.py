"""Saying who rolls what: before the throw, or after it."""

from appliance.games.forms import Option
from appliance.games.game import Refusal
from appliance.games.kit.actions import Actions
from appliance.games.kit.filling import Filling
from appliance.games.kit.wording import signed
from appliance.games.zero_engine import attacks, calls, combat, odds, pools, results, rolls, throws
from appliance.games.zero_engine import events as e
from appliance.games.zero_engine.booking import Booking
from appliance.games.zero_engine.dice import Pool
from appliance.games.zero_engine.intents import (
    Attack,
    AttributeRoll,
    Casting,
    Initiative,
    Intent,
    Save,
    SkillRoll,
    Source,
    Task,
)
from appliance.games.zero_engine.names import Ammo, Attribute, Mode, Range, Reach, Skill, Track
from appliance.games.zero_engine.rulebook import Lasting, Lever
from appliance.games.zero_engine.sheets import Effect, Operative
from appliance.games.zero_engine.state import Habit, altered
from appliance.games.zero_engine.touch.common import NOBODY, Decided, begin, joined, names
from appliance.games.zero_engine.world import World

MOST_MODIFIER = 9
MOST_SHOWING_OFF = 20
HONOUR_SPENT = "Honour upheld"

actions = Actions[World, e.Event]()


@actions.add("roll", "Roll", submit="Ready")
def pick(world: World, form: Filling) -> Decided:
    """With `of`, it gives that earlier roll to the operative instead of waiting for a new one."""
    book, operative = begin(world, form)
    earlier = _earlier_roll(world, form.given("of")) if form.has("of") else None
    if earlier is not None:
        book.reverse((*earlier.retraction, *earlier.refund))
    intent = Intent(who=operative.id, task=_task(book.world, form, operative))
    intent = _modified(book.world, form, _aimed(book.world, form, intent))
    return _give(book, earlier, intent) if earlier else _call(book, form, intent)


@actions.add("repeat", "Roll again")
def repeat(world: World, form: Filling) -> Decided:
    book, operative = begin(world, form)
    last = world.state.habits.get(operative.id, Habit()).roll
    if last is None:
        raise Refusal(f"{operative.name} has not rolled yet.")
    calls.check(world, last)
    return _call(book, form, calls.as_things_stand(world, last))


@actions.add("modify", "Modifiers", submit="Ready")
def modify(world: World, form: Filling) -> Decided:
    book, intent = _coming(world, form)
    return _call(book, form, _modified(book.world, form, intent))


@actions.add("aim", "Aim", submit="Ready")
def aim(world: World, form: Filling) -> Decided:
    book, intent = _coming(world, form)
    return _call(book, form, _aimed(book.world, form, intent))


@actions.add("show-off", "Show off")
def show_off(world: World, form: Filling) -> Decided:
    """§26."""
    book, intent = _coming(world, form)
    bolder = altered(intent, showing_off=intent.showing_off + 1)
    if not can_show_off(book.world, intent):
        raise Refusal("There is no die left to give up.")
    book.add(e.Called(intent=bolder))
    book.sound = f"fanfare:{bolder.showing_off}"
    return book.outcome(f"{world.name(intent.who)} shows off ×{bolder.showing_off}", who=intent.who)


def can_show_off(world: World, intent: Intent) -> bool:
    base = pools.plan(world, intent).base
    return not intent.plain and intent.showing_off < MOST_SHOWING_OFF and (base or 2) > 1


@actions.add("skip", "Skip this roll")
def skip(world: World, form: Filling) -> Decided:
    intent = calls.waiting(world)
    if intent is None:
        raise Refusal("No roll is waiting.")
    book = Booking(world, form.dice)
    book.add(e.Dismissed(key=intent.key))
    return book.outcome(f"Not rolled: {calls.title(world, intent)}", who=intent.who)


@actions.add("disown", "Nobody's roll")
def disown(world: World, form: Filling) -> Decided:
    roll = world.state.roll
    if roll is None:
        raise Refusal("No roll is open.")
    book = Booking(world, form.dice)
    book.reverse((*roll.retraction, *roll.refund))
    return _give(book, roll, Intent())


@actions.add("honour", "Code of Honor")
def honour(world: World, form: Filling) -> Decided:
    """§11: every die is thrown again, and nothing is paid twice."""
    roll = world.state.roll
    if roll is None or roll.intent.who is None or not can_reroll(world, roll):
        raise Refusal("Code of Honor cannot be used on this roll.")
    book = Booking(world, form.dice)
    book.reverse(roll.retraction)
    book.begin(roll.intent.who, HONOUR_SPENT, "Code of Honor is used up.", Lasting(lasts="session"))
    return _call(book, form, altered(roll.intent, paid=True, source=Source.PICK))


def can_reroll(world: World, roll: e.Roll) -> bool:
    operative = world.state.operatives.get(roll.intent.who or "")
    if operative is None or roll.pushes or operative.one(Effect, HONOUR_SPENT):
        return False
    return any(talent.rerolls for talent in world.talents(operative).values())


def _call(book: Booking, form: Filling, intent: Intent) -> Decided:
    calls.check(book.world, intent)
    form.preview(*_preview(book.world, intent))
    calls.call_for(book, intent)
    return book.outcome(calls.title(book.world, intent), who=intent.who)


def _give(book: Booking, roll: e.Roll, intent: Intent) -> Decided:
    """Stress dice that do not match the sheet are pointed out, never silently booked."""
    still_open = book.state.roll
    is_open = still_open is not None and still_open.id == roll.id
    if intent.plain and roll.pushes:
        raise Refusal("A pushed roll cannot be a save or initiative.")
    given = rolls.give(book, roll, intent)
    if not is_open:
        book.add(e.Claimed(id=roll.id))
        book.add(e.Rolled(roll=still_open) if still_open else e.Closed())
        book.notes += given.cost_notes + given.result_notes
    if intent.who is not None and not intent.plain:
        on_sheet, thrown = book.world.operative(intent.who).stress, Pool.of(roll.faces).stress
        if on_sheet != thrown and not roll.answers:
            book.note(f"Thrown with {thrown} Stress dice; the sheet says {on_sheet}")
    headline = rolls.headline(book.world, given)
    return book.outcome(headline, who=intent.who, amends_roll=is_open, subject=roll.id)


def _earlier_roll(world: World, id_: str) -> e.Roll:
    for roll in (world.state.roll, *world.state.strays):
        if roll is not None and roll.id == id_:
            return roll
    raise Refusal("That roll can no longer be given to anyone.")


def _coming(world: World, form: Filling) -> tuple[Booking, Intent]:
    """The waiting roll. Changing the next in line's attack begins their turn."""
    book = Booking(world, form.dice)
    if not world.state.calls and combat.upcoming(world):
        combat.next_turn(book)
    intent = calls.waiting(book.world)
    if intent is None:
        raise Refusal("Pick an operative and a roll first.")
    form.title = calls.title(book.world, intent)
    return book, intent


def _task(world: World, form: Filling, operative: Operative) -> Task | None:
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
        return Casting(formula=formula)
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


def _aimed(world: World, form: Filling, intent: Intent) -> Intent:
    operative = world.operative(intent.who)
    if isinstance(intent.task, Attack):
        return altered(intent, task=_aimed_attack(world, form, operative, intent.task))
    if isinstance(intent.task, Casting):
        return altered(intent, task=_aimed_casting(world, form, operative, intent.task))
    return intent


def _aimed_attack(world: World, form: Filling, operative: Operative, attack: Attack) -> Attack:
    weapon = world.weapons(operative)[attack.weapon].figures
    attack = attacks.fitted(world.rules, weapon, attack)
    if weapon.reach is Reach.RANGED:
        bands = {band.value: pools.range_label(band) for band in Range}
        attack = altered(attack, range=Range(form.pick("range", "Range", bands, attack.range)))
        if list(Range).index(attack.range) > list(Range).index(weapon.range):
            form.preview(f"Beyond this weapon's {weapon.range.label} range: the GM's call")
    if len(weapon.fire_modes) > 1 or form.has("mode"):
        modes = {mode.value: mode.label for mode in weapon.fire_modes}
        attack = altered(attack, mode=Mode(form.pick("mode", "Mode", modes, attack.mode)))
    if len(weapon.shots) > 1:
        shots = form.pick("shots", "Shots", map(str, weapon.shots), str(attack.shots))
        attack = altered(attack, shots=int(shots))
    if len(rounds := attacks.ammunition(world.rules, weapon)) > 1:
        kinds = {ammo.value: ammo.label for ammo in rounds}
        attack = altered(attack, ammo=Ammo(form.pick("ammo", "Rounds", kinds, attack.ammo)))
    targets = {NOBODY: "Nobody"} | _others(world, operative)
    target = form.pick("target", "Target", targets, attack.target)
    return altered(attack, target=None if target == NOBODY else target)


def _aimed_casting(world: World, form: Filling, caster: Operative, casting: Casting) -> Casting:
    formula = world.rules.formulae[casting.formula]
    if formula.attribute_dice:
        choices = {each.value: each.short for each in Attribute}
        boosted = form.pick("boost", "Attribute", choices, casting.attribute)
        casting = altered(casting, attribute=Attribute(boosted))
    if formula.aim == "self":
        return casting
    if formula.aim == "foes":
        foes = casting.targets or names(world.foes())
        return altered(
            casting, targets=form.several("targets", "In range", _others(world, caster), foes)
        )
    friends = names(world.squad) | names(world.foes())
    choices = friends if formula.aim == "ally" else _others(world, caster)
    usual = next(iter(casting.targets), caster.id)
    target = form.pick("target", "Target", {NOBODY: "Nobody"} | choices, usual)
    return altered(casting, targets=() if target == NOBODY else (target,))


def _others(world: World, operative: Operative) -> dict[str, str]:
    return names((*world.foes(), *(each for each in world.squad if each.id != operative.id)))


def _modified(world: World, form: Filling, intent: Intent) -> Intent:
    modifier = form.number("modifier", "Situation", intent.modifier, -MOST_MODIFIER, MOST_MODIFIER)
    if intent.plain:
        return altered(intent, modifier=modifier)
    offered = (_option(name, lever) for name, lever in pools.open_levers(world, intent).items())
    return altered(
        intent,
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


def _preview(world: World, intent: Intent) -> list[str]:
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
