"""Damage, healing and conditions (§6, §8, §16)."""

from appliance.games.forms import Entries
from appliance.games.game import Refusal
from appliance.games.kit.actions import Actions
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.pages import Pages
from appliance.games.values import Seat
from appliance.games.views import Do, Fill, Go, Page, Row, Section, Tone
from appliance.games.zero_engine import events as e
from appliance.games.zero_engine import harm
from appliance.games.zero_engine.booking import Booking
from appliance.games.zero_engine.names import BROKEN, Track
from appliance.games.zero_engine.sheets import Npc, Operative
from appliance.games.zero_engine.touch.common import (
    Decided,
    track_stat,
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
    shown = seat is Seat.GM if isinstance(sheet, Npc) else not sheet.on_paper
    health = (track_stat(world, sheet, Track.HEALTH),) if shown else ()
    sections = (Section(stats=health, rows=tuple(map(amounts, QUICK_AP))), Section(buttons=others))
    return Page(title=f"Damage to {sheet.name}", sections=sections)


@actions.add("damage", "Damage", submit="Deal it")
def damage(world: World, form: FormBuilder) -> Decided:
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
    turn = world.state.fight.turn if world.state.fight else None
    if isinstance(sheet, Operative) and turn in world.state.npcs:
        # The GM rolled that NPC's attack behind the screen, so the next throw is the next turn's.
        book.add(e.TurnUsed(who=turn))
    if kind in ("hit", "ebb"):
        book.note(f"A hit at AP {ap}")
        harm.strike(book, sheet.id, amount, ap, ebb=kind == "ebb")
    else:
        harm.hurt(book, sheet.id, amount, Track.RESOLVE if kind == "resolve" else Track.HEALTH)
    secret = isinstance(sheet, Npc) and sheet.hidden
    return book.outcome(f"{amount} damage to {sheet.name}", who=sheet.id, secret=secret)


@actions.add("heal", "Heal", submit="Heal")
def heal(world: World, form: FormBuilder) -> Decided:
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
def condition(world: World, form: FormBuilder) -> Decided:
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
