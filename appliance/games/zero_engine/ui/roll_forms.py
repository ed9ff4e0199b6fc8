"""Declares the forms that say who rolls what, before the throw or after it."""

from appliance.games.forms import Entries, Option
from appliance.games.game import Refusal
from appliance.games.kit.action_registry import Registry, named_by_who
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.wording import joined, signed
from appliance.games.kit.year_zero.odds import percent
from appliance.games.roles import GM_OR_KIOSK, OWNER
from appliance.games.zero_engine.rules import (
    attacks,
    calls,
    contests,
    odds,
    phone_picks,
    pools,
    results,
    rolls,
    throws,
    turn_order,
)
from appliance.games.zero_engine.rules.dice import Pool
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state import events as e
from appliance.games.zero_engine.state.campaign import LastRolls
from appliance.games.zero_engine.state.sheets import Effect, Operative
from appliance.games.zero_engine.state.waiting_rolls import (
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
from appliance.games.zero_engine.tables.schema import EffectRule, Lever
from appliance.games.zero_engine.tables.vocabulary import (
    Attribute,
    Range,
    Reach,
    Skill,
    Track,
)
from appliance.games.zero_engine.ui.common import NOBODY, Decision, names, start_for_operative

HONOUR_SPENT = "Honour upheld"

registry = Registry[World, e.Event]()


def _whose_open_roll(world: World, _: Entries) -> str | None:
    return world.state.roll.intent.who if world.state.roll else None


def _whose_pick(world: World, entries: Entries) -> str | None:
    """A player rolls initiative only when asked, and names a thrown roll only if it is theirs."""
    who, roll = named_by_who(world, entries), world.state.roll
    if "initiative" in entries:
        return (
            who if "of" not in entries and phone_picks.owes_initiative(world.state, who) else None
        )
    if "of" not in entries:
        return who
    unnamed = roll is not None and roll.id == entries["of"] and roll.intent.task is None
    return who if unnamed and _whose_open_roll(world, entries) == who else None


@registry.action("roll", "Roll", by=OWNER, whose=_whose_pick, submit="Ready")
def pick(world: World, form: FormBuilder) -> Decision:
    """With `of`, it gives that earlier roll to the operative instead of waiting for a new one.

    The next in line begins their turn by picking an attack or a formula.
    """
    out, operative = start_for_operative(world, form)
    earlier = earlier_roll(world, form.given("of")) if form.has("of") else None
    if earlier is not None:
        out.reverse((*earlier.retraction, *earlier.refund))
    elif form.has("weapon") or form.has("formula"):
        begin_turn_if_next(out, form, operative.id)
    intent = ask_intent(out.world, form, operative)
    intent = ask_modifiers(out.world, form, ask_aim(out.world, form, intent))
    return _give(out, earlier, intent) if earlier else _call(out, form, intent)


@registry.action("repeat", "Roll again", by=OWNER)
def repeat(world: World, form: FormBuilder) -> Decision:
    out, operative = start_for_operative(world, form)
    last = world.state.habits.get(operative.id, LastRolls()).roll
    if last is None:
        raise Refusal(f"{operative.name} has not rolled yet.")
    last = calls.for_repeat(world, last)
    calls.check(world, last)
    return _call(out, form, calls.still_possible(world, last))


@registry.action("modify", "Modifiers", by=OWNER, submit="Ready")
def modify(world: World, form: FormBuilder) -> Decision:
    out, intent = _coming(world, form)
    return _call(out, form, ask_modifiers(out.world, form, intent))


@registry.action("aim", "Options", by=OWNER, submit="Ready")
def aim(world: World, form: FormBuilder) -> Decision:
    out, intent = _coming(world, form)
    return _call(out, form, ask_aim(out.world, form, intent))


@registry.action("show-off", "Show off", by=OWNER)
def show_off(world: World, form: FormBuilder) -> Decision:
    """Give up one more die for the cameras (§26)."""
    out, intent = _coming(world, form)
    bolder = intent.replace(showing_off=intent.showing_off + 1)
    if not can_show_off(out.world, intent):
        raise Refusal("There is no die left to give up.")
    if form.actor.is_player:
        phone_picks.call_for(out, bolder)
    else:
        out.add(e.Called(intent=bolder))
    out.sound = f"fanfare:{bolder.showing_off}"
    return out.outcome(f"{world.name(intent.who)} shows off ×{bolder.showing_off}", who=intent.who)


def can_show_off(world: World, intent: Intent) -> bool:
    base = pools.plan(world, intent).base
    return (
        not isinstance(intent.task, Save)
        and intent.showing_off < MOST_SHOWING_OFF
        and (base or 2) > 1
    )


@registry.action("skip", "Skip this roll", by=GM_OR_KIOSK)
def skip(world: World, form: FormBuilder) -> Decision:
    intent = calls.waiting(world)
    if intent is None:
        raise Refusal("No roll is waiting.")
    out = OutcomeBuilder(world, form.dice)
    out.add(e.Dismissed(key=intent.key))
    contests.score(out, intent, None)
    if ending := contests.verdict(out.world, intent):
        out.figure = (ending.text, "")
    return out.outcome(f"Not rolled: {calls.title(world, intent)}", who=intent.who)


@registry.action("unpick", "Cancel the pick", by=OWNER)
def unpick(world: World, form: FormBuilder) -> Decision:
    out, operative = start_for_operative(world, form)
    intent = phone_picks.cancel(out, operative.id)
    if intent is None:
        raise Refusal(f"{operative.name} has picked no roll.")
    return out.outcome(f"Not rolled: {calls.title(world, intent)}", who=operative.id)


@registry.action("disown", "Nobody's roll", by=GM_OR_KIOSK)
def disown(world: World, form: FormBuilder) -> Decision:
    roll = world.state.roll
    if roll is None:
        raise Refusal("No roll is open.")
    out = OutcomeBuilder(world, form.dice)
    out.reverse((*roll.retraction, *roll.refund))
    return _give(out, roll, Intent())


@registry.action("honour", "Code of Honor", by=OWNER, whose=_whose_open_roll)
def honour(world: World, form: FormBuilder) -> Decision:
    """Every die is thrown again, and nothing is paid twice (§11)."""
    roll = world.state.roll
    if roll is None or roll.intent.who is None or not can_reroll(world, roll):
        raise Refusal("Code of Honor cannot be used on this roll.")
    out = OutcomeBuilder(world, form.dice)
    out.reverse(roll.retraction)
    out.add_effect(
        roll.intent.who, HONOUR_SPENT, "Code of Honor is used up.", EffectRule(lasts="session")
    )
    return _call(out, form, roll.intent.replace(paid=True, source=Source.PICK))


def can_reroll(world: World, roll: e.Roll) -> bool:
    operative = world.state.operatives.get(roll.intent.who or "")
    if operative is None or roll.pushes or operative.one(Effect, HONOUR_SPENT):
        return False
    if calls.obstacle(world, roll.intent.replace(paid=True)):
        return False
    return any(talent.rerolls for talent in world.talents(operative).values())


def _call(out: OutcomeBuilder, form: FormBuilder, intent: Intent) -> Decision:
    calls.check(out.world, intent)
    form.preview(*preview(out.world, intent))
    call_for(out, form, intent)
    return out.outcome(calls.title(out.world, intent), who=intent.who)


def call_for(out: OutcomeBuilder, form: FormBuilder, intent: Intent) -> None:
    """A pick on a player's phone waits its turn. A reroll, like a kiosk's pick, comes next."""
    if form.actor.is_player and not intent.paid:
        phone_picks.call_for(out, intent)
    else:
        calls.call_for(out, intent)


def _give(out: OutcomeBuilder, roll: e.Roll, intent: Intent) -> Decision:
    """Stress dice that do not match the sheet are pointed out, never silently booked."""
    still_open = out.state.roll
    is_open = still_open is not None and still_open.id == roll.id
    if intent.plain and roll.pushes:
        raise Refusal("A pushed roll cannot be a save or initiative.")
    given = rolls.give(out, roll, intent)
    if not is_open:
        out.add(e.Claimed(id=roll.id))
        out.add(e.Rolled(roll=still_open) if still_open else e.Closed())
        out.notes += given.cost_notes + given.result_notes
    if intent.who is not None and not intent.plain:
        on_sheet, thrown = out.world.operative(intent.who).stress, Pool.of(roll.faces).stress
        if on_sheet != thrown and not roll.answers:
            out.note(f"Thrown with {thrown} Stress dice; the sheet says {on_sheet}")
    headline = rolls.headline(out.world, given)
    return out.outcome(headline, who=intent.who, amends_roll=is_open, subject=roll.id)


def begin_turn_if_next(out: OutcomeBuilder, form: FormBuilder, who: str) -> None:
    """A player's own pick does not, as the one before them may still want to push."""
    coming = turn_order.next_in_line(out.world)
    if coming is not None and coming[1].who == who and not form.actor.is_player:
        turn_order.next_turn(out)


def earlier_roll(world: World, id_: str) -> e.Roll:
    for roll in (world.state.roll, *world.state.strays):
        if roll is not None and roll.id == id_:
            return roll
    raise Refusal("That roll can no longer be given to anyone.")


def players_roll(world: World, who: str) -> Intent | None:
    """Return the roll that a player's phone changes: a waiting one, or their coming turn's."""
    upcoming = turn_order.upcoming(world)
    coming = upcoming[1] if upcoming and upcoming[1].who == who else None
    return phone_picks.own_roll(world, who) or coming


def _coming(world: World, form: FormBuilder) -> tuple[OutcomeBuilder, Intent]:
    """Return the waiting roll. Changing the next in line's attack begins their turn."""
    out = OutcomeBuilder(world, form.dice)
    if form.actor.is_player:
        intent = players_roll(world, form.actor.character)
    else:
        if not world.state.calls and turn_order.upcoming(world):
            turn_order.next_turn(out)
        intent = calls.waiting(out.world)
    if intent is None:
        raise Refusal("Pick an operative and a roll first.")
    form.title = calls.title(out.world, intent)
    return out, intent.replace(tapped=True)


MOST_MODIFIER = 9
MOST_SHOWING_OFF = 20


def ask_intent(world: World, form: FormBuilder, operative: Operative) -> Intent:
    """Read the roll that the button names. A weapon keeps the scope of its last shot."""
    task = _task(world, form, operative)
    last = calls.turn_of(world, operative.id)
    same_weapon = isinstance(task, Attack) and task == last.task
    return Intent(who=operative.id, task=task, levers=last.levers if same_weapon else ())


def _task(world: World, form: FormBuilder, operative: Operative) -> Task | None:
    if form.has("skill"):
        return SkillRoll(skill=form.choose("skill", "Skill", Skill))
    if form.has("attribute"):
        return AttributeRoll(attribute=form.choose("attribute", "Attribute", Attribute))
    if form.has("save"):
        return Save(track=form.choose("save", "Save", Track))
    if form.has("initiative"):
        skill = form.choose("initiative", "Initiative", turn_order.INITIATIVE_SKILLS)
        return Initiative(skill=skill)
    if form.has("weapon"):
        return _attack_with(world, operative, form.given("weapon"))
    if form.has("formula"):
        formula = form.given("formula")
        if formula not in operative.formulae or formula not in world.rules.formulae:
            raise Refusal(f"{operative.name} does not know {formula}.")
        return Casting(formula=formula, hostile=world.rules.formulae[formula].hostile)
    return None


def _attack_with(world: World, operative: Operative, weapon: str) -> Attack:
    """Repeat their last attack. With another weapon, only range and target are kept."""
    last = world.state.habits.get(operative.id, LastRolls()).attack
    calls.check(world, Intent(who=operative.id, task=Attack(weapon=weapon)))
    if last is None or not isinstance(last.task, Attack):
        return Attack(weapon=weapon)
    if last.task.weapon == weapon:
        return last.task
    return Attack(weapon=weapon, range=last.task.range, target=last.task.target)


def ask_aim(world: World, form: FormBuilder, intent: Intent) -> Intent:
    operative, intent = world.operative(intent.who), intent.replace(unaimed=False)
    if isinstance(intent.task, Attack):
        return intent.replace(task=_aimed_attack(world, form, operative, intent.task))
    if isinstance(intent.task, Casting):
        return intent.replace(task=_aimed_casting(world, form, operative, intent.task))
    return intent


def _aimed_attack(world: World, form: FormBuilder, operative: Operative, attack: Attack) -> Attack:
    weapon = world.weapons(operative)[attack.weapon].figures
    attack = attacks.fitted(world.rules, weapon, attack)
    if weapon.reach is Reach.RANGED:
        band = form.choose("range", "Range", Range, attack.range, pools.range_label)
        attack = attack.replace(range=band)
        if list(Range).index(attack.range) > list(Range).index(weapon.range):
            form.preview(f"Beyond this weapon's {weapon.range.label} range: the GM's call")
    if len(weapon.fire_modes) > 1 or form.has("mode"):
        attack = attack.replace(mode=form.choose("mode", "Mode", weapon.fire_modes, attack.mode))
    if len(weapon.shots) > 1:
        shots = form.pick("shots", "Shots", map(str, weapon.shots), str(attack.shots))
        attack = attack.replace(shots=int(shots))
    if len(rounds := attacks.ammunition(world.rules, weapon)) > 1:
        attack = attack.replace(ammo=form.choose("ammo", "Rounds", rounds, attack.ammo))
    others = _others(world, operative)
    usual = attack.target
    if weapon.area and usual not in others:
        usual = next((each.id for each in world.foes()), None)
    target = form.pick("target", "Target", {NOBODY: "Nobody"} | others, usual)
    near = {who: name for who, name in others.items() if weapon.area and who != target}
    caught = form.several("caught", "Also in the blast", near, attack.caught)
    return attack.replace(target=None if target == NOBODY else target, caught=caught)


def _aimed_casting(world: World, form: FormBuilder, caster: Operative, casting: Casting) -> Casting:
    formula = world.rules.formulae[casting.formula]
    if formula.attribute_dice:
        boosted = form.choose("boost", "Attribute", Attribute, casting.attribute, lambda a: a.short)
        casting = casting.replace(attribute=boosted)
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
    modifier = intent.modifier
    if not form.actor.is_player:  # The situation is the GM's to judge.
        modifier = form.number("modifier", "Situation", modifier, -MOST_MODIFIER, MOST_MODIFIER)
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
    head = joined(throws.pool_in_words(plan), percent(chance))
    return [head, *costs(world, intent), *itemised]


def costs(world: World, intent: Intent) -> list[str]:
    lines = [f"{flux} Flux"] if (flux := calls.flux_cost(world, intent)) else []
    if isinstance(intent.task, Attack) and not intent.paid:
        weapon = world.weapons(world.operative(intent.who))[intent.task.weapon].figures
        if tax := attacks.bullet_tax(world.rules, weapon, intent.task):
            lines.append(f"Bullet Tax {tax}c")
    return lines
