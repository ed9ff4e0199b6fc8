"""`zerotray resolve` applies a game's main roll to typed faces."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

from appliance.cli.common import common_options, print_json
from appliance.games import catalogue
from appliance.games.kit.resolve_options import NamedFaces, ResolveOptions
from appliance.store.folder import DataFolder


def numbers(text: str) -> tuple[int, ...] | None:
    """Parse a list such as `6,2,3`. An empty one is the same as leaving the option out."""
    words = text.replace(",", " ").split()
    for word in words:
        if not re.fullmatch(r"[-+]?[0-9]{1,6}", word):
            raise ValueError(f"{word[:20]!r} is not a whole number")
    return tuple(map(int, words)) or None


def named_faces(text: str) -> NamedFaces:
    """Parse `base=6,2,3`."""
    name, equals, faces = text.partition("=")
    if not equals:
        raise ValueError(f"{text[:30]!r} is not KIND=FACES, such as base=6,2,3")
    return name.strip(), numbers(faces) or ()


@click.command("resolve")
@click.option(
    "--game",
    metavar="GAME",
    default=catalogue.DEFAULT_GAME,
    help=f"One of {', '.join(catalogue.TITLES)}, or your own. Default: {catalogue.DEFAULT_GAME}.",
)
@click.option("--base", type=numbers, help="The base dice.")
@click.option("--stress", type=numbers, help="The Stress dice; their number is the Stress.")
@click.option("--push-base", type=numbers, help="The base dice that a push threw again.")
@click.option("--push-stress", type=numbers, help="The same for Stress dice, with the new one.")
@click.option("--attack", type=click.Choice(["ranged", "melee"], case_sensitive=False))
@click.option(
    "--panic-die", type=int, metavar="N", help="The die for a Panic check, if one is due."
)
@click.option("--panic-reduction", type=int, metavar="N", help="What drugs take off Panic.")
@click.option(
    "--dice",
    type=named_faces,
    multiple=True,
    metavar="KIND=FACES",
    help="Year Zero games: one kind of dice in the first throw. Repeat it for each kind.",
)
@click.option(
    "--push",
    type=named_faces,
    multiple=True,
    metavar="KIND=FACES",
    help="Year Zero games: the same, for only the dice that a push threw again or added.",
)
@click.option(
    "--variant", multiple=True, metavar="NAME", help="Year Zero games, such as replicant."
)
@click.option("--faces", type=numbers, help="Other games: the dice.")
@click.option("--target", type=int, metavar="N", help="Other games: the number to meet.")
@click.option("--attribute", type=int, metavar="N", help="Other games.")
@click.option("--skill", type=int, metavar="N", help="Other games.")
@click.option("--equipment", type=int, metavar="N", help="Other games.")
@click.option("--bonus", type=numbers, help="Other games.")
@click.option("--penalty", type=numbers, help="Other games, as positive numbers.")
@common_options
def command(game: str, data: Path, as_json: bool, **typed: Any) -> None:
    """Apply the rules to typed faces.

    \b
    zerotray resolve --base 6,2,3 --stress 1,4 --push-base 5,6 --push-stress 2,3 --panic-die 5
    zerotray resolve --game alien --dice base=6,2 --dice stress=4 --push base=5 --push stress=3,1
    zerotray resolve --game zerospace --faces 3,4 --attribute 3 --skill 2 --target 12
    """
    roll = ResolveOptions(**{name: None if given == () else given for name, given in typed.items()})
    if game in catalogue.TITLES:
        result = catalogue.resolve(game, roll)
    else:
        from appliance.menus import own_games

        key, own = own_games.named(DataFolder(data), game)
        result = catalogue.resolve(key, roll, own)
    if as_json:
        print_json(result)
    else:
        width = max(map(len, result))
        for key, value in result.items():
            if value is not None:
                click.echo(f"{key.replace('_', ' ').capitalize():<{width}}  {_in_words(value)}")


def _in_words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Mapping):
        parts = (f"{key} {'none' if part is None else part}" for key, part in value.items())
        return ", ".join(parts).replace("_", " ") or "none"
    return str(value)
