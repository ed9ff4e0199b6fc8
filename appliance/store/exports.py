"""Exports a campaign's rolls, for a spreadsheet or another program."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

from pydantic import JsonValue

from appliance.games.roles import Actor
from appliance.store.campaign_file import CampaignFile
from appliance.store.campaigns import Campaign
from appliance.store.errors import StoreError
from appliance.store.folder import DataFolder
from appliance.store.journal import CampaignJournal
from appliance.table.history.roll_record import RollRecord, roll_for

FORMAT = 1
COLUMNS = (
    *("id", "at", "game", "who", "origin", "sure", "pushed"),
    *("base", "stress", "sides", "successes", "banes", "headline"),
)


def stored_rolls(campaign: Campaign) -> Iterator[RollRecord]:
    """Return them oldest first. This is safe beside a running tray."""
    return (roll.for_gm() for roll in _in_file(campaign.path))


def all_rolls(journal: CampaignJournal, actor: Actor) -> list[RollRecord]:
    """Return the rolls in memory and whatever a damaged file still gives, oldest first."""
    # Memory is read first: a roll that is stored meanwhile is then in the file.
    unstored, stored = journal.unstored_rolls(), {}
    try:
        for roll in _in_file(journal.path):
            stored[roll.id] = roll
    except StoreError:
        if not unstored:
            raise
    rolls = (roll for _, roll in sorted((stored | unstored).items()) if roll)
    return [roll_for(roll, actor) for roll in rolls if actor.is_gm or not roll.secret]


def _in_file(path: Path) -> Iterator[RollRecord]:
    if path.exists():
        with closing(CampaignFile.to_read(path)) as file:
            yield from file.all_rolls()


def as_json(campaign: str, rolls: Iterable[RollRecord]) -> bytes:
    """Write one object, on one line. Each roll is its line of `zerotray log`."""
    head = json.dumps({"version": FORMAT, "campaign": campaign}).removesuffix("}")
    lines = ", ".join(json.dumps(roll.line()) for roll in rolls)
    return f'{head}, "rolls": [{lines}]}}\n'.encode()


def as_csv(rolls: Iterable[RollRecord]) -> bytes:
    """A game's other facts go in the last column, as JSON, so that the columns never change."""
    text = io.StringIO()
    sheet = csv.writer(text)
    sheet.writerow([*COLUMNS, "details"])
    for roll in rolls:
        line = roll.line()
        sides = sorted({face.sides for face in roll.faces})
        line["sides"] = [*sides]
        if len(sides) == 1:
            del line["dice"]  # The columns say as much.
        cells = [_cell(line.pop(column, None)) for column in COLUMNS]
        sheet.writerow([*cells, json.dumps(line, ensure_ascii=False) if line else ""])
    # Without the byte order mark, Excel mangles accents.
    return text.getvalue().encode("utf-8-sig")


def _cell(value: JsonValue) -> str:
    match value:
        case None:
            return ""
        case list():
            return " ".join(map(str, value))
        case str():
            # A spreadsheet would run these as a formula. The apostrophe keeps them text.
            return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value
        case _:
            return json.dumps(value)


def recap_pages(data: DataFolder, campaign: Campaign) -> list[Path]:
    """Return the saved recaps of a campaign, oldest first."""
    pattern = re.compile(rf"{re.escape(campaign.key)}-episode-(\d+)\.html")
    found = ((pattern.fullmatch(path.name), path) for path in data.recaps.glob("*.html"))
    return [path for _, path in sorted((int(name[1]), path) for name, path in found if name)]
