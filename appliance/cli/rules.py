"""`zerotray rules` checks the ZERO ENGINE's house rules, and lists what they change."""

from dataclasses import asdict
from pathlib import Path

import click

from appliance.cli._store import say
from appliance.cli.common import common_options, print_json
from appliance.games.game import Refusal
from appliance.games.kit.file_errors import dotted
from appliance.games.zero_engine.tables import house_rules
from appliance.store.files import read_house_rules
from appliance.store.folder import DataFolder


@click.command("rules")
@click.argument("file", required=False, type=click.Path(path_type=Path))
@common_options
def command(file: Path | None, data: Path, as_json: bool) -> None:
    """Check a file of house rules, and list what it changes.

    With no FILE, the one in the data folder, which the tray reads as it starts.
    """
    path = file or DataFolder(data).house_rules
    name = click.format_filename(path)
    text = read_house_rules(path) if file or path.exists() else ""
    try:
        changes = list(house_rules.changes(house_rules.with_house_rules(text)))
    except Refusal as refusal:
        raise Refusal(f"{name}: {refusal}") from refusal
    if as_json:
        for change in changes:
            print_json(asdict(change))
    else:
        lines = [f"{dotted((each.table, each.name))}: {each.how}" for each in changes]
        say(lines or [f"No house rules in {name}: the tables are the book's."])
