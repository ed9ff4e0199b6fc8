"""Declares the call for a Panic check, and the choices that a table's result leaves (§7)."""

from appliance.games.forms import Entries
from appliance.games.game import Refusal
from appliance.games.kit.action_registry import Registry
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.wording import joined
from appliance.games.roles import GM_OR_KIOSK, OWNER
from appliance.games.zero_engine.rules import table_rows
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state import events as e
from appliance.games.zero_engine.state.sheets import Effect
from appliance.games.zero_engine.state.waiting_rolls import PanicDue
from appliance.games.zero_engine.tables.vocabulary import MOST_STRESS
from appliance.games.zero_engine.ui.common import Decision, names, start_for_operative
from appliance.games.zero_engine.ui.jams import weapon_in_hand

registry = Registry[World, e.Event]()


@registry.action("panic", "Panic check", by=GM_OR_KIOSK, submit="Call it")
def panic(world: World, form: FormBuilder) -> Decision:
    """Call for a Panic check (§7). With no operative, the Stress is entered."""
    out = OutcomeBuilder(world, form.dice)
    who = world.operative(form.given("who")).id if form.has("who") else None
    stress = 0 if who else form.number("stress", "Stress", 0, 0, MOST_STRESS)
    out.add(e.Alarmed(crisis=None))
    out.owe(PanicDue(who=who, stress=stress))
    out.figure = (f"+{world.operative(who).stress if who else stress}", "Panic check")
    out.note("One die + Stress: 7 or more is Panic")
    out.sound = "alarm"
    return out.outcome(joined(world.name(who), "Panic check called", by=": "), who=who)


@registry.action("startle", "Who else takes Stress?", by=GM_OR_KIOSK, submit="Add Stress")
def startle(world: World, form: FormBuilder) -> Decision:
    """Give allies the Stress of Panic rows 7 and 14, which causes no check (§7)."""
    crisis = _crisis(world)
    allies = names(each for each in world.squad if each.id != crisis.who)
    chosen = form.several("allies", "Allies", allies, allies)
    out = OutcomeBuilder(world, form.dice)
    for who in chosen:
        out.stress(who, crisis.allies_stress)
    _update_crisis(out, crisis.replace(allies_stress=0))
    return out.outcome(f"{crisis.name} spreads to {', '.join(map(world.name, chosen)) or 'nobody'}")


@registry.action("spread", "Who else is caught?", by=GM_OR_KIOSK, submit="Book it")
def spread(world: World, form: FormBuilder) -> Decision:
    """Book the part of a row that falls on bystanders (§12, §18)."""
    crisis = _crisis(world)
    if crisis.others is None:
        raise Refusal("That moment has passed.")
    around = names(each for each in world.squad if each.id != crisis.who) | names(world.foes())
    chosen = form.several("caught", "Caught", around)
    form.preview(crisis.others.text)
    out = OutcomeBuilder(world, form.dice)
    for who in chosen:
        out.note(f"{world.name(who)}: {crisis.others.name}")
        table_rows.apply_row(out, who, crisis.others)
    _update_crisis(out, crisis.replace(others=None))
    return out.outcome(f"{crisis.name} catches {', '.join(map(world.name, chosen)) or 'nobody'}")


def _whose_crisis(world: World, _: Entries) -> str | None:
    return world.state.crisis.who if world.state.crisis else None


@registry.action("upshot", "Choose", by=OWNER, whose=_whose_crisis)
def choose_result(world: World, form: FormBuilder) -> Decision:
    crisis = _crisis(world)
    choices = {choice.name: choice for choice in crisis.choices}
    chosen = choices[form.pick("choice", crisis.name, list(choices))]
    out = OutcomeBuilder(world, form.dice)
    out.note(f"{chosen.name}: {chosen.text}")
    table_rows.apply_row(out, crisis.who, chosen, weapon_in_hand(world, crisis.who))
    _update_crisis(out, crisis.replace(choices=()))
    return out.outcome(f"{crisis.name}: {chosen.name}", who=crisis.who)


def _crisis(world: World) -> e.Crisis:
    if world.state.crisis is None:
        raise Refusal("That moment has passed.")
    return world.state.crisis


def _update_crisis(out: OutcomeBuilder, crisis: e.Crisis) -> None:
    still_open = crisis.choices or crisis.allies_stress or crisis.others
    out.add(e.Alarmed(crisis=crisis if still_open else None))


@registry.action("defy", "Refuse", by=OWNER)
def defy(world: World, form: FormBuilder) -> Decision:
    """Refuse the order of Panic row 11, for 1 Stress (§7)."""
    out, operative = start_for_operative(world, form)
    effect = operative.one(Effect, form.given("effect"))
    if effect is None or effect.does.defiance is None:
        raise Refusal("There is nothing to refuse.")
    if _whose_crisis(world, {}) == operative.id or not form.actor.is_player:
        out.add(e.Alarmed(crisis=None))
    out.stress(operative.id, 1)
    return out.outcome(f"{operative.name}: {effect.does.defiance}, +1 Stress", who=operative.id)
