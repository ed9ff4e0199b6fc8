"""The evening's script."""

from collections.abc import Iterator

from appliance.cli._tour.other_games import other_games
from appliance.cli._tour.player import Player


def evening(player: Player) -> Iterator[str]:
    """Yields a name whenever the screen is worth a picture."""
    yield from other_games(player)
