"""Makes a roll, pushes it, adds its follow-ups, or gives it to someone else (§1, §5, §26).

While a roll is open its consequences are provisional. It carries the events that take them back,
so a push or a change of hands is a reversal and then a fresh booking.
"""

from appliance.games.game import Ask, Purpose
from appliance.games.kit.digital_dice import Roller
from appliance.games.kit.wording import counted, joined, signed
from appliance.games.values import Dice, Face, Kind
from appliance.games.views import Term
from appliance.games.zero_engine.rules import attacks, calls, follow_ups, pools, results
from appliance.games.zero_engine.rules.dice import (
    BANE,
    RULE_SET,
    Pool,
    banes,
    is_locked,
    push_pool,
    stress_shown,
    successes,
)
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state import events as e
from appliance.games.zero_engine.state import waiting_rolls
from appliance.games.zero_engine.state.campaign import State
from appliance.games.zero_engine.state.sheets import CarriedWeapon, Effect, Operative
from appliance.games.zero_engine.state.waiting_rolls import Attack, Due, Initiative, Intent, Source
from appliance.games.zero_engine.tables.schema import Weapon
from appliance.games.zero_engine.tables.vocabulary import BROKEN, Account

SPOKEN_MODIFIER = 3
"""A throw may be off by this many base dice, and still be taken as the GM's modifier."""
NOTORIETY = 20


def make(out: OutcomeBuilder, intent: Intent, faces: tuple[Face, ...], seed: int) -> e.Roll:
    out.add(e.Closed())
    if intent.who is not None:
        out.add(e.Dismissed(key=intent.key))
    if intent.source is Source.PICK and out.state.fight and out.state.fight.turn == intent.who:
        out.add(e.Dismissed(key=Source.TURN))
    roll_id = f"r{out.next_serial()}"
    _, earlier = out.checkpoint()
    return _record(out, e.Roll(id=roll_id, intent=intent, faces=faces, seed=seed), earlier)


def give(out: OutcomeBuilder, roll: e.Roll, intent: Intent) -> e.Roll:
    """Book a roll afresh, once it is reversed, as someone else's or for something else."""
    if intent.who is not None:
        calls.check(out.world, intent)
    return _record(out, roll.replace(intent=intent, terms=(), attribute=None, weapon=None))


def push(out: OutcomeBuilder, roll: e.Roll, faces: tuple[Face, ...]) -> e.Roll:
    out.reverse(roll.retraction)
    if roll.intent.who is not None:
        pusher = out.world.operative(roll.intent.who)
        out.stress(pusher.id, pools.stress_per_push(out.world, pusher), "for the push")
    refund, notes = out.checkpoint()
    pushed = roll.replace(
        faces=faces,
        pushes=roll.pushes + 1,
        refund=(*refund, *roll.refund),
        cost_notes=(*roll.cost_notes, *notes),
    )
    return _settle(out, pushed)


def follow_up(out: OutcomeBuilder, due: Due, answer: e.Answer) -> str:
    """Settle a due. If the open roll caused it, it becomes part of that roll."""
    headline = follow_ups.settle(out, due, answer)
    roll = out.state.roll
    if roll is not None and due.id.startswith(f"{roll.id}/"):
        retraction, notes = out.checkpoint()
        out.health_lost.update(roll.health_lost)
        amended = roll.replace(
            health_lost=dict(out.health_lost),
            answers=roll.answers | {due.id: answer},
            retraction=(*retraction, *roll.retraction),
            result_notes=(*roll.result_notes, *notes),
        )
        out.add(e.Rolled(roll=amended))
    return headline


def push_ask(world: World, roll: e.Roll) -> Ask | None:
    if not _can_push(world, roll):
        return None
    loose = Pool.of(face for face in roll.faces if not is_locked(face))
    thrown = push_pool(roll.faces, stress_of(world, roll))
    if thrown == Pool(0):
        return None
    steps = (
        f"pick up {str(loose).replace('+', 'and')}" if loose != Pool(0) else "",
        "add 1 Stress die" if thrown.stress > loose.stress else "",
    )
    return Ask(
        id=f"{roll.id}/push-{roll.pushes + 1}",
        purpose=Purpose.AGAIN,
        title="Push again" if roll.pushes else "Push",
        prompt="To push: " + ", ".join(filter(None, steps)),
        dice=dice_of(thrown),
        keep=tuple(index for index, face in enumerate(roll.faces) if is_locked(face)),
        confirm_on=(Face(value=BANE, kind=Kind.STRESS),),
    )


def dice_of(pool: Pool) -> tuple[Dice, ...]:
    counts = ((pool.base, Kind.BASE), (pool.stress, Kind.STRESS))
    return tuple(Dice(count=count, kind=kind) for count, kind in counts if count)


def stress_of(world: World, roll: e.Roll) -> int:
    operative = world.state.operatives.get(roll.intent.who or "")
    return operative.stress if operative else stress_shown(roll.faces)


def headline(world: World, roll: e.Roll) -> str:
    figures = [counted(successes(roll.faces), "success", "successes")]
    if isinstance(task := roll.intent.task, Initiative):
        figures = [f"score {results.initiative_score(world, roll, task.skill)}"]
    if banes(roll.faces):
        figures.append(counted(banes(roll.faces), "Bane"))
    if roll.pushes:
        figures.append("pushed twice" if roll.pushes > 1 else "pushed")
    about = joined(world.name(roll.intent.who), calls.describe(world, roll.intent), by=", ")
    return joined(about, ", ".join(figures), by=": ")


def _can_push(world: World, roll: e.Roll) -> bool:
    """One push is allowed, or two with the right specialty. A pushed Bane ends it."""
    if roll.intent.plain or results.result_of(roll).backfires:
        return False
    operative = world.state.operatives.get(roll.intent.who or "")
    if operative is None:
        return roll.pushes < RULE_SET.push.limit
    if operative.dead or pools.forbids_push(operative, roll.intent.task):
        return False
    twice = {talent.pushes_twice for talent in world.talents(operative).values()} - {None}
    # The tray does not know what a paper sheet's roll is for, so it takes the player's word.
    specialist = roll.attribute in twice or bool(twice and operative.on_paper)
    return roll.pushes < RULE_SET.push.limit + specialist


def _record(out: OutcomeBuilder, roll: e.Roll, earlier: tuple[str, ...] = ()) -> e.Roll:
    out.cause = roll.id
    if roll.intent.plain:
        roll = roll.replace(faces=tuple(Face(value=face.value) for face in roll.faces))
    if roll.intent.who is not None:
        operative = out.world.operative(roll.intent.who)
        plan = pools.plan(out.world, roll.intent)
        task = roll.intent.task
        armed = out.world.weapons(operative)[task.weapon] if isinstance(task, Attack) else None
        weapon = armed.figures if armed else None
        difference = _difference(plan, Pool.of(roll.faces))
        for term in difference:
            out.note(f"{term.label}: {signed(term.amount)}")
        terms = (*plan.terms, *difference)
        roll = roll.replace(terms=terms, attribute=plan.attribute, weapon=weapon)
        if isinstance(task, Initiative):
            out.add(e.Dismissed(key=roll.intent.replace(source=Source.INITIATIVE, place=0).key))
        _pay(out, operative, roll.intent, plan, weapon)
        cost = roll.pushes * pools.stress_per_push(out.world, operative)
        out.stress(operative.id, cost, "for the push")
    refund, notes = out.checkpoint()
    return _settle(out, roll.replace(refund=refund, cost_notes=(*earlier, *notes)))


def _difference(plan: pools.PoolPlan, thrown: Pool) -> list[Term]:
    off = 0 if plan.base is None else thrown.base - plan.base
    label = "GM's modifier" if abs(off) <= SPOKEN_MODIFIER else "As thrown"
    return [Term(label=label, amount=off)] if off else []


def _pay(
    out: OutcomeBuilder,
    operative: Operative,
    intent: Intent,
    plan: pools.PoolPlan,
    weapon: Weapon | None,
) -> None:
    who = operative.id
    for effect in operative.all(Effect):
        if _is_used_up(out.state, effect, intent, plan):
            out.drop(who, effect)
    if intent.paid:
        return
    if flux := calls.flux_cost(out.world, intent):
        out.change(who, "flux_spent", flux)
        out.note(f"{flux} Flux spent")
    if weapon is not None and isinstance(intent.task, Attack):
        _fire(out, who, weapon, intent.task)
    if out.change(who, "showing_off", plan.shown_off):
        tally = operative.showing_off + plan.shown_off
        out.facts["showing_off"] = plan.shown_off
        out.note(f"Showing Off: career tally {tally}")
        if operative.showing_off < NOTORIETY <= tally:
            out.note(f"GM: {operative.name} is famous now. Send the bill")


def _is_used_up(state: State, effect: Effect, intent: Intent, plan: pools.PoolPlan) -> bool:
    if effect.until.occasion == "next roll":
        return effect.name in intent.levers or pools.dice_for(effect.does.dice, plan.tags) != 0
    # Outside a fight there are no turns to count, so a round is over once they have acted.
    brief = effect.until.occasion == "next turn" or effect.until.round == state.round + 1
    return brief and state.fight is None and not intent.plain and effect.does.condition != BROKEN


def _fire(out: OutcomeBuilder, who: str, weapon: Weapon, attack: Attack) -> None:
    """Charge the Bullet Tax once, hit or miss (§15). A grenade is used up instead."""
    if weapon.thrown:
        out.use_one(who, CarriedWeapon, attack.weapon)
    elif tax := attacks.bullet_tax(out.world.rules, weapon, attack):
        fired = counted(attacks.rounds_fired(weapon, attack), "round")
        out.post(who, Account.BULLET_TAX, -tax, f"{fired}, {attack.weapon}")
        out.facts["bullet_tax"] = tax
        out.note(f"Bullet Tax {tax}c")


def _settle(out: OutcomeBuilder, roll: e.Roll) -> e.Roll:
    # The roll's own seed, so that an NPC's armour dice fall the same way after a push.
    out.cause, out.dice = roll.id, Roller(roll.seed)
    out.sound = (
        "good" if successes(roll.faces) >= results.needed(out.world, roll.intent.task) else "bad"
    )
    out.health_lost.clear()
    results.apply_results(out, roll)
    out.owe_criticals()
    _answer_again(out, roll)
    retraction, notes = out.checkpoint()
    roll = roll.replace(retraction=retraction, result_notes=notes)
    roll = roll.replace(damage=out.damage, health_lost=dict(out.health_lost))
    out.add(e.Rolled(roll=roll))
    return roll


def _answer_again(out: OutcomeBuilder, roll: e.Roll) -> None:
    """Follow-up dice that were already thrown for this roll stand."""
    for id_, answer in roll.answers.items():
        due = next((due for due in out.state.owed if due.id == id_), None)
        if due is not None and len(answer.faces) in (0, waiting_rolls.dice_for(due)):
            out.dice = Roller(answer.seed)
            follow_ups.settle(out, due, answer)
