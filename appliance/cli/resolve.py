"""`zerotray resolve` applies a game's main roll to typed faces."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

from appliance.cli.common import common_options, print_json
from appliance.games import catalogue
from appliance.games.kit.resolve_options import ResolveOptions


def numbers(text: str) -> tuple[int, ...] | None:
    """Parse a list such as `6,2,3`. An empty one is the same as leaving the option out."""
    words = text.replace(",", " ").split()
    for word in words:
        if not re.fullmatch(r"[-+]?[0-9]{1,6}", word):
            raise ValueError(f"{word[:20]!r} is not a whole number")
    return tuple(map(int, words)) or None


@click.command("resolve")
@click.option(
    "--game",
    type=click.Choice(list(catalogue.TITLES), case_sensitive=False),
    default=catalogue.DEFAULT_GAME,
    help="Default: zero-engine.",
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
    zerotray resolve --game zerospace --faces 3,4 --attribute 3 --skill 2 --target 12
    """
    result = catalogue.resolve(game, ResolveOptions(**typed))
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
        return ", ".join(f"{key} {part or 'none'}" for key, part in value.items())
    return str(value)
