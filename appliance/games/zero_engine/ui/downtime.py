"""Declares the end of a scene, rests and the passing of time."""

from collections.abc import Iterator

from appliance.games.forms import Entries
from appliance.games.kit.action_registry import Registry
from appliance.games.kit.buttons import do
from appliance.games.kit.digital_dice import Roller
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.wording import counted
from appliance.games.roles import GM_OR_KIOSK, SHARED_SCREENS, Actor
from appliance.games.views import Do, Fill, Go, Page, Row, Section, Tone
from appliance.games.zero_engine.rules import clock, recurring_stress, rolls
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state import events as e
from appliance.games.zero_engine.state.gm import StressShedNamed
from appliance.games.zero_engine.state.sheets import Dose, Effect, Injury, Operative
from appliance.games.zero_engine.tables import durations
from appliance.games.zero_engine.tables.vocabulary import BROKEN, MOST_STRESS, Track
from appliance.games.zero_engine.ui.common import (
    Decision,
    clock_entries,
    confirm_if_it_breaks,
    confirm_if_it_ends_a_fight,
    names,
    outcome_or_broken_warning,
    refuse_if_changed,
    refuse_if_time_passed,
)

UNITS = {
    "stretch": durations.STRETCH,
    "hour": durations.HOUR,
    "shift": durations.SHIFT,
    "day": durations.DAY,
    "week": durations.WEEK,
}
MOST_UNITS = 12

registry = Registry[World, e.Event]()


@registry.page("scene", by=SHARED_SCREENS)
def scene(world: World, topic: str, actor: Actor) -> Page:
    """List one screen of the rolls that belong to nobody and the conditions that linger."""
    state = world.state
    unowned = [roll for roll in (state.roll, *state.strays[::-1]) if roll and not roll.intent.who]
    strays = tuple(
        Row(
            title=rolls.headline(world, roll),
            note=" ".join(str(face.value) for face in roll.faces),
            tags=("Nobody's",),
            buttons=(Go(label="Whose roll?", page=f"give:{roll.id}", to_act=True),),
        )
        for roll in sorted(unowned, key=lambda roll: not roll.pushes)
        if world.squad
    )
    lingering = tuple(_lingering(world, each) for each in world.squad if _clearable(world, each))
    at = clock_entries(world)
    end = confirm_if_it_breaks(
        registry, world, Do(label="End the scene", action="end-scene", entries=at, tone=Tone.GOOD)
    )
    text = _what_ends(world) or ("" if strays or lingering else "No loose ends.")
    section = Section(text=text, buttons=(end,), rows=(*lingering, *strays))
    return Page(title="End of scene", sections=(section,))


def _what_ends(world: World) -> str:
    out = OutcomeBuilder(world, Roller(0))
    fight = ["The fight is over"] if world.state.fight else []
    clock.end_fight(out)
    clock.end_scene(out)
    notes = [*fight, *out.notes]
    return f"If the scene ends now: {'. '.join(notes)}." if notes else ""


def _clearable(world: World, operative: Operative) -> list[str]:
    """List the conditions that would outlast the scene, and that a tap can end."""
    passing = {name for name, each in world.rules.conditions.items() if each.ends == "scene"}
    passing -= {name for injury in operative.all(Injury) for name in injury.conditions}
    held = (name for name in world.conditions(operative) if name not in passing)
    return [name for name in held if name != BROKEN or not world.empty_tracks(operative)]


def _lingering(world: World, operative: Operative) -> Row:
    buttons = tuple(
        do(f"End {name}", "condition", operative, condition=name, on=False)
        for name in _clearable(world, operative)
    )
    return Row(title=operative.name, buttons=buttons, tone=Tone.WARNING)


@registry.action("end-scene", "End the scene", by=GM_OR_KIOSK)
def end_scene(world: World, form: FormBuilder) -> Decision:
    refuse_if_time_passed(world, form)
    out = OutcomeBuilder(world, form.dice)
    clock.end_scene(out)
    out.note("A new scene")
    return outcome_or_broken_warning(out, form, "The scene ends")


@registry.page("time", by=SHARED_SCREENS)
def time(world: World, topic: str, actor: Actor) -> Page:
    at = clock_entries(world)
    this_round: Entries = {"round": str(world.state.round)}
    rests = (
        Fill(label="Stretch rest", action="rest", entries=at | {"length": "stretch"}),
        Fill(label="Shift rest", action="rest", entries=at | {"length": "shift"}),
    )
    steps = (
        Do(label=_length(1, unit), action="pass-time", entries=at | {"unit": unit})
        for unit in UNITS
    )
    passing = (
        *([] if world.state.fight else [Do(label="A round", action="round", entries=this_round)]),
        *(
            confirm_if_it_ends_a_fight(registry, world, each, minutes)
            for each, minutes in zip(steps, UNITS.values(), strict=True)
        ),
        Fill(label="Longer…", action="pass-time", entries=at),
        Do(label="New session", action="new-session"),
    )
    sections = (
        Section(title="Rest", buttons=rests),
        Section(title="Let time pass", buttons=passing),
    )
    return Page(title=clock.time_of_day(world.state.minute), sections=sections)


def quick_rests(world: World) -> Iterator[Do | Fill]:
    """Yield the menu's buttons, with which everyone sheds the Stress that the GM last named."""
    at_risk = any(_time_can_hurt(world, each) for each in world.squad)
    for length, label in (("stretch", "Rest 10 min"), ("shift", "Rest a shift")):
        calm = world.state.gm.stress_shed.get(length, 0)
        button = Do(
            label=f"{label}, −{calm} Stress" if calm else label,
            action="rest",
            entries=clock_entries(world) | {"length": length},
        )
        # Trying the rest out is slow, and the menu is built for every view.
        yield confirm_if_it_breaks(registry, world, button) if at_risk else button


def _time_can_hurt(world: World, operative: Operative) -> bool:
    conditions = (world.rules.conditions.get(name) for name in world.conditions(operative))
    by_condition = any(each.harm for each in conditions if each)
    by_effect = any(effect.does.harm for effect in operative.all(Effect))
    return by_condition or by_effect or bool(operative.all(Dose))


@registry.action("rest", "Rest", by=GM_OR_KIOSK, submit="Rest")
def rest(world: World, form: FormBuilder) -> Decision:
    refuse_if_time_passed(world, form)
    length = form.pick("length", "Length", {"stretch": "Stretch, 10 min", "shift": "Shift, 6 h"})
    usual = world.state.gm.stress_shed.get(length, 0)
    calm = form.number("calm", "Stress shed", usual, 0, MOST_STRESS)
    resting = form.several("who", "Who rests", names(world.squad), names(world.squad))
    anxious = any(recurring_stress.needs_safe_rest(world.operative(who)) for who in resting)
    safe = anxious and length == "shift" and form.switch("safe", "Somewhere safe", default=True)
    out = OutcomeBuilder(world, form.dice)
    out.add(e.Closed())
    if calm != usual:
        out.add(StressShedNamed(length=length, stress=calm))
    clock.rest(out, resting, shift=length == "shift", calm=calm, safe=safe)
    if any(_is_wounded(out.world, out.world.operative(who)) for who in resting):
        out.notes.insert(0, "Rest heals no Health: that takes first aid or drugs")
    _show_the_time(out, f"After a {length} of rest")
    return outcome_or_broken_warning(out, form, f"A {length} of rest")


def _is_wounded(world: World, operative: Operative) -> bool:
    health = world.current(operative, Track.HEALTH)
    return not operative.on_paper and health < world.most(operative, Track.HEALTH)


@registry.action("pass-time", "Let time pass", by=GM_OR_KIOSK)
def pass_time(world: World, form: FormBuilder) -> Decision:
    refuse_if_time_passed(world, form)
    count = form.number("count", "How many", 1, 1, MOST_UNITS)
    unit = form.pick("unit", "Of", {unit: unit.title() for unit in UNITS})
    out = OutcomeBuilder(world, form.dice)
    out.add(e.Closed())
    clock.pass_time(out, count * UNITS[unit])
    passed = _length(count, unit)
    _show_the_time(out, f"{passed} later")
    return outcome_or_broken_warning(out, form, f"Time passes: {passed}")


def _length(count: int, unit: str) -> str:
    return counted(count * UNITS[unit], "minute") if unit == "stretch" else counted(count, unit)


def _show_the_time(out: OutcomeBuilder, note: str) -> None:
    """Show the time above the notes of what wore off, healed or was billed meanwhile."""
    day, _, hour = clock.time_of_day(out.state.minute).partition(", ")
    out.figure = (hour, day)
    out.note(note)


@registry.action("round", "A round passes", by=GM_OR_KIOSK)
def pass_round(world: World, form: FormBuilder) -> Decision:
    refuse_if_changed(form, "round", world.state.round, "The round")
    out = OutcomeBuilder(world, form.dice)
    out.add(e.Closed())
    clock.pass_round(out)
    out.note("A round passes")
    return out.outcome("A round passes")


@registry.action("new-session", "New session", by=GM_OR_KIOSK)
def new_session(world: World, form: FormBuilder) -> Decision:
    out = OutcomeBuilder(world, form.dice)
    clock.expire(out, lambda until: until.occasion == "session")
    out.note("A new session")
    return out.outcome("A new session")
