"""`zerotray campaign` lists, starts, switches and renames campaigns."""

from pathlib import Path

import click

from appliance.cli._store import (
    chosen_campaign,
    listing_group,
    report,
    run_request,
    say,
)
from appliance.cli.common import common_options, print_json
from appliance.games.catalogue import DEFAULT_GAME, TITLES
from appliance.games.forms import Entries
from appliance.games.kit.wording import counted
from appliance.menus import own_games
from appliance.menus.campaigns import NEW, RENAME, SWITCH
from appliance.menus.menus import CliRequest
from appliance.store import campaigns
from appliance.store.folder import DataFolder

command = listing_group("campaign", "List, start, switch and rename campaigns.")


@command.command("list")
@common_options
def list_(data: Path, as_json: bool) -> None:
    """List the campaigns. A star marks the one in play."""
    playing = chosen_campaign(data, None)
    for campaign in campaigns.list_campaigns(DataFolder(data)):
        game, in_play = campaign.about.game or DEFAULT_GAME, campaign.path == playing.path
        problem = str(campaign.problem) if campaign.problem else None
        if as_json:
            about = {"name": campaign.name, "in_play": in_play, "game": game}
            print_json(
                about | {"rolls": campaign.rolls, "file": str(campaign.path), "problem": problem}
            )
        else:
            note = problem or f"{TITLES.get(game, game)}, {counted(campaign.rolls, 'roll')}"
            say([f"{'*' if in_play else ' '} {campaign.name}  ({note})"])


@command.command()
@click.argument("name")
@click.option(
    "--game",
    metavar="GAME",
    help=f"One of {', '.join(TITLES)}, or your own. Default: the game in play.",
)
@common_options
def new(name: str, game: str | None, data: Path, as_json: bool) -> None:
    """Start a campaign, and play it."""
    entries: Entries = {"name": campaigns.checked_name(name, ())}
    if game:
        entries["game"], _ = own_games.named(DataFolder(data), game)
    report(run_request(data, CliRequest(action=NEW, entries=entries)), as_json)


@command.command()
@click.argument("name")
@common_options
def switch(name: str, data: Path, as_json: bool) -> None:
    """Play another campaign."""
    entries: Entries = {"campaign": chosen_campaign(data, name).key}
    report(run_request(data, CliRequest(action=SWITCH, entries=entries)), as_json)


@command.command()
@click.argument("name")
@click.argument("new_name")
@common_options
def rename(name: str, new_name: str, data: Path, as_json: bool) -> None:
    """Give a campaign another name."""
    entries: Entries = {
        "campaign": chosen_campaign(data, name).key,
        "name": campaigns.checked_name(new_name, ()),
    }
    report(run_request(data, CliRequest(action=RENAME, entries=entries)), as_json)
