"""Exports and imports the ZERO ENGINE's operatives as JSON files.

That game is imported only when it is needed, so that it does not slow another game's start.
"""

import json
from contextlib import closing, suppress
from typing import TYPE_CHECKING, cast

from appliance.games.catalogue import TITLES, open_game
from appliance.games.forms import Entries
from appliance.games.game import Refusal
from appliance.games.roles import GM
from appliance.menus.campaigns import game_in_play
from appliance.menus.submenu import RunningTable
from appliance.store.campaign_file import CampaignFile
from appliance.store.campaigns import Campaign
from appliance.store.files import as_text
from appliance.store.store import Store
from appliance.table.history.journal import Journal, Stored
from appliance.table.history.undo import UndoLog

if TYPE_CHECKING:
    from appliance.games.zero_engine.state.campaign import State

MOST_BYTES = 5_000_000
"""A Foundry actor is some tens of kB, so this is a large squad many times over."""

_GAME, _IMPORT = "zero-engine", "import"
_ZIP_SIGNATURE = b"PK\x03\x04"


def export_operatives(campaign: Campaign, journal: Journal | None = None) -> bytes:
    """Export them, whatever game is in play.

    An open journal also has the moves that are not on the disk yet. With none, the campaign's file
    is read, which works beside a running tray.
    """
    from appliance.games.zero_engine import import_export

    document = import_export.export_operatives(_stored_state(campaign, journal))
    return f"{json.dumps(document, indent=1, ensure_ascii=False)}\n".encode()


def import_operatives(store: Store, table: RunningTable, name: str, content: bytes) -> list[str]:
    """Report who arrived, and then what could not be carried over. Raises `Refusal`."""
    from appliance.games.zero_engine import import_export

    if content.startswith(_ZIP_SIGNATURE):
        raise Refusal(f"{name} is a zip, not an operatives file. If it is a backup, restore it.")
    text = as_text(content, name)
    if game_in_play(store, table) != _GAME:
        raise Refusal(f"{name}: operatives belong to the {TITLES[_GAME]}. Change to it first.")
    entries: Entries = {"document": text}
    try:
        document = import_export.parsed(text)
        notes = table.form(_IMPORT, entries, GM).preview
        table.perform(_IMPORT, entries)
    except Refusal as refusal:
        raise Refusal(f"{name}: {refusal}") from refusal
    return [f"Imported {', '.join(import_export.names_in(document))}", *notes]


def _stored_state(campaign: Campaign, journal: Journal | None) -> "State":
    for from_start in (False, True):
        stored = Stored()
        if journal is not None:
            stored = journal.load(_GAME, from_start=from_start)
        elif campaign.path.exists():
            with closing(CampaignFile.to_read(campaign.path)) as file:
                stored = file.load(_GAME, from_start=from_start)
        with suppress(Exception):  # A snapshot that no longer fits is only a cache.
            return cast("State", UndoLog.open(open_game(_GAME), stored).history.state)
    raise Refusal(f"{campaign.name} holds moves that this zerotray cannot read. Upgrade it.")
