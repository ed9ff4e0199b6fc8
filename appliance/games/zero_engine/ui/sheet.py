"""Draws an operative's status row and their full sheet."""

from collections.abc import Iterator

from appliance.games.forms import Entries
from appliance.games.kit.action_registry import Registry
from appliance.games.kit.buttons import do, fill
from appliance.games.kit.wording import joined
from appliance.games.roles import WHOLE_TABLE, Actor
from appliance.games.views import Button, Do, Fill, Go, Page, Row, Section, Stat, Tone
from appliance.games.zero_engine.rules import clock
from appliance.games.zero_engine.rules.rolls import NOTORIETY
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state.events import Event, Kit
from appliance.games.zero_engine.state.sheets import CarriedWeapon, Dose, Effect, Injury, Operative
from appliance.games.zero_engine.tables.durations import every
from appliance.games.zero_engine.tables.vocabulary import BASE_FORM, Attribute, Skill
from appliance.games.zero_engine.ui import damage, people
from appliance.games.zero_engine.ui.common import (
    ON_PAPER,
    confirm_if_it_breaks,
    dice_in_words,
    flux_and_instability,
    phase_in_words,
    vitals,
)

registry = Registry[World, Event]()


def status(world: World, operative: Operative, actor: Actor) -> Row:
    doses = (f"{d.name} withdrawal" if d.withdrawing else d.name for d in operative.all(Dose))
    flags = {
        "Dead": operative.dead,
        "Dying": not operative.dead and any(injury.limit for injury in operative.all(Injury)),
        f"{operative.form} form": operative.form != BASE_FORM,
        "Out of ammo": any(weapon.dry for weapon in operative.all(CarriedWeapon)),
        f"Showing Off {operative.showing_off}": operative.showing_off >= NOTORIETY,
    }
    effects = (effect.name for effect in operative.all(Effect))
    tags = (*world.conditions(operative), *(tag for tag in flags if flags[tag]), *doses, *effects)
    buttons: tuple[Button, ...] = (
        Go(label="Roll for them", page=f"operative:{operative.id}", to_act=True),
        Fill(label="Ask a roll", action="gm/ask", entries={"who": (operative.id,)}),
        *(
            []
            if operative.on_paper
            else [Go(label="Damage", page=f"damage:{operative.id}", to_act=True)]
        ),
        do("Panic check", "panic", operative),
    )
    down = operative.dead or flags["Dying"] or world.empty_tracks(operative)
    return Row(
        title=operative.name,
        note=joined(operative.race or ON_PAPER, operative.package),
        stats=(*vitals(world, operative), *flux_and_instability(world, operative)),
        tags=tuple(dict.fromkeys(tags)),
        portrait=people.portrait(operative),
        tap=Go(label=operative.name, page=f"sheet:{operative.id}"),
        buttons=buttons if actor.is_gm and not operative.dead else (),
        tone=Tone.BAD if down else Tone.WARNING if world.conditions(operative) else Tone.PLAIN,
    )


@registry.page("sheet", by=WHOLE_TABLE)
def sheet(world: World, topic: str, actor: Actor) -> Page:
    operative = world.operative(topic)
    head = Section(
        stats=(*vitals(world, operative), *flux_and_instability(world, operative)),
        buttons=tuple(_buttons(world, operative)),
    )
    sections = [head]
    if troubles := tuple(_ailment_rows(world, operative)):
        sections.append(Section(title="Now", rows=troubles))
    if not operative.on_paper:
        sections += _ratings(world, operative)
    title = joined(operative.name, "dead" if operative.dead else operative.race, operative.package)
    return Page(title=title, sections=tuple(sections))


def _buttons(world: World, operative: Operative) -> Iterator[Button]:
    if operative.dead:
        yield fill("Revive", "revive", operative).replace(tone=Tone.GOOD)
    else:
        yield Go(label="Rolls", page=f"operative:{operative.id}", to_act=True)
    yield fill("Stress" if operative.on_paper else "Set Health, Stress…", "tracks", operative)
    yield Go(label="Conditions", page=f"conditions:{operative.id}", to_act=True)
    if not operative.on_paper:
        yield fill("Heal", "heal", operative)
    if not operative.on_paper or any(isinstance(item, Kit) for item in operative.items):
        yield Go(label="Kit", page=f"kit:{operative.id}")
    if not operative.on_paper:
        yield Go(label="Drugs", page=f"drugs:{operative.id}", to_act=True)
    if not operative.on_paper or operative.ledger:
        yield Go(label="Money", page=f"money:{operative.id}")
    yield Go(label="Edit", page=f"edit:{operative.id}", to_act=True)


def _ailment_rows(world: World, operative: Operative) -> Iterator[Row]:
    def end(label: str, key: str) -> Do | Fill:
        button = do(label, "end", operative, item=key)
        return confirm_if_it_breaks(damage.registry, world, button)

    for injury in operative.all(Injury):
        entries: Entries = {"who": operative.id, "injury": injury.name}
        care = (
            "Treated"
            if injury.limit
            else "Healer's care"
            if damage.can_be_tended(world, injury)
            else ""
        )
        treat = (Do(label=care, action="treat", entries=entries),) if care else ()
        when = f"Lethal: roll Stamina {every(injury.limit)}" if injury.limit else ""
        note = joined(when or clock.time_left(world.state, injury.until), injury.text)
        cause = injury.trigger
        trigger = (Do(label=cause.name, action="trigger", entries=entries),) if cause else ()
        buttons = (*trigger, *treat, end("Healed", injury.key))
        yield Row(title=injury.name, note=note, buttons=buttons, tone=Tone.BAD)
    for name in world.conditions(operative):
        known = world.rules.conditions.get(name)
        entries = {"who": operative.id, "condition": name, "on": False}
        yield Row(
            title=name,
            note=joined(dice_in_words(known.dice), known.text) if known else "",
            buttons=(Do(label="End", action="condition", entries=entries),),
            tone=Tone.WARNING,
        )
    for dose in operative.all(Dose):
        when = (
            "until a shift rest" if dose.withdrawing else clock.time_left(world.state, dose.until)
        )
        title = f"{dose.name} withdrawal" if dose.withdrawing else dose.name
        note = joined(phase_in_words(dose.phase), when)
        yield Row(title=title, note=note, buttons=(end("End", dose.key),))
    for effect in operative.all(Effect):
        does = dice_in_words(effect.does.dice) or effect.text
        note = joined(clock.time_left(world.state, effect.until), does)
        yield Row(
            title=effect.name,
            note=note,
            buttons=(*obey_or_defy_buttons(operative, effect), end("End", effect.key)),
        )


def obey_or_defy_buttons(operative: Operative, effect: Effect) -> Iterator[Do]:
    """Yield the buttons for an effect that gives its victim an order."""
    if label := effect.does.obedience:
        yield do(label, "end", operative, item=effect.key)
    if label := effect.does.defiance:
        yield do(label, "defy", operative, effect=effect.name).replace(tone=Tone.WARNING)


def _ratings(world: World, operative: Operative) -> list[Section]:
    attributes = (Stat(label=a.short, value=operative.attributes.get(a, 0)) for a in Attribute)
    fame = Stat(label="Showing Off", value=operative.showing_off)
    trained = (f"{s.label} {operative.skills[s]}" for s in Skill if operative.skills.get(s))
    talents = world.talents(operative).items()
    return [
        Section(title="Attributes", stats=(*attributes, fame)),
        Section(title="Skills", text=joined(*trained) or "None trained"),
        Section(title="Abilities", rows=tuple(Row(title=n, note=t.text) for n, t in talents)),
        *([Section(title="BPN", text=operative.bpn)] if operative.bpn else []),
    ]
