"""Operatives to and from JSON files."""

import json
from contextlib import closing

from appliance.games.game import Refusal
from appliance.menus.branch import Host
from appliance.store.campaigns import Campaign

MOST_BYTES = 5_000_000


def export_operatives(campaign: Campaign) -> bytes:
    raise NotImplementedError


def import_operatives(shelf, host, name: str, content: bytes) -> list[str]:
    raise NotImplementedError
