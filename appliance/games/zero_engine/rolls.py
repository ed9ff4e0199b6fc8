"""A roll's life: made, pushed, followed up, perhaps given to someone else (§1, §5, §26).

While a roll is open its consequences are provisional. It carries the events that take them back,
so a push or a change of hands is a reversal and then a fresh booking.
"""

from appliance.games.game import Ask, Purpose
from appliance.games.kit.rolling import Roller
from appliance.games.kit.wording import counted, signed
from appliance.games.values import Dice, Face, Kind
from appliance.games.views import Term
from appliance.games.zero_engine import attacks, calls, follow_ups, harm, pools, results
from appliance.games.zero_engine import events as e
from appliance.games.zero_engine.booking import Booking
from appliance.games.zero_engine.dice import (
    BANE,
    Pool,
    banes,
    is_locked,
    push_pool,
    stress_shown,
    successes,
)
from appliance.games.zero_engine.dues import Due
from appliance.games.zero_engine.intents import Attack, Initiative, Intent, Source
from appliance.games.zero_engine.names import Account
from appliance.games.zero_engine.rulebook import Weapon
from appliance.games.zero_engine.sheets import Effect, Operative
from appliance.games.zero_engine.state import State
from appliance.games.zero_engine.world import World

SPOKEN_MODIFIER = 3
"""Base dice that a throw may be off by, and still be taken as the GM's modifier."""
NOTORIETY = 20


def make(book: Booking, intent: Intent, faces: tuple[Face, ...], seed: int) -> e.Roll:
    book.add(e.Closed())
    if intent.who is not None:
        book.add(e.Dismissed(key=intent.key))
    if intent.source is Source.PICK and book.state.fight and book.state.fight.turn == intent.who:
        book.add(e.Dismissed(key=Source.TURN))
    roll_id = f"r{book.next_serial()}"
    _, earlier = book.take()
    return _book(book, e.Roll(id=roll_id, intent=intent, faces=faces, seed=seed), earlier)


def give(book: Booking, roll: e.Roll, intent: Intent) -> e.Roll:
    """Book a roll afresh, once it is reversed, as someone else's or for something else."""
    if intent.who is not None:
        calls.check(book.world, intent)
    return _book(book, roll.replace(intent=intent, terms=(), attribute=None, weapon=None))


def push(book: Booking, roll: e.Roll, faces: tuple[Face, ...]) -> e.Roll:
    book.reverse(roll.retraction)
    if roll.intent.who is not None:
        book.stress(roll.intent.who, 1, "for the push")
    refund, notes = book.take()
    pushed = roll.replace(
        faces=faces,
        pushes=roll.pushes + 1,
        refund=(*refund, *roll.refund),
        cost_notes=(*roll.cost_notes, *notes),
    )
    return _settle(book, pushed)


def follow_up(book: Booking, due: Due, answer: e.Answer) -> str:
    """Settle a due. If the open roll caused it, it becomes part of that roll."""
    headline = follow_ups.settle(book, due, answer)
    roll = book.state.roll
    if roll is not None and due.id.startswith(f"{roll.id}/"):
        retraction, notes = book.take()
        amended = roll.replace(
            answers=roll.answers | {due.id: answer},
            retraction=(*retraction, *roll.retraction),
            result_notes=(*roll.result_notes, *notes),
        )
        book.add(e.Rolled(roll=amended))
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
    about = ", ".join(
        filter(None, (world.name(roll.intent.who), calls.describe(world, roll.intent)))
    )
    return ": ".join(filter(None, (about, ", ".join(figures))))


def _can_push(world: World, roll: e.Roll) -> bool:
    """Once, or twice with the right specialty. A Bane after the first push ends it."""
    if roll.intent.plain or results.verdict(roll).backfires:
        return False
    operative = world.state.operatives.get(roll.intent.who or "")
    if operative is None:
        return roll.pushes == 0
    if operative.dead or any(effect.does.no_push for effect in operative.all(Effect)):
        return False
    twice = {talent.pushes_twice for talent in world.talents(operative).values()} - {None}
    # The tray does not know what a paper sheet's roll is for, so it takes the player's word.
    return roll.pushes < (2 if roll.attribute in twice or (twice and operative.on_paper) else 1)


def _book(book: Booking, roll: e.Roll, earlier: tuple[str, ...] = ()) -> e.Roll:
    book.cause = roll.id
    if roll.intent.plain:
        roll = roll.replace(faces=tuple(Face(value=face.value) for face in roll.faces))
    if roll.intent.who is not None:
        operative = book.world.operative(roll.intent.who)
        plan = pools.plan(book.world, roll.intent)
        task = roll.intent.task
        armed = book.world.weapons(operative)[task.weapon] if isinstance(task, Attack) else None
        weapon = armed.figures if armed else None
        difference = _difference(plan, Pool.of(roll.faces))
        for term in difference:
            book.note(f"{term.label}: {signed(term.amount)}")
        terms = (*plan.terms, *difference)
        roll = roll.replace(terms=terms, attribute=plan.attribute, weapon=weapon)
        if isinstance(task, Initiative):
            book.add(e.Dismissed(key=roll.intent.replace(source=Source.INITIATIVE, place=0).key))
        _pay(book, operative, roll.intent, plan, weapon)
        book.stress(operative.id, roll.pushes, "for the push")
    refund, notes = book.take()
    return _settle(book, roll.replace(refund=refund, cost_notes=(*earlier, *notes)))


def _difference(plan: pools.Plan, thrown: Pool) -> list[Term]:
    off = 0 if plan.base is None else thrown.base - plan.base
    label = "GM's modifier" if abs(off) <= SPOKEN_MODIFIER else "As thrown"
    return [Term(label=label, amount=off)] if off else []


def _pay(
    book: Booking, operative: Operative, intent: Intent, plan: pools.Plan, weapon: Weapon | None
) -> None:
    who = operative.id
    for effect in operative.all(Effect):
        if _is_used_up(book.state, effect, intent, plan):
            book.drop(who, effect)
    if intent.paid:
        return
    if flux := calls.flux_cost(book.world, intent):
        book.change(who, "flux_spent", flux)
        book.note(f"{flux} Flux spent")
    if weapon is not None and isinstance(intent.task, Attack):
        _fire(book, who, weapon, intent.task)
    if book.change(who, "showing_off", plan.shown_off):
        tally = operative.showing_off + plan.shown_off
        book.facts["showing_off"] = plan.shown_off
        book.note(f"Showing Off: career tally {tally}")
        if operative.showing_off < NOTORIETY <= tally:
            book.note(f"GM: {operative.name} is famous now. Send the bill")


def _is_used_up(state: State, effect: Effect, intent: Intent, plan: pools.Plan) -> bool:
    if effect.until.occasion == "next roll":
        return effect.name in intent.levers or pools.dice_for(effect.does.dice, plan.tags) != 0
    # Outside a fight there are no turns to count, so a round is over once they have acted.
    brief = effect.until.occasion == "next turn" or effect.until.round == state.round + 1
    return brief and state.fight is None and not intent.plain and not effect.does.condition


def _fire(book: Booking, who: str, weapon: Weapon, attack: Attack) -> None:
    """§15: charged once, hit or miss. A grenade is used up instead."""
    if weapon.thrown:
        harm.use_up(book, who, attack.weapon)
    elif tax := attacks.bullet_tax(book.world.rules, weapon, attack):
        fired = counted(attacks.rounds_fired(weapon, attack), "round")
        book.post(who, Account.BULLET_TAX, -tax, f"{fired}, {attack.weapon}")
        book.facts["bullet_tax"] = tax
        book.note(f"Bullet Tax {tax}c")


def _settle(book: Booking, roll: e.Roll) -> e.Roll:
    # The roll's own seed, so that an NPC's armour dice fall the same way after a push.
    book.cause, book.dice = roll.id, Roller(roll.seed)
    book.sound = (
        "good" if successes(roll.faces) >= results.needed(book.world, roll.intent.task) else "bad"
    )
    results.book_results(book, roll)
    book.break_the_fallen()
    _answer_again(book, roll)
    retraction, notes = book.take()
    roll = roll.replace(retraction=retraction, result_notes=notes)
    book.add(e.Rolled(roll=roll))
    return roll


def _answer_again(book: Booking, roll: e.Roll) -> None:
    """Follow-up dice that were already thrown for this roll stand."""
    for id_, answer in roll.answers.items():
        due = next((due for due in book.state.owed if due.id == id_), None)
        if due is not None and len(answer.faces) in (0, follow_ups.dice_for(due)):
            book.dice = Roller(answer.seed)
            follow_ups.settle(book, due, answer)
