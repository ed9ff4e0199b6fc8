"""Keeps an NPC's figures out of the text that players read."""

from collections.abc import Iterable
from typing import NamedTuple

from appliance.games.game import Refusal
from appliance.games.kit.party.sheet import Sheet
from appliance.games.values import Seat
from appliance.games.views import Go


class Private(NamedTuple):
    """The GM reads `full`. Players read `public`, or nothing if that is empty."""

    full: str
    public: str = ""


Line = str | Private


def private_if_npc(sheet: Sheet | None, full: str, public: str = "") -> Line:
    """Return a line that holds this character's figures. It is private if they are an NPC."""
    return Private(full, public) if sheet and sheet.npc else full


def full_text(line: Line) -> str:
    return line.full if isinstance(line, Private) else line


def public_text(line: Line) -> str:
    return line.public if isinstance(line, Private) else line


def texts(lines: Iterable[Line], seat: Seat) -> tuple[str, ...]:
    """Return the lines as this seat reads them, without the empty ones."""
    return tuple(filter(None, map(full_text if seat.sees_npc_figures else public_text, lines)))


def is_hidden(sheet: Sheet, seat: Seat) -> bool:
    return sheet.npc and not seat.sees_npc_figures


def refuse_if_hidden(sheet: Sheet, seat: Seat) -> None:
    if is_hidden(sheet, seat):
        raise Refusal("An NPC's figures are the GM's.")


def tags_of(sheet: Sheet, seat: Seat) -> tuple[str, ...]:
    return sheet.public_tags() if is_hidden(sheet, seat) else sheet.tags()


def link_to(sheet: Sheet, seat: Seat) -> Go | None:
    """Return the button for a character's page. A table link has no use for an NPC's."""
    if sheet.npc and seat is Seat.WATCHER:
        return None
    return Go(label=sheet.name, page=f"character:{sheet.id}")
