"""The pages that every party game has: the roster, a character, their sheet, the turn order."""

from appliance.games.forms import Entry
from appliance.games.game import Refusal
from appliance.games.kit.pages import Pages
from appliance.games.kit.party.book import Book
from appliance.games.kit.party.fields import described
from appliance.games.kit.party.roster import missing_ready_made
from appliance.games.kit.party.sheet import Party, S, Sheet
from appliance.games.kit.party.state import State
from appliance.games.values import Seat
from appliance.games.views import Button, Do, Fill, Go, Page, Row, Section, Tone


def do(label: str, action: str, sheet: Sheet, **entries: Entry) -> Do:
    """A button that acts at once, for this character."""
    return Do(label=label, action=action, entries={"who": sheet.id, **entries})


def fill(label: str, action: str, sheet: Sheet, **entries: Entry) -> Fill:
    """A button that opens a form, for this character."""
    return Fill(label=label, action=action, entries={"who": sheet.id, **entries})


def status_row(sheet: Sheet, seat: Seat) -> Row:
    return Row(
        title=sheet.name,
        note="NPC" if sheet.npc else "",
        stats=() if _hidden(sheet, seat) else sheet.stats(),
        tags=sheet.tags(),
        tap=None if _hidden(sheet, seat) else Go(label=sheet.name, page=f"character:{sheet.id}"),
        tone=Tone.BAD if sheet.crisis() else Tone.PLAIN,
    )


def party_pages(book: Book[S]) -> Pages[State[S]]:
    pages = Pages[State[S]]()

    @pages.add("characters")
    def characters(state: State[S], _: str, seat: Seat) -> Page:
        buttons: list[Button] = [Fill(label="New character", action="add")]
        if missing_ready_made(book, state.party):
            buttons.append(Do(label="Add ready-made", action="ready-made"))
        rows = tuple(status_row(sheet, seat) for sheet in state.party.sheets)
        text = "" if rows else "Dice work without characters. With them, the tray keeps the score."
        return Page(
            title="Characters", sections=(Section(text=text, buttons=tuple(buttons), rows=rows),)
        )

    @pages.add("character")
    def character(state: State[S], who: str, seat: Seat) -> Page:
        sheet = _shown_to(seat, state.party, who)
        state_now = Section(
            text=" · ".join(sheet.tags()),
            stats=sheet.stats(),
            buttons=(Go(label="Sheet", page=f"sheet:{who}"), do("Plain throw", "pick", sheet)),
        )
        return Page(title=sheet.name, sections=(*book.play(state.party, sheet), state_now))

    @pages.add("sheet")
    def sheet_page(state: State[S], who: str, seat: Seat) -> Page:
        sheet = _shown_to(seat, state.party, who)
        parts = (
            Section(
                title=part.title,
                stats=described(sheet, *part.names),
                buttons=(fill(f"Edit {part.title.lower()}", "edit", sheet, part=part.title),),
            )
            for part in book.parts
        )
        remove = Fill(label="Remove", action="remove", entries={"who": who}, tone=Tone.BAD)
        last = Section(buttons=(fill("Rename", "rename", sheet), do("Copy", "copy", sheet), remove))
        return Page(title=f"{sheet.name}: sheet", sections=(*parts, *book.belongings(sheet), last))

    if turns := book.turns:

        @pages.add("turns")
        def turn_order(state: State[S], _: str, seat: Seat) -> Page:
            return Page(title="Turn order", sections=tuple(turns(state.party)))

    return pages


def _hidden(sheet: Sheet, seat: Seat) -> bool:
    return sheet.npc and seat is Seat.WATCHER


def _shown_to(seat: Seat, party: Party[S], who: str) -> S:
    sheet = party.get(who)
    if _hidden(sheet, seat):
        raise Refusal("An NPC's figures are the GM's.")
    return sheet
