"""The end of a scene, rests and the clock."""

from appliance.games.forms import Entries
from appliance.games.kit.actions import Actions
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.pages import Pages
from appliance.games.kit.wording import counted
from appliance.games.values import Seat
from appliance.games.views import Do, Fill, Go, Page, Row, Section, Tone
from appliance.games.zero_engine import clock, rolls, spans
from appliance.games.zero_engine import events as e
from appliance.games.zero_engine.booking import Booking
from appliance.games.zero_engine.gm.asking import (
    clock_entries,
    refuse_if_changed,
    refuse_if_time_passed,
)
from appliance.games.zero_engine.names import BROKEN, MOST_STRESS
from appliance.games.zero_engine.sheets import Operative
from appliance.games.zero_engine.touch.common import Decided, guarded, names, unless_it_breaks
from appliance.games.zero_engine.world import World

UNITS = {
    "stretch": spans.STRETCH,
    "hour": spans.HOUR,
    "shift": spans.SHIFT,
    "day": spans.DAY,
    "week": spans.WEEK,
}
MOST_UNITS = 12

actions = Actions[World, e.Event]()
pages = Pages[World]()


@pages.add("scene")
def scene(world: World, topic: str, seat: Seat) -> Page:
    """One screen of the rolls that belong to nobody and the conditions that linger."""
    state = world.state
    unowned = [roll for roll in (state.roll, *state.strays[::-1]) if roll and not roll.intent.who]
    strays = tuple(
        Row(
            title=rolls.headline(world, roll),
            note=" ".join(str(face.value) for face in roll.faces),
            tags=("Nobody's",),
            buttons=(Go(label="Give to…", page=f"give:{roll.id}", to_act=True),),
        )
        for roll in sorted(unowned, key=lambda roll: not roll.pushes)
        if world.squad
    )
    lingering = tuple(_lingering(world, each) for each in world.squad if _clearable(world, each))
    at = clock_entries(world)
    end = guarded(
        actions, world, Do(label="End the scene", action="end-scene", entries=at, tone=Tone.GOOD)
    )
    text = "" if strays or lingering else "No loose ends."
    section = Section(text=text, buttons=(end,), rows=(*lingering, *strays))
    return Page(title="End of scene", sections=(section,))


def _clearable(world: World, operative: Operative) -> list[str]:
    held = world.conditions(operative)
    return [name for name in held if name != BROKEN or not world.empty_tracks(operative)]


def _lingering(world: World, operative: Operative) -> Row:
    buttons = tuple(
        Do(
            label=f"End {name}",
            action="condition",
            entries={"who": operative.id, "condition": name, "on": False},
        )
        for name in _clearable(world, operative)
    )
    return Row(title=operative.name, buttons=buttons, tone=Tone.WARNING)


@actions.add("end-scene", "End the scene")
def end_scene(world: World, form: FormBuilder) -> Decided:
    refuse_if_time_passed(world, form)
    book = Booking(world, form.dice)
    clock.end_scene(book)
    book.note("A new scene")
    return unless_it_breaks(book, form, "The scene ends")


@pages.add("time")
def time(world: World, topic: str, seat: Seat) -> Page:
    at = clock_entries(world)
    this_round: Entries = {"round": str(world.state.round)}
    rests = (
        Fill(label="Stretch rest", action="rest", entries=at | {"length": "stretch"}),
        Fill(label="Shift rest", action="rest", entries=at | {"length": "shift"}),
    )
    steps = (
        Do(label=f"1 {unit}", action="pass-time", entries=at | {"unit": unit}) for unit in UNITS
    )
    passing = (
        *([] if world.state.fight else [Do(label="A round", action="round", entries=this_round)]),
        *(guarded(actions, world, button) for button in steps),
        Fill(label="Longer…", action="pass-time", entries=at),
        Do(label="New session", action="new-session"),
    )
    sections = (
        Section(title="Rest", buttons=rests),
        Section(title="Let time pass", buttons=passing),
    )
    return Page(title=clock.time_of_day(world.state.minute), sections=sections)


@actions.add("rest", "Rest", submit="Rest")
def rest(world: World, form: FormBuilder) -> Decided:
    refuse_if_time_passed(world, form)
    length = form.pick("length", "Length", {"stretch": "Stretch, 10 min", "shift": "Shift, 6 h"})
    calm = form.number("calm", "Stress shed", 0, 0, MOST_STRESS)
    resting = form.several("who", "Who rests", names(world.squad), names(world.squad))
    book = Booking(world, form.dice)
    book.add(e.Closed())
    clock.rest(book, resting, shift=length == "shift", calm=calm)
    _show_the_time(book, f"After a {length} of rest")
    return unless_it_breaks(book, form, f"A {length} of rest")


@actions.add("pass-time", "Let time pass")
def pass_time(world: World, form: FormBuilder) -> Decided:
    refuse_if_time_passed(world, form)
    count = form.number("count", "How many", 1, 1, MOST_UNITS)
    unit = form.pick("unit", "Of", {unit: unit.title() for unit in UNITS})
    book = Booking(world, form.dice)
    book.add(e.Closed())
    clock.pass_time(book, count * UNITS[unit])
    passed = counted(count, unit, "stretches" if unit == "stretch" else "")
    _show_the_time(book, f"{passed} later")
    return unless_it_breaks(book, form, f"Time passes: {passed}")


def _show_the_time(book: Booking, note: str) -> None:
    """On the main screen, with whatever wore off, healed or was billed meanwhile."""
    day, _, hour = clock.time_of_day(book.state.minute).partition(", ")
    book.figure = (hour, day)
    book.note(note)


@actions.add("round", "A round passes")
def pass_round(world: World, form: FormBuilder) -> Decided:
    refuse_if_changed(form, "round", world.state.round, "The round")
    book = Booking(world, form.dice)
    book.add(e.Closed())
    clock.pass_round(book)
    book.note("A round passes")
    return book.outcome("A round passes")


@actions.add("new-session", "New session")
def new_session(world: World, form: FormBuilder) -> Decided:
    book = Booking(world, form.dice)
    clock.expire(book, lambda until: until.occasion == "session")
    book.note("A new session")
    return book.outcome("A new session")
