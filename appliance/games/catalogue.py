"""Lists the games. A game's package is imported only when that game is played."""

import tomllib
from collections.abc import Mapping
from importlib import import_module
from typing import Any, Protocol, cast

from pydantic import JsonValue

from appliance.games.game import Game, Refusal
from appliance.games.kit.resolve_options import ResolveOptions
from appliance.games.kit.year_zero import resolve_command, rule_file
from appliance.games.kit.year_zero.rule_file import RuleFile

TITLES = {
    "zero-engine": "ZERO ENGINE",
    "zerospace": "ZeroSpace",
    "stars-without-number": "Stars Without Number",
    "global-operator": "Global Operator",
    "free-fall": "FREE/FALL",
    "plain-dice": "Plain dice",
    **{key: tomllib.loads(text)["title"] for key, text in rule_file.built_in().items()},
}
"""A key names a file in `rule_sets/` or else, with underscores for hyphens, the game's package."""

DEFAULT_GAME = "zero-engine"

OwnGames = Mapping[str, RuleFile]
"""These are the group's own rule sets, by their keys."""


class GameModule(Protocol):
    def open_game(self, house_rules: str) -> Game[Any, Any]: ...

    def resolve(self, roll: ResolveOptions) -> dict[str, JsonValue]: ...


def titles(own: OwnGames) -> dict[str, str]:
    """A title that two games share is told apart by the key."""
    known = dict(TITLES)
    for key, file in own.items():
        known[key] = f"{file.title} ({key})" if file.title in known.values() else file.title
    return known


def open_game(key: str, house_rules: str = "", own: OwnGames | None = None) -> Game[Any, Any]:
    """Open a game under the group's house rules, given as TOML text.

    Raises `Refusal` for an unknown game, or naming the key of each mistaken house rule.
    """
    if file := _rule_file(key, own):
        from appliance.games.kit.year_zero.game import YearZeroGame

        return YearZeroGame(key, file.title, file)
    return _module(key).open_game(house_rules)


def resolve(key: str, roll: ResolveOptions, own: OwnGames | None = None) -> dict[str, JsonValue]:
    """Apply a game's main roll to typed faces. Raises `Refusal`."""
    file = _rule_file(key, own)
    return resolve_command.resolve(file, roll) if file else _module(key).resolve(roll)


def _rule_file(key: str, own: OwnGames | None) -> RuleFile | None:
    if key in rule_file.built_in():
        return rule_file.read(rule_file.built_in()[key])
    return None if key in TITLES else (own or {}).get(key)


def _module(key: str) -> GameModule:
    if key not in TITLES:
        raise Refusal(f"There is no game “{key}”. The games are: {', '.join(TITLES)}.")
    return cast(GameModule, import_module(f"appliance.games.{key.replace('-', '_')}.game"))
