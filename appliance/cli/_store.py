"""Holds what is shared by the commands that work on the data folder."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

import click

from appliance.cli.common import common_options, complain, print_json
from appliance.games.game import Refusal
from appliance.games.roles import GM
from appliance.store import campaigns
from appliance.store.campaigns import Campaign
from appliance.store.errors import StoreError
from appliance.store.exports import stored_rolls
from appliance.store.folder import DataFolder
from appliance.store.settings.toml_file import load_settings
from appliance.table.history.roll_record import RollRecord

if TYPE_CHECKING:
    from appliance.menus.menus import CliRequest

campaign_option = click.option(
    "--campaign", metavar="NAME", help="Which campaign. Default: the one in play."
)


def listing_group(name: str, summary: str) -> click.Group:
    """Make a group that runs its `list` when no subcommand is named."""

    @click.group(name, help=summary, invoke_without_command=True)
    @common_options
    @click.pass_context
    def group(context: click.Context, /, **options: object) -> None:
        if context.invoked_subcommand:
            context.default_map = {context.invoked_subcommand: options}
        else:
            context.invoke(group.commands["list"], **options)

    return group


def chosen_campaign(data: Path, name: str | None) -> Campaign:
    folder = DataFolder(data)
    if name is None:
        return campaigns.in_play(folder, load_settings(folder).campaign)
    return campaigns.named(folder, name)


def rolls_of(data: Path, campaign: Campaign) -> Iterable[RollRecord]:
    """Return them oldest first, with any that a running tray could not store."""
    lines = unstored(data, campaign, "rolls")
    return map(RollRecord.model_validate_json, lines) if lines else stored_rolls(campaign)


def unstored(data: Path, campaign: Campaign, what: str) -> Sequence[str]:
    folder = DataFolder(data)
    if not folder.cli_port.exists():
        return []
    from appliance.runtime import cli_port

    try:
        return cli_port.unstored(folder, campaign.key, what)
    except StoreError as error:
        complain(f"warning: {error}, so anything that it has not saved is left out.")
        return []


def run_request(data: Path, request: "CliRequest") -> Sequence[str]:
    """Have the running tray do it, or with none running, open the table just for this."""
    from appliance.runtime import cli_port
    from appliance.runtime.live_table import LiveTable
    from appliance.store.store import Store

    folder = DataFolder(data)
    if address := cli_port.running_tray(folder):
        return cli_port.send(address, request)
    with Store(folder) as store:
        with ThreadPoolExecutor(1) as thread:
            table = LiveTable(store, thread)
            lines = table.do(request).result()
        if store.unsaved:
            raise Refusal(store.unsaved)
        for fault in table.view(GM).faults:
            complain(fault)
        return lines


def report(lines: Sequence[str], as_json: bool) -> None:
    """Print what was done, and then any notes on it."""
    done, *notes = lines
    if as_json:
        print_json({"done": done, "notes": notes})
    else:
        say([done, *(f"  {note}" for note in notes)])


def say(lines: Iterable[str]) -> None:
    """Names come from files and phones, and must not be able to steer the terminal."""
    for line in lines:
        click.echo("".join(letter if letter.isprintable() else " " for letter in line).rstrip())
