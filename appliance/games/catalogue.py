"""Lists the games. A game's package is imported only when that game is played."""

from importlib import import_module
from typing import Any, Protocol, cast

from pydantic import JsonValue

from appliance.games.game import Game, Refusal
from appliance.games.kit.resolve_options import ResolveOptions

TITLES = {
    "zero-engine": "ZERO ENGINE",
    "zerospace": "ZeroSpace",
    "stars-without-number": "Stars Without Number",
    "global-operator": "Global Operator",
    "free-fall": "FREE/FALL",
    "plain-dice": "Plain dice",
}
"""A game's key, with underscores for hyphens, is also the name of its package."""

DEFAULT_GAME = "zero-engine"


class GameModule(Protocol):
    def open_game(self, house_rules: str) -> Game[Any, Any]: ...

    def resolve(self, roll: ResolveOptions) -> dict[str, JsonValue]: ...


def open_game(key: str, house_rules: str = "") -> Game[Any, Any]:
    """Open a game under the group's house rules, given as TOML text.

    Raises `Refusal` for an unknown game, or naming the key of each mistaken house rule.
    """
    return _module(key).open_game(house_rules)


def resolve(key: str, roll: ResolveOptions) -> dict[str, JsonValue]:
    """Apply a game's main roll to typed faces. Raises `Refusal`."""
    return _module(key).resolve(roll)


def _module(key: str) -> GameModule:
    if key not in TITLES:
        raise Refusal(f"There is no game “{key}”. The games are: {', '.join(TITLES)}.")
    return cast(GameModule, import_module(f"appliance.games.{key.replace('-', '_')}.game"))
