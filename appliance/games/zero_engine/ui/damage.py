"""Declares damage, healing, conditions, injuries and death (§6, §8, §16, §18, §25)."""

import math

from appliance.games.game import Refusal
from appliance.games.kit.action_registry import Registry
from appliance.games.kit.buttons import do, fill
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.roles import GM_OR_KIOSK, SHARED_SCREENS, Actor
from appliance.games.views import Go, Page, Row, Section, Tone
from appliance.games.zero_engine.rules import clock, harm, table_rows
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state import events as e
from appliance.games.zero_engine.state.sheets import Dose, Effect, Injury, Npc, Operative
from appliance.games.zero_engine.state.waiting_rolls import InjuryDue
from appliance.games.zero_engine.tables.durations import Until
from appliance.games.zero_engine.tables.vocabulary import BASE_FORM, BROKEN, Track
from appliance.games.zero_engine.ui.common import (
    Decision,
    outcome_or_broken_warning,
    start_for_operative,
    track_stat,
    visible,
)

MOST_DAMAGE = 40
MOST_AP = 10
QUICK_DAMAGE = range(1, 9)
QUICK_AP = range(5)

registry = Registry[World, e.Event]()


@registry.page("damage", by=SHARED_SCREENS)
def damage_page(world: World, topic: str, actor: Actor) -> Page:
    """One tap gives both amount and AP. With no topic, it asks who is hit."""
    if not topic:
        sheets = (*(each for each in world.squad if not each.on_paper), *world.foes(actor))
        buttons = tuple(Go(label=each.name, page=f"damage:{each.id}") for each in sheets)
        text = "" if buttons else "Nobody here has a Health track."
        return Page(title="Who is hit?", sections=(Section(text=text, buttons=buttons),))
    sheet = visible(world, topic, actor)

    def amounts(ap: int) -> Row:
        buttons = (
            do(str(amount), "damage", sheet, amount=amount, ap=ap) for amount in QUICK_DAMAGE
        )
        return Row(title=f"AP {ap}", buttons=tuple(buttons))

    others = (
        fill("Other damage…", "damage", sheet),
        fill("Heal", "heal", sheet).replace(tone=Tone.GOOD),
    )
    shown = actor.is_gm if isinstance(sheet, Npc) else not sheet.on_paper
    health = (track_stat(world, sheet, Track.HEALTH),) if shown else ()
    sections = (Section(stats=health, rows=tuple(map(amounts, QUICK_AP))), Section(buttons=others))
    return Page(title=f"Damage to {sheet.name}", sections=sections)


@registry.action("damage", "Damage", by=GM_OR_KIOSK, submit="Deal it")
def damage(world: World, form: FormBuilder) -> Decision:
    sheet = visible(world, form.given("who"), form.actor)
    form.title = f"Damage to {sheet.name}"
    amount = form.number("amount", "Damage", 2, 1, MOST_DAMAGE)
    ap = form.number("ap", "AP", 0, 0, MOST_AP)
    kinds = {"hit": "A hit", "ebb": "The Ebb", "direct": "Past armour"}
    if isinstance(sheet, Operative):
        kinds["resolve"] = "To Resolve"
    kind = form.pick("kind", "Kind", kinds)
    out = OutcomeBuilder(world, form.dice)
    out.figure = (str(amount), "damage")
    turn = world.state.fight.turn if world.state.fight else None
    if isinstance(sheet, Operative) and turn in world.state.npcs:
        # The GM rolled that NPC's attack behind the screen, so the next throw is the next turn's.
        out.add(e.TurnUsed(who=turn))
    if kind in ("hit", "ebb"):
        out.note(f"A hit at AP {ap}")
        harm.strike(out, sheet.id, amount, ap, ebb=kind == "ebb")
    else:
        harm.hurt(out, sheet.id, amount, Track.RESOLVE if kind == "resolve" else Track.HEALTH)
    return out.outcome(f"{amount} damage to {sheet.name}", who=sheet.id, secret=sheet.hidden)


@registry.action("heal", "Heal", by=GM_OR_KIOSK, submit="Heal")
def heal(world: World, form: FormBuilder) -> Decision:
    sheet = visible(world, form.given("who"), form.actor)
    form.title = f"Heal {sheet.name}"
    tracks = Track if isinstance(sheet, Operative) else (Track.HEALTH,)
    track = form.choose("track", "Track", tracks)
    amount = form.number("amount", "Points", 1, 1, MOST_DAMAGE)
    out = OutcomeBuilder(world, form.dice)
    out.heal(sheet.id, track, amount)
    form.preview(*out.notes)
    return out.outcome(out.notes[0], who=sheet.id, secret=sheet.hidden)


@registry.page("conditions", by=SHARED_SCREENS)
def conditions_page(world: World, topic: str, actor: Actor) -> Page:
    sheet = visible(world, topic, actor)
    held = world.conditions(sheet)
    buttons = tuple(
        do(
            f"End {name}" if name in held else name,
            "condition",
            sheet,
            condition=name,
            on=name not in held,
        ).replace(tone=Tone.BAD if name in held else Tone.PLAIN)
        for name in dict.fromkeys((*world.rules.conditions, *held))
    )
    return Page(title=f"Conditions: {sheet.name}", sections=(Section(buttons=buttons),))


@registry.action("condition", "Condition", by=GM_OR_KIOSK)
def condition(world: World, form: FormBuilder) -> Decision:
    sheet = visible(world, form.given("who"), form.actor)
    known = dict.fromkeys((*world.rules.conditions, *world.conditions(sheet)))
    name = form.pick("condition", "Condition", list(known))
    on = form.switch("on", "On", default=True)
    if name == BROKEN and not on and world.empty_tracks(sheet):
        raise Refusal(f"{sheet.name} is Broken until Health and Resolve are both above 0.")
    out = OutcomeBuilder(world, form.dice)
    out.mark(sheet.id, name, on)
    headline = f"{sheet.name} is {'' if on else 'no longer '}{name}"
    return out.outcome(headline, who=sheet.id, secret=sheet.hidden)


@registry.action("critical", "Critical injury", by=GM_OR_KIOSK)
def critical(world: World, form: FormBuilder) -> Decision:
    out, operative = start_for_operative(world, form)
    track = Track(form.pick("track", "Table", {Track.HEALTH: "Physical", Track.RESOLVE: "Mental"}))
    out.owe(InjuryDue(who=operative.id, track=track))
    out.figure = ("d66", "Critical injury")
    out.note("The base die is the tens")
    return out.outcome(f"{operative.name}: critical injury called", who=operative.id)


@registry.action("treat", "Treat", by=GM_OR_KIOSK)
def treat(world: World, form: FormBuilder) -> Decision:
    """Treatment stops a lethal injury's clock. A Healer's care halves what is left (§11, §18)."""
    out, operative = start_for_operative(world, form)
    injury = operative.one(Injury, form.given("injury"))
    if injury is None:
        raise Refusal("That injury has healed.")
    if injury.limit is not None:
        harm.stabilise(out, operative.id, injury)
        return out.outcome(f"{operative.name}: {injury.name} is treated", who=operative.id)
    if injury.until.minute is None or not can_be_tended(world, injury):
        raise Refusal("Only time can help now.")
    halved = math.ceil((world.state.minute + injury.until.minute) / 2)
    out.put(operative.id, injury.replace(until=Until(minute=halved), tended=True))
    return out.outcome(f"{operative.name}: {injury.name} is in a Healer's care", who=operative.id)


@registry.action("trigger", "Injury", by=GM_OR_KIOSK)
def trigger(world: World, form: FormBuilder) -> Decision:
    """Book what an injury costs on an occasion that only the players can see, such as running."""
    out, operative = start_for_operative(world, form)
    injury = operative.one(Injury, form.given("injury"))
    if injury is None or injury.trigger is None:
        raise Refusal("That injury has healed.")
    headline = f"{operative.name}: {injury.trigger.name} ({injury.name})"
    out.note(headline)
    table_rows.apply_row(out, operative.id, injury.trigger)
    return out.outcome(headline, who=operative.id)


def can_be_tended(world: World, injury: Injury) -> bool:
    talents = (talent for each in world.squad for talent in world.talents(each).values())
    heals = injury.until.minute is not None and not injury.tended
    return heals and any(talent.halves_healing for talent in talents)


@registry.action("end", "End", by=GM_OR_KIOSK)
def end(world: World, form: FormBuilder) -> Decision:
    """End an effect, a dose or an injury ahead of its time."""
    out, operative = start_for_operative(world, form)
    item = next((each for each in operative.items if each.key == form.given("item")), None)
    match item:
        case Dose():
            clock.end_dose(out, operative.id, item)
        case Injury():
            harm.cure(out, operative.id, item)
        case Effect():
            out.drop(operative.id, item)
        case _:
            raise Refusal("That is already over.")
    return outcome_or_broken_warning(out, form, f"{operative.name}: {item.name} ends", operative.id)


@registry.action("die", "Record a death", by=GM_OR_KIOSK, submit="They die")
def die(world: World, form: FormBuilder) -> Decision:
    """A death is never booked without this tap (§18)."""
    out, operative = start_for_operative(world, form)
    cover = "LAD will bring them back." if operative.lad else "They have no LAD cover."
    form.preview(f"{operative.name} dies. {cover}")
    out.edit(operative.id, dead=True)
    for call in world.state.calls:
        if call.who == operative.id:
            out.add(e.Dismissed(key=call.key))
    for due in world.state.owed:
        if due.who == operative.id:
            out.add(e.Settled(id=due.id))
    out.add(e.Closed())
    out.note(f"{operative.name} is dead. {cover}")
    return out.outcome(f"{operative.name} dies", who=operative.id)


@registry.action("revive", "Back to life", by=GM_OR_KIOSK, submit="Revive")
def revive(world: World, form: FormBuilder) -> Decision:
    """They get a new body, without the old one's wounds or effects (§25)."""
    out, operative = start_for_operative(world, form)
    form.preview("Covered by LAD." if operative.lad else "No LAD cover: this is the GM's gift.")
    for item in operative.items:
        if isinstance(item, Dose | Effect | Injury):
            out.drop(operative.id, item)
    out.edit(operative.id, dead=False, conditions=(), form=BASE_FORM)
    out.edit(operative.id, wounds=0, strain=0, burning=0, stress=0, flux_spent=0, instability=0)
    return out.outcome(f"{operative.name} is back", who=operative.id)
