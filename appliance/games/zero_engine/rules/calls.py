"""Calls for a roll, checks that it can be made, and names it."""

from appliance.games.game import Refusal
from appliance.games.kit.wording import joined
from appliance.games.zero_engine.rules import attacks, contests, pools
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state import events as e
from appliance.games.zero_engine.state.campaign import LastRolls
from appliance.games.zero_engine.state.waiting_rolls import (
    Attack,
    AttributeRoll,
    Casting,
    Initiative,
    Intent,
    Save,
    SkillRoll,
    Source,
)
from appliance.games.zero_engine.tables.vocabulary import Ammo, Mode, Skill


def call_for(out: OutcomeBuilder, intent: Intent) -> None:
    """Make a roll wait for its dice. A save with no dice fails there and then (§6)."""
    check(out.world, intent)
    operative = out.world.operative(intent.who)
    if intent.source is Source.PICK:
        out.add(e.Closed())
    if isinstance(intent.task, Save) and pools.plan(out.world, intent).base == 0:
        out.add(e.Dismissed(key=intent.key))
        out.figure = ("0", "dice: failed")
        out.note(f"{title(out.world, intent)} fails with no dice to throw")
        out.stress(operative.id, 1)
        contests.score(out, intent, 0)
    else:
        out.add(e.Called(intent=intent))


def dismiss_picks(out: OutcomeBuilder) -> None:
    """Drop every roll that was picked, at the kiosk or on a player's phone."""
    out.add(e.Dismissed(key=Source.PICK))
    for call in out.state.calls:
        if call.source is Source.PHONE:
            out.add(e.Dismissed(key=call.key))


def check(world: World, intent: Intent) -> None:
    """Raise `Refusal` if the roll cannot be made."""
    operative = world.operative(intent.who)
    if operative.dead:
        raise Refusal(f"{operative.name} is dead.")
    match intent.task:
        case Attack(weapon=name):
            weapon = world.weapons(operative).get(name)
            if weapon is None:
                raise Refusal(f"{operative.name} has no {name}.")
            if weapon.dry or weapon.broken:
                raise Refusal(f"{name} is {'broken' if weapon.broken else 'out of ammo'}.")
            if weapon.jammed:
                raise Refusal(f"{name} is jammed.")
        case Casting(formula=name) if name not in world.rules.formulae:
            raise Refusal(f"There is no formula {name}.")
    cost = flux_cost(world, intent)
    if cost > world.flux(operative):
        raise Refusal(f"That takes {cost} Flux, and {operative.name} has {world.flux(operative)}.")


def flux_cost(world: World, intent: Intent) -> int:
    if intent.paid:
        return 0
    cost = sum(lever.flux for lever in pools.pulled_levers(world, intent).values())
    if isinstance(intent.task, Casting):
        cost += world.rules.formulae[intent.task.formula].flux
    return cost


def obstacle(world: World, intent: Intent) -> str | None:
    try:
        check(world, intent)
    except Refusal as refusal:
        return str(refusal)
    return None


def still_possible(world: World, intent: Intent) -> Intent:
    """Return a roll that was called earlier, without what has become impossible since."""
    if obstacle(world, intent):
        return Intent(who=intent.who, source=intent.source)
    task = intent.task
    if has_lost_target(world, intent):
        if not world.foes() and intent.source is Source.TURN:
            return Intent(who=intent.who, source=intent.source)
        intent = intent.replace(unaimed=True)
    if isinstance(task, Attack):
        weapon = world.weapons(world.operative(intent.who))[task.weapon].figures
        target = task.target if _stands(world, task.target) else None
        caught = tuple(who for who in task.caught if _stands(world, who))
        task = attacks.fitted(world.rules, weapon, task).replace(target=target, caught=caught)
    elif isinstance(task, Casting):
        task = task.replace(targets=tuple(who for who in task.targets if _stands(world, who)))
    return intent.replace(task=task)


def targets_of(intent: Intent) -> tuple[str, ...]:
    match intent.task:
        case Attack(target=str(target)):
            return (target,)
        case Casting(targets=targets):
            return targets
        case _:
            return ()


def is_hostile(intent: Intent) -> bool:
    task = intent.task
    return isinstance(task, Attack) or (isinstance(task, Casting) and task.hostile)


def has_lost_target(world: World, intent: Intent) -> bool:
    targets = targets_of(intent) if is_hostile(intent) else ()
    return bool(targets) and not any(_stands(world, who) for who in targets)


def for_repeat(world: World, last: Intent) -> Intent:
    """Prepare an earlier roll to be made again. A scope stays on; a specialty does not."""
    if isinstance(last.task, Attack):
        last = last.replace(task=last.task.replace(caught=()))
    return last.replace(
        levers=tuple(name for name in last.levers if name in world.rules.levers),
        unaimed=is_hostile(last) and not targets_of(last),
    )


def turn_of(world: World, who: str) -> Intent:
    """Return the roll that a turn offers: their last attack, or one with their first weapon."""
    last = world.state.habits.get(who, LastRolls()).attack
    if last is None and world.foes() and not world.operative(who).on_paper:
        last = first_attack(world, Intent(who=who))
    return for_repeat(world, last or Intent(who=who)).replace(source=Source.TURN)


def first_attack(world: World, intent: Intent) -> Intent | None:
    """Return an attack with the first weapon that works. That is never a grenade."""
    weapons = sorted(
        world.weapons(world.operative(intent.who)).values(), key=lambda w: not w.equipped
    )
    attacks = (intent.replace(task=Attack(weapon=w.name)) for w in weapons if not w.figures.thrown)
    return next((each for each in attacks if not obstacle(world, each)), None)


def waiting(world: World) -> Intent | None:
    """Return the roll that the next throw answers, if one is called."""
    return still_possible(world, world.state.calls[0]) if world.state.calls else None


def _stands(world: World, who: str | None) -> bool:
    sheet = world.state.find(who)
    return sheet is not None and not world.is_out(sheet)


def short_name(intent: Intent) -> str:
    match intent.task:
        case SkillRoll(skill=skill):
            return skill.label
        case AttributeRoll(attribute=attribute):
            return attribute.label
        case Attack(weapon=name) | Casting(formula=name):
            return name
        case Save(track=track):
            return f"{track.label} save"
        case Initiative():
            return "Initiative"
        case None:
            return ""


def describe(world: World, intent: Intent) -> str:
    """Describe the roll, as in `CAF SMG, burst → Grunt 2`."""
    name = short_name(intent)
    match intent.task:
        case SkillRoll(against=str(injury)):
            return f"{name} to survive: {injury}"
        case SkillRoll(patient=str(patient)):
            return _aimed("First aid", [world.name(patient)])
        case SkillRoll(skill=Skill.STAMINA) if intent.source is Source.TURN:
            return f"{name} to act while Broken"
        case Initiative(skill=skill):
            return f"{name} ({skill.label})"
        case Attack() as attack:
            details = (
                attack.mode is not Mode.SINGLE and attack.mode.value,
                attack.shots > 1 and f"{attack.shots} shots",
                attack.ammo is not Ammo.STANDARD and attack.ammo.label,
            )
            name = ", ".join([name, *(detail for detail in details if detail)])
            return _aimed(name, [world.name(who) for who in (attack.target, *attack.caught)])
        case Casting(targets=targets):
            return _aimed(name, [world.name(who) for who in targets if who != intent.who])
        case _:
            return name


def title(world: World, intent: Intent) -> str:
    """Say whose roll it is, and what it is for."""
    return joined(world.name(intent.who), describe(world, intent), by=": ")


def _aimed(name: str, targets: list[str]) -> str:
    return joined(name, ", ".join(filter(None, targets)), by=" → ")
