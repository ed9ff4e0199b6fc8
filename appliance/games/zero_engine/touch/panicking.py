"""Calling for a Panic check, and what a table's result leaves to be chosen (§7)."""

from appliance.games.game import Refusal
from appliance.games.kit.actions import Actions
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.zero_engine import events as e
from appliance.games.zero_engine import harm
from appliance.games.zero_engine.booking import Booking
from appliance.games.zero_engine.dues import PanicDue
from appliance.games.zero_engine.names import MOST_STRESS
from appliance.games.zero_engine.sheets import Effect
from appliance.games.zero_engine.touch.common import (
    Decided,
    begin,
    names,
)
from appliance.games.zero_engine.world import World

actions = Actions[World, e.Event]()


@actions.add("panic", "Panic check", submit="Call it")
def panic(world: World, form: FormBuilder) -> Decided:
    """The Panic button, or the GM's call (§7). With no operative, the Stress is entered."""
    book = Booking(world, form.dice)
    who = world.operative(form.given("who")).id if form.has("who") else None
    stress = 0 if who else form.number("stress", "Stress", 0, 0, MOST_STRESS)
    book.add(e.Alarmed(crisis=None))
    book.owe(PanicDue(who=who, stress=stress))
    book.figure = (f"+{world.operative(who).stress if who else stress}", "Panic check")
    book.note("One die + Stress: 7 or more is Panic")
    book.sound = "alarm"
    return book.outcome(": ".join(filter(None, (world.name(who), "Panic check called"))), who=who)


@actions.add("startle", "Who else takes Stress?", submit="Add Stress")
def startle(world: World, form: FormBuilder) -> Decided:
    """§7, rows 7 and 14. It causes no check."""
    crisis = _crisis(world)
    allies = names(tuple(each for each in world.squad if each.id != crisis.who))
    chosen = form.several("allies", "Allies", allies, allies)
    book = Booking(world, form.dice)
    for who in chosen:
        book.stress(who, crisis.allies_stress)
    _move_on(book, crisis.replace(allies_stress=0))
    return book.outcome(
        f"{crisis.name} spreads to {', '.join(map(world.name, chosen)) or 'nobody'}"
    )


@actions.add("upshot", "Choose")
def upshot(world: World, form: FormBuilder) -> Decided:
    crisis = _crisis(world)
    choices = {choice.name: choice for choice in crisis.choices}
    chosen = choices[form.pick("choice", crisis.name, list(choices))]
    book = Booking(world, form.dice)
    book.note(f"{chosen.name}: {chosen.text}")
    harm.suffer(book, crisis.who, chosen)
    _move_on(book, crisis.replace(choices=()))
    return book.outcome(f"{crisis.name}: {chosen.name}", who=crisis.who)


def _crisis(world: World) -> e.Crisis:
    if world.state.crisis is None:
        raise Refusal("That moment has passed.")
    return world.state.crisis


def _move_on(book: Booking, crisis: e.Crisis) -> None:
    book.add(e.Alarmed(crisis=crisis if crisis.choices or crisis.allies_stress else None))


@actions.add("defy", "Refuse")
def defy(world: World, form: FormBuilder) -> Decided:
    """§7, row 11."""
    book, operative = begin(world, form)
    effect = operative.one(Effect, form.given("effect"))
    if effect is None or effect.does.defiance is None:
        raise Refusal("There is nothing to refuse.")
    book.add(e.Alarmed(crisis=None))
    book.stress(operative.id, 1)
    return book.outcome(f"{operative.name}: {effect.does.defiance}, +1 Stress", who=operative.id)
