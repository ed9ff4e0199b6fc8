"""The squad, and the quick ways into it: a ready-made, a name alone, or a file."""

from appliance.games.game import Refusal
from appliance.games.kit.actions import Actions
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.pages import Pages
from appliance.games.values import Seat
from appliance.games.views import Button, Do, Fill, Go, Page, Row, Section, Tone
from appliance.games.zero_engine import creation, transfer
from appliance.games.zero_engine import events as e
from appliance.games.zero_engine.booking import Booking
from appliance.games.zero_engine.gm.asking import known_npcs
from appliance.games.zero_engine.gm.npcs import MOST_NPCS
from appliance.games.zero_engine.names import MOST_STRESS
from appliance.games.zero_engine.sheets import Operative
from appliance.games.zero_engine.touch.common import Decided, check_name, joined
from appliance.games.zero_engine.touch.sheet import status
from appliance.games.zero_engine.world import World

actions = Actions[World, e.Event]()
pages = Pages[World]()


@pages.add("squad")
def squad(world: World, topic: str, seat: Seat) -> Page:
    buttons: tuple[Button, ...] = (
        Fill(label="Just a name", action="quick"),
        Go(label="Ready-made", page="ready-made", to_act=True),
        Go(label="Create one", page="recruit", to_act=True),
    )
    rows = tuple(status(world, each, seat) for each in world.state.operatives.values())
    text = (
        ""
        if rows
        else "Nobody yet. The tray reads rolls without them; with them it knows the pools."
    )
    return Page(title="Squad", sections=(Section(text=text, buttons=buttons, rows=rows),))


def welcome(book: Booking, operative: Operative) -> Decided:
    book.join(operative)
    return book.outcome(f"{operative.name} joins the squad", who=operative.id)


@actions.add("quick", "Just a name and Stress", submit="Add")
def quick(world: World, form: FormBuilder) -> Decided:
    name = form.words("name", "Name")
    stress = form.number("stress", "Stress", 0, 0, MOST_STRESS)
    form.preview("For a paper sheet. The tray keeps their Stress and conditions.")
    check_name(world, name)
    book = Booking(world, form.dice)
    return welcome(book, Operative(id=book.new_id(), name=name, stress=stress))


@pages.add("ready-made")
def ready_made_page(world: World, topic: str, seat: Seat) -> Page:
    present = {each.name for each in world.state.operatives.values()}
    rows = tuple(
        Row(
            title=name, note=joined(made.race, made.package), tags=("In the squad",), tone=Tone.GOOD
        )
        if name in present
        else Row(
            title=name,
            note=joined(made.race, made.package),
            tap=Do(label=name, action="ready-made", entries={"name": name}),
        )
        for name, made in world.rules.ready_made.items()
    )
    return Page(title="Ready-made operatives", sections=(Section(rows=rows),))


@actions.add("ready-made", "Ready-made operative", submit="Add")
def ready_made(world: World, form: FormBuilder) -> Decided:
    name = form.pick("name", "Who", list(world.rules.ready_made))
    check_name(world, name)
    book = Booking(world, form.dice)
    recruit = creation.ready_made(world.rules, name)
    return welcome(book, creation.enlist(world.rules, recruit, book.new_id()))


@actions.add("import", "Import operatives", submit="Import")
def import_(world: World, form: FormBuilder) -> Decided:
    """Nobody is overwritten: a name that is taken gets a number."""
    document = transfer.parsed(form.given("document"))
    imported = transfer.read_operatives(document, world.rules, form.dice)
    book = Booking(world, form.dice)
    notes, arrived = list(imported.notes), []
    for sheet in imported.operatives:
        name = _free_name(book.world, sheet.name, form.seat)
        if name != sheet.name:
            notes.append(f"{sheet.name}: that name is taken, so this one is {name}")
        if isinstance(sheet, Operative):
            check_name(book.world, name)
        elif len(book.state.npcs) >= MOST_NPCS:
            raise Refusal(f"A campaign holds at most {MOST_NPCS} NPCs.")
        book.join(transfer.arriving(sheet, world.state).replace(id=book.new_id(), name=name))
        arrived.append(name)
    form.preview(*notes)
    book.facts |= {"names": [*arrived], "notes": [*notes]}
    return book.outcome(f"Imported {', '.join(arrived)}")


def _free_name(world: World, name: str, seat: Seat) -> str:
    """A hidden NPC's name counts only for the GM, since "taken" would give it away."""
    sheets = (*world.state.operatives.values(), *known_npcs(world, seat))
    taken = {each.name.casefold() for each in sheets}
    numbered = (f"{name[:35]} {number}" for number in range(2, len(taken) + 3))
    return next(each for each in (name, *numbered) if each.casefold() not in taken)
