"""Critical injuries: calling for one, treating it, and death (§18, §25)."""

import math

from appliance.games.game import Refusal
from appliance.games.kit.actions import Actions
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.zero_engine import clock, harm
from appliance.games.zero_engine import events as e
from appliance.games.zero_engine.dues import InjuryDue
from appliance.games.zero_engine.names import BASE_FORM, Track
from appliance.games.zero_engine.sheets import Dose, Effect, Injury
from appliance.games.zero_engine.spans import Until
from appliance.games.zero_engine.touch.common import (
    Decided,
    begin,
    unless_it_breaks,
)
from appliance.games.zero_engine.world import World

actions = Actions[World, e.Event]()


@actions.add("critical", "Critical injury")
def critical(world: World, form: FormBuilder) -> Decided:
    book, operative = begin(world, form)
    track = Track(form.pick("track", "Table", {Track.HEALTH: "Physical", Track.RESOLVE: "Mental"}))
    book.owe(InjuryDue(who=operative.id, track=track))
    book.figure = ("d66", "Critical injury")
    book.note("The base die is the tens")
    return book.outcome(f"{operative.name}: critical injury called", who=operative.id)


@actions.add("treat", "Treat")
def treat(world: World, form: FormBuilder) -> Decided:
    """Treatment stops a lethal injury's clock. A Healer's care halves what is left (§11, §18)."""
    book, operative = begin(world, form)
    injury = operative.one(Injury, form.given("injury"))
    if injury is None:
        raise Refusal("That injury has healed.")
    if injury.limit is not None:
        book.put(operative.id, injury.replace(limit=None, due=Until()))
        for call in world.state.calls:
            if call.key == clock.survival(operative.id, injury).key:
                book.add(e.Dismissed(key=call.key))
        return book.outcome(f"{operative.name}: {injury.name} is treated", who=operative.id)
    if injury.until.minute is None or not can_be_tended(world, injury):
        raise Refusal("Only time can help now.")
    halved = math.ceil((world.state.minute + injury.until.minute) / 2)
    book.put(operative.id, injury.replace(until=Until(minute=halved), tended=True))
    return book.outcome(f"{operative.name}: {injury.name} is in a Healer's care", who=operative.id)


def can_be_tended(world: World, injury: Injury) -> bool:
    talents = (talent for each in world.squad for talent in world.talents(each).values())
    heals = injury.until.minute is not None and not injury.tended
    return heals and any(talent.halves_healing for talent in talents)


@actions.add("end", "End")
def end(world: World, form: FormBuilder) -> Decided:
    """An effect, a dose or an injury, ahead of its time."""
    book, operative = begin(world, form)
    item = next((each for each in operative.items if each.key == form.given("item")), None)
    match item:
        case Dose():
            clock.lapse(book, operative.id, item)
        case Injury():
            harm.cure(book, operative.id, item)
        case Effect():
            book.drop(operative.id, item)
        case _:
            raise Refusal("That is already over.")
    return unless_it_breaks(book, form, f"{operative.name}: {item.name} ends", operative.id)


@actions.add("die", "Record a death", submit="They die")
def die(world: World, form: FormBuilder) -> Decided:
    """A death is never booked without this tap (§18)."""
    book, operative = begin(world, form)
    cover = "LAD will bring them back." if operative.lad else "They have no LAD cover."
    form.preview(f"{operative.name} dies. {cover}")
    book.edit(operative.id, dead=True)
    for call in world.state.calls:
        if call.who == operative.id:
            book.add(e.Dismissed(key=call.key))
    for due in world.state.owed:
        if due.who == operative.id:
            book.add(e.Settled(id=due.id))
    book.add(e.Closed())
    book.note(f"{operative.name} is dead. {cover}")
    return book.outcome(f"{operative.name} dies", who=operative.id)


@actions.add("revive", "Back to life", submit="Revive")
def revive(world: World, form: FormBuilder) -> Decided:
    """§25: a new body, with none of the old one's troubles."""
    book, operative = begin(world, form)
    form.preview("Covered by LAD." if operative.lad else "No LAD cover: this is the GM's gift.")
    for item in operative.items:
        if isinstance(item, Dose | Effect | Injury):
            book.drop(operative.id, item)
    book.edit(operative.id, dead=False, conditions=(), form=BASE_FORM)
    book.edit(operative.id, wounds=0, strain=0, burning=0, stress=0, flux_spent=0, instability=0)
    return book.outcome(f"{operative.name} is back", who=operative.id)
