"""Provides helpers for several forms and pages, the GM's among them."""

from collections.abc import Iterable, Mapping, Sized
from typing import Any, TypeVar

from appliance.games.forms import Entries
from appliance.games.game import Outcome, Refusal
from appliance.games.kit.action_registry import Registry
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.wording import joined, signed
from appliance.games.roles import TRAY, Actor
from appliance.games.views import Do, Fill, Stat, Tone
from appliance.games.zero_engine.rules.clock import time_of_day
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state.campaign import Sheet
from appliance.games.zero_engine.state.events import Event
from appliance.games.zero_engine.state.sheets import MOST_RATING, Npc, Operative
from appliance.games.zero_engine.tables.durations import SHIFT
from appliance.games.zero_engine.tables.schema import Armour, DiceBy, Drug, DrugPhase, Gear, Weapon
from appliance.games.zero_engine.tables.vocabulary import (
    MOST_INSTABILITY,
    MOST_STRESS,
    Attribute,
    Reach,
    Skill,
    Track,
    Trait,
)

Decision = Outcome[Any]
Rated = TypeVar("Rated", Attribute, Skill)

NOBODY = "nobody"
ON_PAPER = "On paper"
MOST_OPERATIVES = 24
_ANYWAY = "anyway"


def start_for_operative(world: World, form: FormBuilder) -> tuple[OutcomeBuilder, Operative]:
    """Return a new outcome, and the operative whom the button names."""
    operative = world.operative(form.given("who"))
    form.title = f"{form.title}: {operative.name}"
    return OutcomeBuilder(world, form.dice), operative


def visible(world: World, who: str, actor: Actor) -> Sheet:
    sheet = world.combatant(who)
    if sheet.hidden and not actor.is_gm:
        raise Refusal("They are not in this campaign.")
    return sheet


def names(sheets: Iterable[Sheet]) -> dict[str, str]:
    return {sheet.id: sheet.name for sheet in sheets}


def check_name(world: World, name: str, who: str | None = None) -> None:
    others = [each for each in world.state.operatives.values() if each.id != who]
    if not name:
        raise Refusal("An operative needs a name.")
    if any(each.name.casefold() == name.casefold() for each in others):
        raise Refusal(f"The squad already has a {name}.")
    # A refusal would give a hidden NPC away.
    if any(npc.name == name and not npc.hidden for npc in world.state.npcs.values()):
        raise Refusal(f"An NPC is called {name} already.")
    if len(others) >= MOST_OPERATIVES:
        raise Refusal(f"A campaign holds at most {MOST_OPERATIVES} operatives.")


def outcome_or_broken_warning(
    out: OutcomeBuilder, form: FormBuilder, headline: str, who: str | None = None
) -> Decision:
    """Finish the move, but first ask for consent if it would Break someone (§22)."""
    warnings = [
        f"{each.name} will be Broken: {track.label} 0." for each, track in out.emptied_tracks()
    ]
    form.preview(*warnings, *out.notes)
    if warnings and not form.switch(_ANYWAY, "Go ahead, and be Broken"):
        raise Refusal(" ".join(warnings))
    return out.outcome(headline, who=who)


def refuse_players_debt(before: World, out: OutcomeBuilder, form: FormBuilder) -> None:
    """Credit is the GM's to give, so a player's phone spends only what the operative has."""
    if form.actor.is_player and any(
        each.debt > before.operative(each.id).debt for each in out.world.squad
    ):
        credits = in_credits(before.operative(form.actor.character).credits)
        raise Refusal(f"You have {credits}, which is too little. Ask the GM to put it on credit.")


def confirm_if_it_breaks(registry: Registry[World, Event], world: World, button: Do) -> Do | Fill:
    """Return the button, or its form if the action would ask for that consent."""
    try:
        form = registry.offer(world, button.action, button.entries, TRAY)
    except Refusal:
        return button  # A tap on it says why it cannot be done.
    if all(field.name != _ANYWAY for field in form.fields):
        return button
    return Fill(label=button.label, action=button.action, entries=button.entries, tone=button.tone)


def confirm_if_it_ends_a_fight(
    registry: Registry[World, Event], world: World, button: Do, minutes: int
) -> Do | Fill:
    """Return a button that passes time, or its form if that would end a fight or Break someone."""
    if world.state.fight is not None and minutes >= SHIFT:
        return Fill(label=button.label, action=button.action, entries=button.entries)
    return confirm_if_it_breaks(registry, world, button)


def track_stat(world: World, sheet: Sheet, track: Track) -> Stat:
    now, most = world.current(sheet, track), world.most(sheet, track)
    tone = Tone.BAD if now == 0 else Tone.WARNING if now * 2 <= most else Tone.PLAIN
    return Stat(label=track.label, value=now, most=most, tone=tone)


def stress_stat(stress: int) -> Stat:
    tone = Tone.WARNING if stress * 2 >= MOST_STRESS else Tone.PLAIN
    return Stat(label="Stress", value=stress, most=MOST_STRESS, tone=tone)


def vitals(world: World, operative: Operative) -> tuple[Stat, ...]:
    tracks = () if operative.on_paper else Track
    return (stress_stat(operative.stress), *(track_stat(world, operative, each) for each in tracks))


def flux_and_instability(world: World, operative: Operative) -> tuple[Stat, ...]:
    stats = []
    if world.uses_ebb(operative):
        stats.append(
            Stat(label="Flux", value=world.flux(operative), most=world.most_flux(operative))
        )
    if morphs(world, operative):
        stats.append(Stat(label="Instability", value=operative.instability, most=MOST_INSTABILITY))
    return tuple(stats)


def morphs(world: World, operative: Operative) -> bool:
    race = world.race(operative)
    return race is not None and race.morphs


def dice_in_words(dice: DiceBy) -> str:
    labels = {each.value: each.short for each in Attribute}
    labels |= {Trait.ALL: "all dice", Trait.SKILLS: "all skills"}
    return ", ".join(f"{signed(by)} {labels.get(tag, tag.title())}" for tag, by in dice.items())


MOST_MODIFIER = 10


def squad_names(world: World) -> dict[str, str]:
    if not world.squad:
        raise Refusal("There is no operative in the squad yet.")
    return names(world.squad)


def known_npc(world: World, who: str, actor: Actor) -> Npc:
    """To the players, a hidden NPC is like one that does not exist."""
    for npc in world.known_npcs(actor):
        if npc.id == who:
            return npc
    raise Refusal("There is no such NPC.")


def ask_secret(form: FormBuilder, label: str, default: bool) -> bool:
    """Only the GM's phone is asked: what is made at the kiosk is made in plain sight."""
    return form.actor.is_gm and form.switch("secret", label, default)


def ask_ratings(
    form: FormBuilder, words: Iterable[Rated], now: Mapping[Rated, int], least: int = 0
) -> dict[Rated, int]:
    return {w: form.number(w, w.label, now.get(w, 0), least, MOST_RATING) for w in words}


def ask_modifier(form: FormBuilder) -> int:
    return form.number("modifier", "Modifier, in dice", 0, -MOST_MODIFIER, MOST_MODIFIER)


def refuse_if_changed(form: FormBuilder, name: str, now: str | int, what: str) -> None:
    form.expect(name, now, f"{what} has changed meanwhile, so nothing was done.")


def clock_entries(world: World) -> Entries:
    """Return the entries that let a button pass its time only once."""
    return {"at": time_of_day(world.state.minute)}


def refuse_if_time_passed(world: World, form: FormBuilder) -> None:
    refuse_if_changed(form, "at", time_of_day(world.state.minute), "The time")


def need_room(things: Sized, more: int, most: int, what: str) -> None:
    if len(things) + more > most:
        raise Refusal(f"A campaign holds at most {most} {what}. Remove some first.")


def in_credits(amount: int) -> str:
    return f"{amount:,}c".replace("-", "−")


def weapon_in_words(weapon: Weapon) -> str:
    return joined(
        f"DMG {weapon.damage}",
        f"AP {weapon.ap}" if weapon.ap else "",
        f"gear {signed(weapon.gear)}" if weapon.gear else "",
        weapon.range.label if weapon.reach is Reach.RANGED else "",
    )


def armour_in_words(armour: Armour) -> str:
    slow = f"initiative {signed(armour.initiative)}" if armour.initiative else ""
    return joined(f"Dice {armour.dice}", f"Auto {armour.auto}", slow)


def phase_in_words(phase: DrugPhase) -> str:
    figures = (
        (phase.health, "Health"),
        (phase.resolve, "Resolve"),
        (-phase.panic_reduction, "Panic"),
    )
    parts = [f"{signed(by)} {label}" for by, label in figures if by]
    return joined(*parts, dice_in_words(phase.dice), by=", ")


def drug_in_words(drug: Drug) -> str:
    return joined(
        f"Heals {drug.heals}" if drug.heals else "",
        f"−{drug.calms} Stress" if drug.calms else "",
        phase_in_words(drug.active),
        drug.lasts,
        f"then {phase_in_words(drug.withdrawal)}" if drug.withdrawal else "",
    )


def thing_in_words(thing: Weapon | Armour | Drug | Gear) -> str:
    match thing:
        case Weapon():
            modes = "/".join(thing.fire_modes) if len(thing.fire_modes) > 1 else ""
            return joined(weapon_in_words(thing), f"ROF {thing.rof}", modes, thing.calibre)
        case Armour():
            return armour_in_words(thing)
        case Drug():
            return drug_in_words(thing)
        case Gear():
            return thing.text
