"""Keeps an NPC's figures out of the text that players read."""

from collections.abc import Iterable
from typing import NamedTuple

from appliance.games.game import Refusal
from appliance.games.kit.party.sheet import Sheet
from appliance.games.roles import GM_OR_KIOSK, Actor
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


def texts(lines: Iterable[Line], actor: Actor) -> tuple[str, ...]:
    """Return the lines as this actor reads them, without the empty ones."""
    return tuple(filter(None, map(full_text if actor.sees_npc_figures else public_text, lines)))


def is_hidden(sheet: Sheet, actor: Actor) -> bool:
    return sheet.npc and not actor.sees_npc_figures


def refuse_if_hidden(sheet: Sheet, actor: Actor) -> None:
    if is_hidden(sheet, actor):
        raise Refusal("An NPC's figures are the GM's.")


def tags_of(sheet: Sheet, actor: Actor) -> tuple[str, ...]:
    return sheet.public_tags() if is_hidden(sheet, actor) else sheet.tags()


def link_to(sheet: Sheet, actor: Actor) -> Go | None:
    """Return the button for a character's page. Only GM and kiosk have a use for an NPC's."""
    if sheet.npc and actor.role not in GM_OR_KIOSK:
        return None
    return Go(label=sheet.name, page=f"character:{sheet.id}")
