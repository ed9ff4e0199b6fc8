"""`zerotray pair` prints the links that the kiosk's QR codes hold."""

import sys
from pathlib import Path

import click

from appliance.cli.common import common_options, complain, print_json
from appliance.games.game import Refusal

_PURPOSES = {
    "gm": "GM link: sees secrets, and may change anything",
    "table": "Table link: sees what the players see",
}


@click.command("pair")
@click.option(
    "--revoke",
    type=click.Choice([*_PURPOSES, "all"], case_sensitive=False),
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
        print_json({name: {"url": link(board, t), "token": t} for name, t in tokens.items()})
        return
    for name, token in tokens.items():
        click.echo(f"{_PURPOSES[name]}\n{link(board, token)}\n")
        if sys.stdout.isatty():
            segno.make(link(board, token)).terminal(compact=True, border=2)
    click.echo(f"Overlay for OBS\n{link(board, tokens['table'], 'overlay')}")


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
    for name, seat in LINKS.items():
        if revoke in (name, "all"):
            database.revoke(seat)
    tokens = database.tokens()
    return address(*where), {name: tokens[seat] for name, seat in LINKS.items()}
