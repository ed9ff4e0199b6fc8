"""Declares the page and actions for the Vevaphon's forms (§12)."""

from appliance.games.game import Refusal
from appliance.games.kit.action_registry import Registry
from appliance.games.kit.buttons import do, fill
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.roles import GM_OR_KIOSK, OWNER, WHOLE_TABLE, Actor
from appliance.games.views import Page, Row, Section, Tone
from appliance.games.zero_engine.rules import phone_picks
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state import events as e
from appliance.games.zero_engine.state.waiting_rolls import InstabilityDue, MorphPanicDue
from appliance.games.zero_engine.tables.vocabulary import BASE_FORM
from appliance.games.zero_engine.ui.common import (
    Decision,
    confirm_if_it_breaks,
    flux_and_instability,
    morphs,
    outcome_or_broken_warning,
    start_for_operative,
)

MORPH_PANIC_FROM = 10
MOST_PENALTY = 30

registry = Registry[World, e.Event]()


@registry.page("morph", by=WHOLE_TABLE, personal=True)
def morph_page(world: World, topic: str, actor: Actor) -> Page:
    operative = world.operative(topic)
    rows = tuple(
        Row(title=name, note=morph.text, tags=("Now",), tone=Tone.GOOD)
        if name == operative.form
        else Row(
            title=name,
            note=morph.text or "Free, and needs no check",
            tap=confirm_if_it_breaks(
                registry,
                world,
                do(name, "morph", operative, form=name),
            ),
        )
        for name, morph in world.rules.forms.items()
    )
    panic = do("Morph Panic", "morph-panic", operative).replace(tone=Tone.BAD)
    check = fill("Instability check", "instability-check", operative)
    buttons = (check, panic) if operative.instability >= MORPH_PANIC_FROM else (check,)
    section = Section(stats=flux_and_instability(world, operative), buttons=buttons, rows=rows)
    return Page(title=f"Morph: {operative.name}", sections=(section,))


@registry.action("morph", "Morph", by=OWNER, submit="Shift")
def morph(world: World, form: FormBuilder) -> Decision:
    out, operative = start_for_operative(world, form)
    if not morphs(world, operative):
        raise Refusal("Only a Vevaphon can change form.")
    shape = form.pick(
        "form", "Form", [name for name in world.rules.forms if name != operative.form]
    )
    if form.actor.is_player:
        phone_picks.close_own_roll(out, operative.id)
    else:
        out.add(e.Closed())
    out.edit(operative.id, form=shape)
    out.note(f"{operative.name} is in {shape} form")
    if shape != BASE_FORM:
        out.change(operative.id, "instability", 1)
        out.owe(InstabilityDue(who=operative.id))
        out.figure = (f"+{out.world.operative(operative.id).instability}", "Instability")
    return outcome_or_broken_warning(out, form, f"{operative.name} shifts to {shape}", operative.id)


@registry.action("instability-check", "Instability check", by=GM_OR_KIOSK, submit="Call it")
def instability_check(world: World, form: FormBuilder) -> Decision:
    """The GM calls for this. Only its penalty can reach the table's rows above 18."""
    out, operative = start_for_operative(world, form)
    penalty = form.number("penalty", "Add to the roll", 0, 0, MOST_PENALTY)
    if not morphs(world, operative):
        raise Refusal("Only a Vevaphon has Instability.")
    out.add(e.Closed())
    out.owe(InstabilityDue(who=operative.id, penalty=penalty))
    out.figure = (f"+{operative.instability + penalty}", "Instability")
    out.note("One die + Instability: 7 or more has an effect")
    return out.outcome(f"{operative.name}: Instability check called", who=operative.id)


@registry.action("morph-panic", "Morph Panic", by=GM_OR_KIOSK)
def morph_panic(world: World, form: FormBuilder) -> Decision:
    out, operative = start_for_operative(world, form)
    if operative.instability < MORPH_PANIC_FROM:
        raise Refusal(f"Morph Panic comes at Instability {MORPH_PANIC_FROM} or more.")
    out.add(e.Alarmed(crisis=None))
    out.owe(MorphPanicDue(who=operative.id))
    out.figure = ("d6", "Morph Panic")
    out.note("A Panic check follows it")
    return out.outcome(f"{operative.name}: Morph Panic called", who=operative.id)
