"""`zerotray pair` prints the links that the kiosk's QR codes hold."""

import sys
from pathlib import Path

import click

from appliance.cli.common import common_options, complain, print_json
from appliance.games.game import Refusal

_PURPOSES = {
    "gm": "GM link: sees secrets, and may change anything",
    "players": "Players' link: each phone claims a character, and plays only that one",
    "table": "Table link: sees what the players see",
}


@click.command("pair")
@click.option(
    "--revoke",
    type=click.Choice([*_PURPOSES, "bridge", "all"], case_sensitive=False),
    help="First replace this link, which unpairs every phone that has it.",
)
@common_options
def command(revoke: str | None, data: Path, as_json: bool) -> None:
    """Print the links that pair a phone with the board."""
    import segno

    from appliance.board.address import link
    from appliance.board.database import DatabaseError

    try:
        board, tokens = _board_and_tokens(data, revoke)
    except DatabaseError as error:
        raise Refusal(str(error)) from error
    if as_json:
        links = {
            name: {"url": link(board, tokens[name]), "token": tokens[name]} for name in _PURPOSES
        }
        print_json({**links, "bridge": {"url": board, "token": tokens["bridge"]}})
        return
    for name, purpose in _PURPOSES.items():
        click.echo(f"{purpose}\n{link(board, tokens[name])}\n")
        if sys.stdout.isatty():
            segno.make(link(board, tokens[name])).terminal(compact=True, border=2)
    click.echo(f"Overlay for OBS\n{link(board, tokens['table'], 'overlay')}\n")
    click.echo(f"Bridge for Foundry VTT: may only ask for dice\n{board}\n{tokens['bridge']}")


def _board_and_tokens(data: Path, revoke: str | None) -> tuple[str, dict[str, str]]:
    from appliance.board.address import address
    from appliance.board.database import LINKS, BoardDatabase
    from appliance.store.folder import DataFolder
    from appliance.store.settings.toml_file import load_settings

    folder = DataFolder(data)
    database = BoardDatabase(folder.board)
    if database.set_aside:
        complain(f"{folder.board} was damaged and is now {database.set_aside.name}: pair again")
    if (where := database.listening()) is None:
        settings = load_settings(folder).board
        where = settings.host, settings.port
    for name, role in LINKS.items():
        if revoke in (name, "all"):
            database.revoke(role)
    tokens = database.tokens()
    return address(*where), {name: tokens[role] for name, role in LINKS.items()}
