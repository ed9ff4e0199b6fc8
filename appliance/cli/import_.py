"""`zerotray import` adds operatives and rule sets from files."""

from pathlib import Path

import click

from appliance.cli._store import report, run_request
from appliance.cli.common import common_options, complain
from appliance.games.game import Refusal
from appliance.menus.menus import IMPORT_FILE, CliRequest
from appliance.menus.operatives import MOST_BYTES
from appliance.store.files import read_at_most


@click.command("import")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@common_options
def command(files: tuple[Path, ...], data: Path, as_json: bool) -> None:
    """Add operatives from zerotray's own export, or from Foundry VTT actor exports.

    Says what could not be carried over. Each file is one step for Undo. A .toml file is checked as
    a rule set, and added to the games.
    """
    failed = False
    for file in files:
        try:
            _import(file, data, as_json)
        except Refusal as error:
            complain(str(error))
            failed = True
    if failed:
        click.get_current_context().exit(2)


def _import(file: Path, data: Path, as_json: bool) -> None:
    content = read_at_most(file, MOST_BYTES)
    name = click.format_filename(file)
    request = CliRequest(action=IMPORT_FILE, entries={"file": name}, attachment=content)
    report(run_request(data, request), as_json)
