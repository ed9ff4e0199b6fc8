"""Damage, healing, conditions, Panic and injuries."""

import math

from appliance.games.forms import Entries
from appliance.games.game import Refusal
from appliance.games.kit.actions import Actions
from appliance.games.kit.filling import Filling
from appliance.games.kit.pages import Pages
from appliance.games.values import Seat
from appliance.games.views import Do, Fill, Go, Page, Row, Section, Tone
from appliance.games.zero_engine import clock, harm
from appliance.games.zero_engine import events as e
from appliance.games.zero_engine.booking import Booking
from appliance.games.zero_engine.dues import InjuryDue, PanicDue
from appliance.games.zero_engine.names import BROKEN, MOST_STRESS, Track
from appliance.games.zero_engine.sheets import Dose, Effect, Injury, Npc, Operative
from appliance.games.zero_engine.spans import Until
from appliance.games.zero_engine.state import altered
from appliance.games.zero_engine.touch.common import (
    Decided,
    begin,
    names,
    unless_it_breaks,
    visible,
)
from appliance.games.zero_engine.world import World

MOST_DAMAGE = 40
MOST_AP = 10
QUICK_DAMAGE = range(1, 9)
QUICK_AP = range(5)

actions = Actions[World, e.Event]()
pages = Pages[World]()


@pages.add("damage")
def damage_page(world: World, topic: str, seat: Seat) -> Page:
    """One tap gives both amount and AP. With no topic, it asks who is hit."""
    if not topic:
        sheets = (*(each for each in world.squad if not each.on_paper), *world.foes(seat))
        buttons = tuple(Go(label=each.name, page=f"damage:{each.id}") for each in sheets)
        text = "" if buttons else "Nobody here has a Health track."
        return Page(title="Who is hit?", sections=(Section(text=text, buttons=buttons),))
    sheet = visible(world, topic, seat)
    who: Entries = {"who": sheet.id}

    def amounts(ap: int) -> Row:
        buttons = (
            Do(label=str(amount), action="damage", entries=who | {"amount": amount, "ap": ap})
            for amount in QUICK_DAMAGE
        )
        return Row(title=f"AP {ap}", buttons=tuple(buttons))

    others = (
        Fill(label="Other damage…", action="damage", entries=who),
        Fill(label="Heal", action="heal", entries=who, tone=Tone.GOOD),
    )
    sections = (Section(rows=tuple(map(amounts, QUICK_AP))), Section(buttons=others))
    return Page(title=f"Damage to {sheet.name}", sections=sections)


@actions.add("damage", "Damage", submit="Deal it")
def damage(world: World, form: Filling) -> Decided:
    sheet = visible(world, form.given("who"), form.seat)
    form.title = f"Damage to {sheet.name}"
    amount = form.number("amount", "Damage", 2, 1, MOST_DAMAGE)
    ap = form.number("ap", "AP", 0, 0, MOST_AP)
    kinds = {"hit": "A hit", "ebb": "The Ebb", "direct": "Past armour"}
    if isinstance(sheet, Operative):
        kinds["resolve"] = "To Resolve"
    kind = form.pick("kind", "Kind", kinds)
    book = Booking(world, form.dice)
    book.figure = (str(amount), "damage")
    if kind in ("hit", "ebb"):
        book.note(f"A hit at AP {ap}")
        harm.strike(book, sheet.id, amount, ap, ebb=kind == "ebb")
    else:
        harm.hurt(book, sheet.id, amount, Track.RESOLVE if kind == "resolve" else Track.HEALTH)
    secret = isinstance(sheet, Npc) and sheet.hidden
    return book.outcome(f"{amount} damage to {sheet.name}", who=sheet.id, secret=secret)


@actions.add("heal", "Heal", submit="Heal")
def heal(world: World, form: Filling) -> Decided:
    sheet = visible(world, form.given("who"), form.seat)
    form.title = f"Heal {sheet.name}"
    tracks = Track if isinstance(sheet, Operative) else (Track.HEALTH,)
    track = Track(form.pick("track", "Track", {each.value: each.label for each in tracks}))
    amount = form.number("amount", "Points", 1, 1, MOST_DAMAGE)
    book = Booking(world, form.dice)
    book.heal(sheet.id, track, amount)
    form.preview(*book.notes)
    return book.outcome(book.notes[0], who=sheet.id, secret=isinstance(sheet, Npc) and sheet.hidden)


@pages.add("conditions")
def conditions_page(world: World, topic: str, seat: Seat) -> Page:
    sheet = visible(world, topic, seat)
    held = world.conditions(sheet)
    buttons = tuple(
        Do(
            label=f"End {name}" if name in held else name,
            action="condition",
            entries={"who": sheet.id, "condition": name, "on": name not in held},
            tone=Tone.BAD if name in held else Tone.PLAIN,
        )
        for name in dict.fromkeys((*world.rules.conditions, *held))
    )
    return Page(title=f"Conditions: {sheet.name}", sections=(Section(buttons=buttons),))


@actions.add("condition", "Condition")
def condition(world: World, form: Filling) -> Decided:
    sheet = visible(world, form.given("who"), form.seat)
    known = dict.fromkeys((*world.rules.conditions, *world.conditions(sheet)))
    name = form.pick("condition", "Condition", list(known))
    on = form.switch("on", "On", default=True)
    if name == BROKEN and not on and world.empty_tracks(sheet):
        raise Refusal(f"{sheet.name} is Broken until Health and Resolve are both above 0.")
    book = Booking(world, form.dice)
    book.mark(sheet.id, name, on)
    headline = f"{sheet.name} is {'' if on else 'no longer '}{name}"
    return book.outcome(headline, who=sheet.id, secret=isinstance(sheet, Npc) and sheet.hidden)


@actions.add("panic", "Panic check", submit="Call it")
def panic(world: World, form: Filling) -> Decided:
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


@actions.add("critical", "Critical injury")
def critical(world: World, form: Filling) -> Decided:
    book, operative = begin(world, form)
    track = Track(form.pick("track", "Table", {Track.HEALTH: "Physical", Track.RESOLVE: "Mental"}))
    book.owe(InjuryDue(who=operative.id, track=track))
    return book.outcome(f"{operative.name}: critical injury called", who=operative.id)


@actions.add("startle", "Who else takes Stress?", submit="Add Stress")
def startle(world: World, form: Filling) -> Decided:
    """§7, rows 7 and 14. It causes no check."""
    crisis = _crisis(world)
    allies = names(tuple(each for each in world.squad if each.id != crisis.who))
    chosen = form.several("allies", "Allies", allies, allies)
    book = Booking(world, form.dice)
    for who in chosen:
        book.stress(who, crisis.allies_stress)
    _move_on(book, altered(crisis, allies_stress=0))
    return book.outcome(
        f"{crisis.name} spreads to {', '.join(map(world.name, chosen)) or 'nobody'}"
    )


@actions.add("upshot", "Choose")
def upshot(world: World, form: Filling) -> Decided:
    crisis = _crisis(world)
    choices = {choice.name: choice for choice in crisis.choices}
    chosen = choices[form.pick("choice", crisis.name, list(choices))]
    book = Booking(world, form.dice)
    book.note(f"{chosen.name}: {chosen.text}")
    harm.suffer(book, crisis.who, chosen)
    _move_on(book, altered(crisis, choices=()))
    return book.outcome(f"{crisis.name}: {chosen.name}", who=crisis.who)


def _crisis(world: World) -> e.Crisis:
    if world.state.crisis is None:
        raise Refusal("That moment has passed.")
    return world.state.crisis


def _move_on(book: Booking, crisis: e.Crisis) -> None:
    book.add(e.Alarmed(crisis=crisis if crisis.choices or crisis.allies_stress else None))


@actions.add("defy", "Refuse")
def defy(world: World, form: Filling) -> Decided:
    """§7, row 11."""
    book, operative = begin(world, form)
    effect = operative.one(Effect, form.given("effect"))
    if effect is None or effect.does.defiance is None:
        raise Refusal("There is nothing to refuse.")
    book.add(e.Alarmed(crisis=None))
    book.stress(operative.id, 1)
    return book.outcome(f"{operative.name}: {effect.does.defiance}, +1 Stress", who=operative.id)


@actions.add("die", "Record a death", submit="They die")
def die(world: World, form: Filling) -> Decided:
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
def revive(world: World, form: Filling) -> Decided:
    """§25: a new body, with none of the old one's troubles."""
    book, operative = begin(world, form)
    form.preview("Covered by LAD." if operative.lad else "No LAD cover: this is the GM's gift.")
    for item in operative.items:
        if isinstance(item, Dose | Effect | Injury):
            book.drop(operative.id, item)
    book.edit(operative.id, dead=False, conditions=(), wounds=0, strain=0, burning=0, stress=0)
    return book.outcome(f"{operative.name} is back", who=operative.id)


@actions.add("end", "End")
def end(world: World, form: Filling) -> Decided:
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


@actions.add("treat", "Treat")
def treat(world: World, form: Filling) -> Decided:
    """Treatment stops a lethal injury's clock. A Healer's care halves what is left (§11, §18)."""
    book, operative = begin(world, form)
    injury = operative.one(Injury, form.given("injury"))
    if injury is None:
        raise Refusal("That injury has healed.")
    if injury.limit is not None:
        book.put(operative.id, altered(injury, limit=None, due=Until()))
        for call in world.state.calls:
            if call.key == clock.survival(operative.id, injury).key:
                book.add(e.Dismissed(key=call.key))
        return book.outcome(f"{operative.name}: {injury.name} is treated", who=operative.id)
    if injury.until.minute is None or not can_be_tended(world, injury):
        raise Refusal("Only time can help now.")
    halved = math.ceil((world.state.minute + injury.until.minute) / 2)
    book.put(operative.id, altered(injury, until=Until(minute=halved), tended=True))
    return book.outcome(f"{operative.name}: {injury.name} is in a Healer's care", who=operative.id)


def can_be_tended(world: World, injury: Injury) -> bool:
    talents = (talent for each in world.squad for talent in world.talents(each).values())
    heals = injury.until.minute is not None and not injury.tended
    return heals and any(talent.halves_healing for talent in talents)
