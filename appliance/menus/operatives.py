"""The ZERO ENGINE's operatives, to and from JSON files. The game itself says what they mean."""

import json
from contextlib import closing

from pydantic import JsonValue

from appliance.games.catalogue import DEFAULT_GAME, TITLES, open_game
from appliance.games.game import Refusal
from appliance.menus.branch import Host
from appliance.menus.campaigns import game_in_play
from appliance.store.campaign_file import CampaignFile
from appliance.store.campaigns import Campaign
from appliance.store.shelf import Shelf
from appliance.table.journal import Stored
from appliance.table.ledger import Ledger

MOST_BYTES = 5_000_000


def export_operatives(campaign: Campaign) -> bytes:
    raise NotImplementedError


def import_operatives(shelf: Shelf, host: Host, name: str, content: bytes) -> list[str]:
    raise NotImplementedError
