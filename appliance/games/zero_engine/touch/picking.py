"""Saying who rolls what: before the throw, or after it."""

from appliance.games.game import Refusal
from appliance.games.kit.actions import Actions
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.zero_engine import calls, combat, pools, rolls
from appliance.games.zero_engine import events as e
from appliance.games.zero_engine.booking import Booking
from appliance.games.zero_engine.dice import Pool
from appliance.games.zero_engine.intents import (
    Intent,
    Save,
    Source,
)
from appliance.games.zero_engine.rulebook import Lasting
from appliance.games.zero_engine.sheets import Effect
from appliance.games.zero_engine.state import Habit
from appliance.games.zero_engine.touch import roll_form
from appliance.games.zero_engine.touch.common import Decided, begin
from appliance.games.zero_engine.world import World

HONOUR_SPENT = "Honour upheld"

actions = Actions[World, e.Event]()


@actions.add("roll", "Roll", submit="Ready")
def pick(world: World, form: FormBuilder) -> Decided:
    """With `of`, it gives that earlier roll to the operative instead of waiting for a new one.

    The next in line begins their turn by picking an attack or a formula.
    """
    book, operative = begin(world, form)
    earlier = _earlier_roll(world, form.given("of")) if form.has("of") else None
    if earlier is not None:
        book.reverse((*earlier.retraction, *earlier.refund))
    elif (form.has("weapon") or form.has("formula")) and _is_next(world, operative.id):
        combat.next_turn(book)
    intent = roll_form.ask_intent(book.world, form, operative)
    intent = roll_form.ask_modifiers(book.world, form, roll_form.ask_aim(book.world, form, intent))
    return _give(book, earlier, intent) if earlier else _call(book, form, intent)


@actions.add("repeat", "Roll again")
def repeat(world: World, form: FormBuilder) -> Decided:
    book, operative = begin(world, form)
    last = world.state.habits.get(operative.id, Habit()).roll
    if last is None:
        raise Refusal(f"{operative.name} has not rolled yet.")
    last = calls.habitual(world, last)
    calls.check(world, last)
    return _call(book, form, calls.as_things_stand(world, last))


@actions.add("modify", "Modifiers", submit="Ready")
def modify(world: World, form: FormBuilder) -> Decided:
    book, intent = _coming(world, form)
    return _call(book, form, roll_form.ask_modifiers(book.world, form, intent))


@actions.add("aim", "Aim", submit="Ready")
def aim(world: World, form: FormBuilder) -> Decided:
    book, intent = _coming(world, form)
    return _call(book, form, roll_form.ask_aim(book.world, form, intent))


@actions.add("show-off", "Show off")
def show_off(world: World, form: FormBuilder) -> Decided:
    """§26."""
    book, intent = _coming(world, form)
    bolder = intent.replace(showing_off=intent.showing_off + 1)
    if not can_show_off(book.world, intent):
        raise Refusal("There is no die left to give up.")
    book.add(e.Called(intent=bolder))
    book.sound = f"fanfare:{bolder.showing_off}"
    return book.outcome(f"{world.name(intent.who)} shows off ×{bolder.showing_off}", who=intent.who)


def can_show_off(world: World, intent: Intent) -> bool:
    base = pools.plan(world, intent).base
    return (
        not isinstance(intent.task, Save)
        and intent.showing_off < roll_form.MOST_SHOWING_OFF
        and (base or 2) > 1
    )


@actions.add("skip", "Skip this roll")
def skip(world: World, form: FormBuilder) -> Decided:
    intent = calls.waiting(world)
    if intent is None:
        raise Refusal("No roll is waiting.")
    book = Booking(world, form.dice)
    book.add(e.Dismissed(key=intent.key))
    return book.outcome(f"Not rolled: {calls.title(world, intent)}", who=intent.who)


@actions.add("disown", "Nobody's roll")
def disown(world: World, form: FormBuilder) -> Decided:
    roll = world.state.roll
    if roll is None:
        raise Refusal("No roll is open.")
    book = Booking(world, form.dice)
    book.reverse((*roll.retraction, *roll.refund))
    return _give(book, roll, Intent())


@actions.add("honour", "Code of Honor")
def honour(world: World, form: FormBuilder) -> Decided:
    """§11: every die is thrown again, and nothing is paid twice."""
    roll = world.state.roll
    if roll is None or roll.intent.who is None or not can_reroll(world, roll):
        raise Refusal("Code of Honor cannot be used on this roll.")
    book = Booking(world, form.dice)
    book.reverse(roll.retraction)
    book.begin(roll.intent.who, HONOUR_SPENT, "Code of Honor is used up.", Lasting(lasts="session"))
    return _call(book, form, roll.intent.replace(paid=True, source=Source.PICK))


def can_reroll(world: World, roll: e.Roll) -> bool:
    operative = world.state.operatives.get(roll.intent.who or "")
    if operative is None or roll.pushes or operative.one(Effect, HONOUR_SPENT):
        return False
    if calls.obstacle(world, roll.intent.replace(paid=True)):
        return False
    return any(talent.rerolls for talent in world.talents(operative).values())


def _call(book: Booking, form: FormBuilder, intent: Intent) -> Decided:
    calls.check(book.world, intent)
    form.preview(*roll_form.preview(book.world, intent))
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


def _is_next(world: World, who: str) -> bool:
    coming = combat.next_in_line(world)
    return coming is not None and coming[1].who == who


def _earlier_roll(world: World, id_: str) -> e.Roll:
    for roll in (world.state.roll, *world.state.strays):
        if roll is not None and roll.id == id_:
            return roll
    raise Refusal("That roll can no longer be given to anyone.")


def _coming(world: World, form: FormBuilder) -> tuple[Booking, Intent]:
    """The waiting roll. Changing the next in line's attack begins their turn."""
    book = Booking(world, form.dice)
    if not world.state.calls and combat.upcoming(world):
        combat.next_turn(book)
    intent = calls.waiting(book.world)
    if intent is None:
        raise Refusal("Pick an operative and a roll first.")
    form.title = calls.title(book.world, intent)
    return book, intent.replace(tapped=True)
