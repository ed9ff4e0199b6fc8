"""The pages that every party game has: the roster, a character, their sheet, the turn order."""

from appliance.games.forms import Entry
from appliance.games.game import Refusal
from appliance.games.kit.model_fields import field_stats
from appliance.games.kit.party.definition import GameDefinition
from appliance.games.kit.party.privacy import is_hidden, refuse_if_hidden
from appliance.games.kit.party.roster import missing_ready_made
from appliance.games.kit.party.sheet import S, Sheet
from appliance.games.kit.party.state import Event, State
from appliance.games.kit.registry import Registry
from appliance.games.values import Seat
from appliance.games.views import Button, Do, Fill, Go, Page, Row, Section, Tone


def do(label: str, action: str, sheet: Sheet, **entries: Entry) -> Do:
    """A button that acts at once, for this character."""
    return Do(label=label, action=action, entries={"who": sheet.id, **entries})


def fill(label: str, action: str, sheet: Sheet, **entries: Entry) -> Fill:
    """A button that opens a form, for this character."""
    return Fill(label=label, action=action, entries={"who": sheet.id, **entries})


def tags_of(sheet: Sheet, seat: Seat) -> tuple[str, ...]:
    return sheet.public_tags() if is_hidden(sheet, seat) else sheet.tags()


def link_to(sheet: Sheet, seat: Seat) -> Go | None:
    """The button for a character's page. A table link has no use for an NPC's."""
    if sheet.npc and seat is Seat.WATCHER:
        return None
    return Go(label=sheet.name, page=f"character:{sheet.id}")


def status_row(sheet: Sheet, seat: Seat) -> Row:
    return Row(
        title=sheet.name,
        note="NPC" if sheet.npc else "",
        stats=() if is_hidden(sheet, seat) else sheet.stats(),
        tags=tags_of(sheet, seat),
        tap=link_to(sheet, seat),
        tone=Tone.BAD if sheet.crisis() else Tone.PLAIN,
    )


def is_open_to(
    seat: Seat, button: Button, state: State[S], registry: Registry[State[S], Event]
) -> bool:
    """False for a button that would show or change an NPC's figures, if this seat may not."""
    if seat.sees_npc_figures or isinstance(button, Go):
        return True
    who = button.entries.get("who")
    if not (isinstance(who, str) and state.party.is_npc(who)):
        return True
    try:
        registry.offer(state, button.action, button.entries, seat)
    except Refusal:
        return False
    return True


def add_pages(registry: Registry[State[S], Event], definition: GameDefinition[S]) -> None:
    @registry.page("characters")
    def characters(state: State[S], _: str, seat: Seat) -> Page:
        buttons: list[Button] = [Fill(label="New character", action="add")]
        if missing_ready_made(definition, state.party):
            buttons.append(Do(label="Add ready-made", action="ready-made"))
        rows = tuple(status_row(sheet, seat) for sheet in state.party.sheets)
        text = "" if rows else "Dice work without characters. With them, the tray keeps the score."
        return Page(
            title="Characters", sections=(Section(text=text, buttons=tuple(buttons), rows=rows),)
        )

    @registry.page("character")
    def character(state: State[S], who: str, seat: Seat) -> Page:
        sheet = state.party.get(who)
        sections, pick = (
            definition.character_page(state.party, sheet),
            do("Plain throw", "pick", sheet),
        )
        text = " · ".join(tags_of(sheet, seat))
        if seat is Seat.WATCHER or not is_hidden(sheet, seat):
            refuse_if_hidden(sheet, seat)
            buttons = Go(label="Sheet", page=f"sheet:{who}"), pick
            state_now = Section(text=text, stats=sheet.stats(), buttons=buttons)
            return Page(title=sheet.name, sections=(*sections, state_now))
        offered = (button for section in sections for button in section.buttons)
        turn = tuple(button for button in offered if is_open_to(seat, button, state, registry))
        text = " · ".join(filter(None, (text, "Its figures are on the GM's phone.")))
        return Page(title=sheet.name, sections=(Section(buttons=(*turn, pick)), Section(text=text)))

    @registry.page("sheet")
    def sheet_page(state: State[S], who: str, seat: Seat) -> Page:
        sheet = state.party.get(who)
        refuse_if_hidden(sheet, seat)
        parts = (
            Section(
                title=part.title,
                stats=field_stats(sheet.as_played(), *part.names),
                buttons=(fill(f"Edit {part.title.lower()}", "edit", sheet, part=part.title),),
            )
            for part in definition.parts
        )
        remove = Fill(label="Remove", action="remove", entries={"who": who}, tone=Tone.BAD)
        last = Section(buttons=(fill("Rename", "rename", sheet), do("Copy", "copy", sheet), remove))
        return Page(
            title=f"{sheet.name}: sheet", sections=(*parts, *definition.belongings(sheet), last)
        )

    if turns := definition.turns:

        @registry.page("turns")
        def turn_order(state: State[S], _: str, seat: Seat) -> Page:
            return Page(title="Turn order", sections=tuple(turns.page(state.party, seat)))
