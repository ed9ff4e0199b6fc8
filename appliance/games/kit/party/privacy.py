"""Text that holds an NPC's figures, and so reads differently to players."""

from collections.abc import Iterable
from typing import NamedTuple

from appliance.games.game import Refusal
from appliance.games.kit.party.sheet import Sheet
from appliance.games.values import Seat


class Private(NamedTuple):
    """A line for the GM. Players are shown `public` instead, or nothing if that is empty."""

    full: str
    public: str = ""


Line = str | Private


def private_if_npc(sheet: Sheet | None, full: str, public: str = "") -> Line:
    """A line that holds this character's figures. It is private if they are an NPC."""
    return Private(full, public) if sheet and sheet.npc else full


def full_text(line: Line) -> str:
    return line.full if isinstance(line, Private) else line


def public_text(line: Line) -> str:
    return line.public if isinstance(line, Private) else line


def texts(lines: Iterable[Line], seat: Seat) -> tuple[str, ...]:
    """The lines as this seat reads them, without the empty ones."""
    return tuple(filter(None, map(full_text if seat.sees_npc_figures else public_text, lines)))


def is_hidden(sheet: Sheet, seat: Seat) -> bool:
    """Whether this character's figures are kept from this seat."""
    return sheet.npc and not seat.sees_npc_figures


def refuse_if_hidden(sheet: Sheet, seat: Seat) -> None:
    if is_hidden(sheet, seat):
        raise Refusal("An NPC's figures are the GM's.")
